/* A method is a row: the parts that it is made of, and their settings. */
#ifndef GRN_METHOD_METHOD_H
#define GRN_METHOD_METHOD_H

#include "core/notes.h"
#include "core/options.h"

#include <grn/infer.h>

/* Presets are text such as "levels=3 alpha=0.9". They yield to the user's options. */
typedef struct grn_method_part {
    const char *name;    /* NULL if the method has no such part */
    const char *presets; /* dropped if the user replaces the part */
} grn_method_part;

typedef struct grn_cluster grn_cluster;
typedef struct grn_plan grn_plan;
typedef struct grn_method grn_method;

struct grn_method {
    grn_method_part discretizer, lag_estimator, scorer, search;
    const char *presets;
    bool has_no_max_lag; /* unless the user sets one: the table takes the longest estimated lag */
    bool keeps_order;    /* of the genes, since it cannot matter */

    /* For a row that depends on the data: edits a copy of the row before its parts are made. */
    grn_status (*adapt)(grn_method *row, const grn_dataset *dataset, const grn_options *options,
                        grn_notes *notes, grn_error **error);

    /* For a method that filters a matrix, in place of a search. */
    grn_status (*filter)(const grn_plan *plan, grn_matrix **matrix, grn_error **error);
};

/* A method with the user's changes, ready to run on one dataset. */
struct grn_plan {
    const grn_component *method;
    grn_method row;
    grn_options *options; /* the user's, over the presets */

    /* Each is NULL if the run has no use for it. */
    grn_discretizer *discretizer;
    grn_lag_estimator *lag_estimator;
    grn_scorer *scorer;
    grn_search *search;

    grn_dataset *values; /* sorted and prepared */
    grn_dataset *levels; /* those discretized, if any part needs levels */
    grn_notes notes;

    grn_cluster *cluster; /* borrowed; NULL if all runs in this process */
};

/* Clear the plan whether or not this succeeds. */
grn_status grn_plan_init(grn_plan *plan, const grn_dataset *dataset, const grn_options *options,
                         grn_error **error);
/* The same, for a method other than the one that the options name. */
grn_status grn_plan_init_method(grn_plan *plan, const grn_component *method,
                                const grn_dataset *dataset, const grn_options *options,
                                grn_error **error);
void grn_plan_clear(grn_plan *plan);

/* The dataset for a part with these vtable flags. */
const grn_dataset *grn_plan_dataset(const grn_plan *plan, uint64_t flags);

/* The plan's lag estimator, bound to the dataset that it needs. */
grn_status grn_plan_lags(const grn_plan *plan, const grn_options *options, grn_lag_table **lags,
                         grn_error **error);

/* The problem that the plan's search would solve, over a new table. */
grn_status grn_plan_problem(const grn_plan *plan, grn_problem **problem, grn_error **error);

/* The network over the plan's genes, without the plan's notes. */
grn_status grn_plan_run(const grn_plan *plan, grn_network **network, grn_error **error);
/* The rest of grn_infer, for a plan of this dataset. */
grn_status grn_plan_infer(const grn_plan *plan, const grn_dataset *dataset, grn_network **network,
                          grn_error **error);

extern const grn_component grn_infer_call;
extern const grn_option grn_method_option, grn_discretize_option, grn_lag_estimator_option,
    grn_score_option, grn_search_option;

extern grn_family grn_default_methods, grn_search_methods, grn_information_methods;

#endif
