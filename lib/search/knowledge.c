/* The edits that bring prior knowledge into a problem. */
#include "core/memory.h"
#include "lag/table.h"
#include "score/table.h"
#include "search/problem.h"

#include <math.h>

const grn_option grn_required_arcs_option = {
    .name = "required-arcs",
    .type = GRN_OPTION_NETWORK,
    .help = "arcs that the network must have",
};

const grn_option grn_forbidden_arcs_option = {
    .name = "forbidden-arcs",
    .type = GRN_OPTION_NETWORK,
    .help = "arcs that the network must not have",
};

const grn_option grn_start_network_option = {
    .name = "start-network",
    .type = GRN_OPTION_NETWORK,
    .help = "the network that the search starts from",
};

const grn_option grn_prior_arcs_option = {
    .name = "prior-arcs",
    .type = GRN_OPTION_NETWORK,
    .help = "arcs with outside evidence, such as ChIP; each weight adds to the prior log odds",
};

const grn_option grn_prior_strength_option = {
    .name = "prior-strength",
    .type = GRN_OPTION_REAL,
    .fallback = "1",
    .maximum = 1e6,
    .help = "what the weights of prior-arcs are multiplied by",
};

const grn_option grn_arc_cost_option = {
    .name = "arc-cost",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 1e12,
    .help = "what each arc must add to the score to be worth having",
};

const grn_option grn_name_cost_option = {
    .name = "name-cost",
    .type = GRN_OPTION_REAL,
    .fallback = "0",
    .maximum = 1e6,
    .help = "a further cost per arc, in multiples of ln(candidates + 1), the nats that name one",
};

/* Adds to one of the problem's lists, unless that makes a contradiction. */
static grn_status extend(grn_problem *problem, grn_arc_list *list, const grn_arc_list *more,
                         grn_error **error)
{
    grn_status status = GRN_OK;
    grn_arc_list earlier = *list;
    *list = (grn_arc_list){};
    GRN_TRY(grn_arc_list_merge(list, &earlier, error));
    GRN_TRY(grn_arc_list_merge(list, more, error));
    status = grn_problem_place_arcs(problem, error);
cleanup:
    grn_free(status == GRN_OK ? earlier.arcs : list->arcs);
    if (status != GRN_OK)
        *list = earlier;
    return status;
}

static grn_status add_prior(const grn_problem *problem, grn_arc arc, grn_arc_list *priors,
                            grn_error **error)
{
    if (!(arc.weight < INFINITY)) {
        char *const *names = problem->table->dataset->genes->texts;
        return GRN_FAIL(
            error, GRN_ERROR_DATA,
            "the prior arc from '%s' to '%s' has an infinite weight; require it instead",
            names[arc.regulator], names[arc.target]);
    }
    const int32_t given = arc.lag;
    for (arc.lag = (int32_t)problem->min_lag; arc.lag <= (int32_t)problem->max_lag; arc.lag++)
        if (problem->is_regulator[arc.regulator] && (given == GRN_LAG_NONE || given == arc.lag)) {
            GRN_CHECK(GRN_RESERVE(priors->arcs, priors->capacity, priors->count + 1, error));
            priors->arcs[priors->count++] = arc;
        }
    return GRN_OK;
}

/* A strength of minus infinity forbids the arcs. */
static grn_status extend_priors(grn_problem *problem, const grn_arc_list *arcs, double strength,
                                grn_error **error)
{
    grn_status status = GRN_OK;
    grn_arc_list priors = {};
    for (size_t i = 0; i < arcs->count && strength != 0; i++) {
        grn_arc arc = arcs->arcs[i];
        arc.weight = strength == -INFINITY
                         ? -INFINITY
                         : grn_score_table_units(problem->table, strength * arc.weight);
        GRN_TRY(add_prior(problem, arc, &priors, error));
    }
    status = extend(problem, &problem->priors, &priors, error);
cleanup:
    grn_free(priors.arcs);
    return status;
}

/* `list` is the one to extend, or NULL for the priors. */
static grn_status edit(grn_problem *problem, const grn_network *network, const char *noun,
                       grn_arc_list *list, double strength, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_arc_list arcs = {};
    grn_notes notes = {};
    GRN_TRY(grn_arc_list_match(&arcs, network, problem->table->dataset, noun, &notes, error));
    GRN_TRY(list != nullptr ? extend(problem, list, &arcs, error)
                            : extend_priors(problem, &arcs, strength, error));
    status = grn_notes_append(&problem->notes, &notes, error);
cleanup:
    grn_free(arcs.arcs);
    grn_notes_clear(&notes);
    return status;
}

grn_status grn_problem_require(grn_problem *problem, const grn_network *arcs, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && arcs != nullptr);
    return edit(problem, arcs, "required", &problem->required_arcs, 0, error);
}

grn_status grn_problem_forbid(grn_problem *problem, const grn_network *arcs, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && arcs != nullptr);
    return edit(problem, arcs, "forbidden", nullptr, -INFINITY, error);
}

grn_status grn_problem_favour(grn_problem *problem, const grn_network *arcs, double strength,
                              grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && arcs != nullptr && isfinite(strength));
    return edit(problem, arcs, "prior", nullptr, strength, error);
}

grn_status grn_problem_start_from(grn_problem *problem, const grn_network *arcs, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && arcs != nullptr);
    return edit(problem, arcs, "start", &problem->start_arcs, 0, error);
}

grn_status grn_problem_narrow(grn_problem *problem, const grn_lag_table *lags, grn_error **error)
{
    GRN_REQUIRE(problem != nullptr && lags != nullptr);
    GRN_CHECK(grn_names_check_same(lags->dataset->genes, problem->table->dataset->genes,
                                   "the lag table", "the problem", error));
    grn_lag_table *earlier = problem->lags;
    problem->lags = grn_retain(lags);
    const grn_status status = grn_problem_place_arcs(problem, error);
    grn_release(status == GRN_OK ? earlier : lags);
    if (status == GRN_OK)
        return grn_notes_append(&problem->notes, &lags->notes, error);
    problem->lags = earlier;
    return status;
}

grn_status grn_problem_read_knowledge(grn_problem *problem, const grn_options *options,
                                      grn_error **error)
{
    const double naming = log1p((double)(problem->candidate_count - problem->table->input_count));
    problem->arc_cost =
        grn_options_real(options, &grn_arc_cost_option) +
        grn_score_table_units(problem->table,
                              naming * grn_options_real(options, &grn_name_cost_option));

    const grn_network *arcs = nullptr;
    if ((arcs = grn_options_object(options, &grn_forbidden_arcs_option)) != nullptr)
        GRN_CHECK(grn_problem_forbid(problem, arcs, error));
    if ((arcs = grn_options_object(options, &grn_prior_arcs_option)) != nullptr)
        GRN_CHECK(grn_problem_favour(problem, arcs,
                                     grn_options_real(options, &grn_prior_strength_option), error));
    if ((arcs = grn_options_object(options, &grn_required_arcs_option)) != nullptr)
        GRN_CHECK(grn_problem_require(problem, arcs, error));
    if ((arcs = grn_options_object(options, &grn_start_network_option)) != nullptr)
        GRN_CHECK(grn_problem_start_from(problem, arcs, error));
    return GRN_OK;
}
