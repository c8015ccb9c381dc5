/* What the filters share. */
#ifndef GRN_FILTER_FILTER_H
#define GRN_FILTER_FILTER_H

#include "core/job.h"
#include "info/matrix.h"

#include <grn/filter.h>

extern const grn_component grn_cmi_call, grn_dpi_call, grn_mrnet_call, grn_arcs_call;
extern const grn_option grn_cmi_threshold_option, grn_cmi_weights_option, grn_dpi_margin_option,
    grn_dpi_tolerance_option, grn_max_picks_option, grn_min_weight_option;

/* Whether the user asks for a ranking, by "all" or "top", in place of the called network. */
bool grn_ranks_all_pairs(const grn_options *options);

/* Copies a column, with 0 for each value below the threshold. Infinity leaves only what is
 * undefined. */
void grn_cut_column(const grn_matrix *from, size_t target, double threshold, grn_matrix *to);

/* Which pairs may be arcs, by the options "targets" and "self-arcs". */
typedef struct grn_arc_rule {
    bool *is_target; /* the caller frees it, even on failure */
    bool self_arcs;
} grn_arc_rule;

grn_status grn_arc_rule_init(grn_arc_rule *rule, const grn_matrix *matrix,
                             const grn_options *options, grn_notes *notes, grn_error **error);

/* The one rank that may not regulate the target, or GRN_NO_RANK. */
size_t grn_arc_rule_excluded(const grn_arc_rule *rule, const grn_matrix *matrix, size_t target);

typedef struct grn_ranked {
    double value;
    size_t rank;
} grn_ranked;

/* Lists a column's positive values, but for one rank, from the greatest down; ties stay in order.
 * `ranked` has room for twice the values. Returns how many there are. */
size_t grn_rank_values(const double *values, size_t count, size_t excluded, grn_ranked *ranked);

/* The same for entries that are listed already. */
void grn_rank_entries(grn_ranked *ranked, size_t count);

#endif
