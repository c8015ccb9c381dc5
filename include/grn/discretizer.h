/* A discretizer turns each gene's values into a few ordered levels. */
#ifndef GRN_DISCRETIZER_H
#define GRN_DISCRETIZER_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* The rules for vtables are in scorer.h. */
typedef struct grn_discretizer_vtable {
    size_t struct_size;
    uint64_t flags; /* GRN_THREAD_SAFE */
    void (*destroy)(void *user_data);

    /* Required. Writes at most level_count - 1 ascending cut points for one gene, which has more
     * than level_count distinct values. A value's level is the number of cuts at or below it. Cuts
     * that leave a level empty are dropped. */
    grn_status (*cut)(void *user_data, const grn_dataset *dataset, size_t gene, size_t level_count,
                      double *cuts, size_t *cut_count, grn_error **error);
} grn_discretizer_vtable;

/* `level_count` is the most levels that a gene may get. */
GRN_API grn_status grn_discretizer_new(const grn_discretizer_vtable *vtable, void *user_data,
                                       size_t level_count, grn_discretizer **discretizer,
                                       grn_error **error);
GRN_API grn_status grn_discretizer_builtin(const char *name, const grn_options *options,
                                           grn_discretizer **discretizer, grn_error **error);
/* Reuses the cut points of a discretized dataset, for genes of the same names. As ever, a level
 * that a gene never takes is dropped, and those above it move down. */
GRN_API grn_status grn_discretizer_from_cuts(const grn_dataset *discretized,
                                             grn_discretizer **discretizer, grn_error **error);
GRN_API void grn_discretizer_free(grn_discretizer *discretizer);

/* A new dataset of levels. A gene with no more distinct values than levels keeps them apart.
 * Reads the option "threads". Fails on missing values. */
GRN_API grn_status grn_discretizer_apply(const grn_discretizer *discretizer,
                                         const grn_dataset *dataset, const grn_options *options,
                                         grn_dataset **discretized, grn_error **error);

GRN_END_DECLS

#endif
