/* A network: named genes and the arcs between them. Setters work until another handle takes hold
 * of the network. */
#ifndef GRN_NETWORK_H
#define GRN_NETWORK_H

#include <grn/base.h>

GRN_BEGIN_DECLS

enum { GRN_MAX_LAG = 1000, GRN_LAG_NONE = -1 };

/* A network without arcs. Names must be distinct. */
GRN_API grn_status grn_network_new(const char *const *gene_names, size_t gene_count,
                                   grn_network **network, grn_error **error);
/* The same, over the genes of a dataset and with its time step. */
GRN_API grn_status grn_network_for_dataset(const grn_dataset *dataset, grn_network **network,
                                           grn_error **error);
GRN_API void grn_network_free(grn_network *network);

/* Appends an arc.
 *   lag       in samples: 0 is instantaneous, GRN_LAG_NONE unknown
 *   sign      1 activates, -1 represses, 0 has no monotone effect or is unknown
 *   weight    higher is stronger; not NaN
 *   directed  0 if the data cannot tell this arc from its reverse */
GRN_API grn_status grn_network_add_arc(grn_network *network, size_t regulator, size_t target,
                                       int32_t lag, int32_t sign, double weight, int32_t directed,
                                       grn_error **error);
/* Puts the strongest arcs first; ties go by regulator name, target name and lag. */
GRN_API grn_status grn_network_sort(grn_network *network, grn_error **error);
/* Notes that are open to additions. */
GRN_API grn_notes *grn_network_edit_notes(grn_network *network);

GRN_API size_t grn_network_gene_count(const grn_network *network);
GRN_API const char *grn_network_gene_name(const grn_network *network, size_t gene);
/* The index of the gene with exactly this name, or -1. */
GRN_API int64_t grn_network_find_gene(const grn_network *network, const char *name);
GRN_API size_t grn_network_arc_count(const grn_network *network);
GRN_API const grn_notes *grn_network_notes(const grn_network *network);
/* The total score, if a search maximised one; else NaN. */
GRN_API double grn_network_score(const grn_network *network);

/* Copies the arcs out as columns. Each holds one entry per arc, or is NULL to be skipped. A delay
 * is the lag in the data's time unit, or NaN where that is unknown. */
GRN_API void grn_network_copy_arcs(const grn_network *network, size_t *regulators, size_t *targets,
                                   int32_t *lags, int32_t *signs, double *weights, double *delays,
                                   int32_t *directed);

GRN_END_DECLS

#endif
