/* Running a plan, whole or up to one of its steps. */
#include "core/memory.h"
#include "data/alignment.h"
#include "method/cluster/cluster.h"
#include "method/confidence.h"
#include "method/method.h"
#include "network/network.h"
#include "network/ranking.h"
#include "score/table.h"

#include <grn/lag.h>
#include <grn/matrix.h>
#include <grn/problem.h>
#include <grn/search.h>

#include <math.h>

static grn_status cover_estimated_lags(const grn_plan *plan, grn_error **error)
{
    grn_lag_table *lags = nullptr;
    GRN_CHECK(grn_plan_lags(plan, plan->options, &lags, error));
    const size_t longest =
        grn_max(grn_lag_table_longest(lags), grn_options_size(plan->options, &grn_min_lag_option));
    grn_lag_table_free(lags);
    return grn_options_set_integer(plan->options, grn_max_lag_option.name, (int64_t)longest, error);
}

static grn_status make_table(const grn_plan *plan, grn_score_table **table, grn_error **error)
{
    if (plan->scorer == nullptr)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "method '%s' has no scorer", plan->method->name);
    if (plan->row.has_no_max_lag && !grn_options_is_set(plan->options, grn_max_lag_option.name))
        GRN_CHECK(cover_estimated_lags(plan, error));
    return grn_score_table_new(plan->scorer, grn_plan_dataset(plan, grn_scorer_flags(plan->scorer)),
                               plan->options, table, error);
}

static grn_status make_problem(const grn_plan *plan, const grn_score_table *table,
                               grn_problem **problem, grn_error **error)
{
    if (plan->search == nullptr)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "method '%s' has no search", plan->method->name);
    grn_status status = GRN_OK;
    grn_problem *made = nullptr;
    grn_lag_table *lags = nullptr;
    GRN_TRY(grn_problem_new(table, plan->options, &made, error));
    if (plan->lag_estimator != nullptr) {
        GRN_TRY(grn_plan_lags(plan, plan->options, &lags, error));
        status = grn_problem_narrow(made, lags, error);
    }
cleanup:
    grn_release(lags);
    *problem = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_plan_problem(const grn_plan *plan, grn_problem **problem, grn_error **error)
{
    grn_score_table *table = nullptr;
    GRN_CHECK(make_table(plan, &table, error));
    const grn_status status = make_problem(plan, table, problem, error);
    grn_release(table);
    return status;
}

static grn_status filter_matrix(const grn_plan *plan, grn_network **network, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_matrix *matrix = nullptr;
    grn_network *made = nullptr;
    GRN_TRY(plan->row.filter(plan, &matrix, error));
    GRN_TRY(grn_matrix_make_network(matrix, plan->levels, plan->options, &made, error));
    if (made->arc_count == 0)
        status = grn_notes_add(&made->notes,
                               "the network is empty: no pair passed the method's filters", error);
cleanup:
    grn_matrix_free(matrix);
    *network = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_plan_run(const grn_plan *plan, grn_network **network, grn_error **error)
{
    if (plan->row.filter != nullptr)
        return filter_matrix(plan, network, error);
    grn_status status = GRN_OK;
    grn_problem *problem = nullptr;
    grn_network *found = nullptr;
    GRN_TRY(grn_plan_problem(plan, &problem, error));
    GRN_TRY(plan->cluster != nullptr ? grn_cluster_search(plan, problem, &found, error)
                                     : grn_search_run(plan->search, problem, &found, error));
    if (grn_ranking_length(plan->options) > 0)
        status = grn_network_rank(found, plan->options, error);
cleanup:
    grn_release(problem);
    *network = grn_keep_if_ok(found, status);
    return status;
}

grn_status grn_plan_infer(const grn_plan *plan, const grn_dataset *dataset, grn_network **network,
                          grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *found = nullptr;
    GRN_TRY(grn_plan_run_with_confidence(plan, &found, error));
    GRN_TRY(grn_network_renumber(found, dataset->genes, error));
    GRN_TRY(grn_notes_prepend(&found->notes, &plan->notes, error));
    if (found->arc_count == 0 && !isnan(found->score))
        status = grn_notes_add(&found->notes,
                               "the network is empty: no arc raises the score enough to pay for "
                               "itself, which on few samples does not rule out regulation",
                               error);
cleanup:
    *network = grn_keep_if_ok(found, status);
    return status;
}

grn_status grn_infer(const grn_dataset *dataset, const grn_options *options, grn_network **network,
                     grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(dataset != nullptr);
    grn_plan plan;
    grn_status status = grn_plan_init(&plan, dataset, options, error);
    if (status == GRN_OK)
        status = grn_plan_infer(&plan, dataset, network, error);
    grn_plan_clear(&plan);
    return status;
}

grn_status grn_infer_dataset(const grn_dataset *dataset, const grn_options *options,
                             grn_dataset **prepared, grn_error **error)
{
    GRN_OUTPUT(prepared);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    grn_plan plan;
    GRN_TRY(grn_plan_init(&plan, dataset, options, error));
    grn_dataset *result = plan.levels != nullptr ? plan.levels : plan.values;
    GRN_TRY(grn_notes_prepend(&result->notes, &plan.notes, error));
    *prepared = grn_retain(result);
cleanup:
    grn_plan_clear(&plan);
    return status;
}

grn_status grn_infer_score_table(const grn_dataset *dataset, const grn_options *options,
                                 grn_score_table **table, grn_error **error)
{
    GRN_OUTPUT(table);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    grn_score_table *made = nullptr;
    grn_plan plan;
    GRN_TRY(grn_plan_init(&plan, dataset, options, error));
    GRN_TRY(make_table(&plan, &made, error));
    status = grn_notes_prepend(&made->notes, &plan.notes, error);
cleanup:
    grn_plan_clear(&plan);
    *table = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_infer_problem(const grn_dataset *dataset, const grn_options *options,
                             grn_problem **problem, grn_search **search, grn_error **error)
{
    GRN_OUTPUT(problem);
    GRN_OUTPUT(search);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    grn_score_table *table = nullptr;
    grn_plan plan;
    GRN_TRY(grn_plan_init(&plan, dataset, options, error));
    GRN_TRY(make_table(&plan, &table, error));
    GRN_TRY(grn_notes_prepend(&table->notes, &plan.notes, error));
    GRN_TRY(make_problem(&plan, table, problem, error));
    *search = grn_retain(plan.search);
cleanup:
    grn_release(table);
    grn_plan_clear(&plan);
    return status;
}
