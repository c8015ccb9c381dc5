/* A search turns a problem into a network. */
#ifndef GRN_SEARCH_H
#define GRN_SEARCH_H

#include <grn/base.h>

GRN_BEGIN_DECLS

/* The rules for vtables are in scorer.h. */
typedef struct grn_search_vtable {
    size_t struct_size;
    uint64_t flags; /* GRN_THREAD_SAFE, GRN_SOLVES_TARGETS_ALONE */
    void (*destroy)(void *user_data);

    /* Required. Makes a network over the genes of the problem's dataset, most easily with
     * grn_problem_make_network. */
    grn_status (*run)(void *user_data, const grn_problem *problem, grn_network **network,
                      grn_error **error);
} grn_search_vtable;

GRN_API grn_status grn_search_new(const grn_search_vtable *vtable, void *user_data,
                                  grn_search **search, grn_error **error);
GRN_API grn_status grn_search_builtin(const char *name, const grn_options *options,
                                      grn_search **search, grn_error **error);
GRN_API void grn_search_free(grn_search *search);

GRN_API uint64_t grn_search_flags(const grn_search *search);

/* The network is sorted, and carries the notes of the problem and its table. */
GRN_API grn_status grn_search_run(const grn_search *search, const grn_problem *problem,
                                  grn_network **network, grn_error **error);

GRN_END_DECLS

#endif
