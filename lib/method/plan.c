/* From a method's row and the user's options to parts and prepared data. */
#include "core/memory.h"
#include "core/text.h"
#include "data/alignment.h"
#include "data/gene_list.h"
#include "lag/estimator.h"
#include "method/method.h"
#include "network/ranking.h"
#include "prepare/prepare.h"
#include "score/table.h"
#include "search/problem.h"

#include <grn/discretizer.h>
#include <grn/lag.h>

#include <string.h>

const grn_option grn_method_option = {
    .name = "method",
    .type = GRN_OPTION_PART,
    .fallback = "auto",
    .choices = "method",
    .help = "the method, whose parts the next options replace",
};

const grn_option grn_discretize_option = {
    .name = "discretize",
    .type = GRN_OPTION_PART,
    .choices = "discretizer",
    .help = "how values become levels, for scorers that count",
};

const grn_option grn_lag_estimator_option = {
    .name = "lag-estimator",
    .type = GRN_OPTION_PART,
    .choices = "lag-estimator",
    .help = "gives each pair of genes one lag, in place of trying all",
};

const grn_option grn_score_option = {
    .name = "score",
    .type = GRN_OPTION_PART,
    .choices = "scorer",
    .help = "how a target's set of regulators is judged",
};

const grn_option grn_search_option = {
    .name = "search",
    .type = GRN_OPTION_PART,
    .choices = "search",
    .help = "how the network is found",
};

const grn_component grn_infer_call = {
    .kind = "call",
    .name = "infer",
    .help = "choosing a method and its parts",
    .options = GRN_OPTIONS(&grn_method_option, &grn_discretize_option, &grn_lag_estimator_option,
                           &grn_score_option, &grn_search_option, &grn_all_option, &grn_top_option,
                           &grn_threads_option, &grn_seed_option),
};

/* For a method that has none, once the user picks a part that needs levels. */
static const grn_method_part DEFAULT_DISCRETIZER = {"quantile", nullptr};

enum { MOST_COMPONENTS = 8 };

typedef struct planner {
    grn_plan *plan;
    const grn_component *used[MOST_COMPONENTS];
    size_t used_count;
} planner;

static grn_status set_default(grn_options *options, const char *name, const char *value,
                              grn_error **error)
{
    if (grn_options_is_set(options, name))
        return GRN_OK;
    return grn_options_set_text(options, name, value, error);
}

static grn_status apply_presets(grn_options *options, const char *presets, grn_error **error)
{
    char copy[256];
    grn_text_print(copy, sizeof copy, "%s", presets != nullptr ? presets : "");
    char *rest = nullptr;
    for (char *name = strtok_r(copy, "=", &rest); name != nullptr;
         name = strtok_r(nullptr, "=", &rest))
        GRN_CHECK(set_default(options, name, strtok_r(nullptr, " ", &rest), error));
    return GRN_OK;
}

/* A part may declare an option of the problem with a default of its own, which then holds. */
static grn_status apply_problem_defaults(grn_options *options, const grn_component *part,
                                         grn_error **error)
{
    for (size_t i = 0; i < grn_component_option_count(part); i++) {
        const grn_option *option = part->options[i];
        const grn_option *general = grn_component_find_option(&grn_problem_call, option->name);
        if (general != nullptr && general != option && option->fallback != nullptr)
            GRN_CHECK(set_default(options, option->name, option->fallback, error));
    }
    return GRN_OK;
}

/* The handle that the user gave, or else the built-in part that the user or the row names. */
static grn_status make_part(planner *maker, const grn_option *option, grn_method_part in_row,
                            void **handle, grn_error **error)
{
    grn_options *options = maker->plan->options;
    *handle = grn_retain(grn_options_object(options, option));
    const char *name = grn_options_text(options, option);
    if (name == nullptr)
        name = in_row.name;
    if (*handle != nullptr || name == nullptr)
        return GRN_OK;

    const grn_component *part = nullptr;
    GRN_CHECK(grn_catalog_lookup(options->catalog, option->choices, name, &part, error));
    maker->used[maker->used_count++] = part;
    if (in_row.name != nullptr && strcmp(name, in_row.name) == 0)
        GRN_CHECK(apply_presets(options, in_row.presets, error));
    GRN_CHECK(apply_problem_defaults(options, part, error));
    return part->create(part, options, handle, error);
}

static grn_status refuse_if_set(const grn_plan *plan, const grn_option *option, grn_error **error)
{
    if (!grn_options_is_set(plan->options, option->name))
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_OPTION,
                    "method '%s' filters a matrix and has no %s for option '%s' to replace",
                    plan->method->name, option->choices, option->name);
}

/* True for an option that only a search can honour. */
static bool needs_search(const grn_option *option)
{
    const grn_option *const shared[] = {&grn_min_lag_option, &grn_self_arcs_option,
                                        &grn_regulators_option, &grn_targets_option};
    for (size_t i = 0; i < GRN_LENGTH(shared); i++)
        if (strcmp(option->name, shared[i]->name) == 0)
            return false;
    return grn_component_find_option(&grn_problem_call, option->name) != nullptr;
}

static grn_status refuse_known_arcs(const grn_plan *plan, grn_error **error)
{
    for (size_t i = 0; i < plan->options->count; i++) {
        const grn_option *option = plan->options->settings[i].option;
        if (option->type == GRN_OPTION_NETWORK && needs_search(option))
            return GRN_FAIL(error, GRN_ERROR_OPTION,
                            "method '%s' filters a matrix, and only a search can take option '%s'",
                            plan->method->name, option->name);
    }
    return GRN_OK;
}

static grn_status make_parts(planner *maker, grn_error **error)
{
    grn_plan *plan = maker->plan;
    const grn_method *row = &plan->row;
    if (row->search.name == nullptr)
        GRN_CHECK(refuse_if_set(plan, &grn_search_option, error));
    if (row->scorer.name == nullptr)
        GRN_CHECK(refuse_if_set(plan, &grn_score_option, error));
    if (row->filter != nullptr)
        GRN_CHECK(refuse_known_arcs(plan, error));
    GRN_CHECK(apply_presets(plan->options, row->presets, error));

    void *handle = nullptr;
    GRN_CHECK(make_part(maker, &grn_score_option, row->scorer, &handle, error));
    plan->scorer = handle;
    GRN_CHECK(make_part(maker, &grn_search_option, row->search, &handle, error));
    plan->search = handle;
    GRN_CHECK(make_part(maker, &grn_lag_estimator_option, row->lag_estimator, &handle, error));
    plan->lag_estimator = handle;

    const uint64_t flags =
        grn_scorer_flags(plan->scorer) | grn_lag_estimator_flags(plan->lag_estimator);
    if (row->filter == nullptr && !(flags & GRN_NEEDS_LEVELS))
        return GRN_OK;
    GRN_CHECK(make_part(maker, &grn_discretize_option,
                        row->discretizer.name != nullptr ? row->discretizer : DEFAULT_DISCRETIZER,
                        &handle, error));
    plan->discretizer = handle;
    return GRN_OK;
}

/* True for an option of some part that this run does not have. */
static bool is_idle(const planner *maker, const grn_option *option)
{
    if (option == &grn_discretize_option)
        return maker->plan->discretizer == nullptr;
    const bool filters = maker->plan->row.filter != nullptr;
    if (filters && needs_search(option))
        return true;
    /* Without an estimator, a matrix is at the one lag of the option "lag". */
    const bool has_one_lag = filters && maker->plan->lag_estimator == nullptr;
    if (has_one_lag && strcmp(option->name, grn_lag_option.name) == 0)
        return false;
    if (has_one_lag && (option == &grn_min_lag_option || option == &grn_max_lag_option))
        return true;
    for (size_t i = 0; i < maker->used_count; i++)
        if (grn_component_find_option(maker->used[i], option->name) != nullptr)
            return false;
    const grn_component *other = nullptr;
    for (size_t i = 0; (other = grn_catalog_at(maker->plan->options->catalog, i)) != nullptr; i++)
        if ((other->create != nullptr || strcmp(other->kind, "method") == 0) &&
            grn_component_find_option(other, option->name) != nullptr)
            return true;
    return false;
}

static grn_status note_idle_options(const planner *maker, const grn_options *given,
                                    grn_error **error)
{
    for (size_t i = 0; given != nullptr && i < given->count; i++)
        if (is_idle(maker, given->settings[i].option))
            GRN_CHECK(grn_notes_format(&maker->plan->notes, error,
                                       "option '%s' has no effect: no part of this run reads it",
                                       given->settings[i].option->name));
    return GRN_OK;
}

static grn_status prepare_data(grn_plan *plan, const grn_dataset *sorted, grn_error **error)
{
    GRN_CHECK(grn_dataset_prepare_shared(sorted, grn_scorer_flags(plan->scorer), plan->options,
                                         &plan->values, error));
    GRN_CHECK(grn_notes_append(&plan->notes, &plan->values->notes, error));
    if (plan->discretizer == nullptr)
        return GRN_OK;
    GRN_CHECK(grn_discretizer_apply(plan->discretizer, plan->values, plan->options, &plan->levels,
                                    error));
    return grn_notes_append(&plan->notes, &plan->levels->notes, error);
}

grn_status grn_plan_init_method(grn_plan *plan, const grn_component *method,
                                const grn_dataset *dataset, const grn_options *options,
                                grn_error **error)
{
    *plan = (grn_plan){.method = method};
    grn_status status = GRN_OK;
    grn_dataset *sorted = nullptr;
    GRN_TRY(grn_options_copy(options, &plan->options, error));
    if (method == nullptr)
        GRN_TRY(grn_catalog_lookup(plan->options->catalog, "method",
                                   grn_options_text(options, &grn_method_option), &plan->method,
                                   error));
    plan->row = *(const grn_method *)plan->method->details;

    GRN_TRY(plan->row.keeps_order ? grn_dataset_derive(dataset, &sorted, error)
                                  : grn_dataset_sort(dataset, options, &sorted, error));
    grn_notes_clear(&sorted->notes);
    if (plan->row.adapt != nullptr)
        GRN_TRY(plan->row.adapt(&plan->row, sorted, options, &plan->notes, error));

    planner maker = {plan, {plan->method, &grn_infer_call, &grn_table_call, &grn_problem_call}, 4};
    GRN_TRY(make_parts(&maker, error));
    GRN_TRY(note_idle_options(&maker, options, error));
    status = prepare_data(plan, sorted, error);
cleanup:
    grn_release(sorted);
    return status;
}

grn_status grn_plan_init(grn_plan *plan, const grn_dataset *dataset, const grn_options *options,
                         grn_error **error)
{
    return grn_plan_init_method(plan, nullptr, dataset, options, error);
}

void grn_plan_clear(grn_plan *plan)
{
    grn_options_free(plan->options);
    grn_release(plan->discretizer);
    grn_release(plan->lag_estimator);
    grn_release(plan->scorer);
    grn_release(plan->search);
    grn_release(plan->values);
    grn_release(plan->levels);
    grn_notes_clear(&plan->notes);
}

const grn_dataset *grn_plan_dataset(const grn_plan *plan, uint64_t flags)
{
    return flags & GRN_NEEDS_LEVELS ? plan->levels : plan->values;
}

grn_status grn_plan_lags(const grn_plan *plan, const grn_options *options, grn_lag_table **lags,
                         grn_error **error)
{
    const grn_dataset *dataset =
        grn_plan_dataset(plan, grn_lag_estimator_flags(plan->lag_estimator));
    return grn_lag_table_new(plan->lag_estimator, dataset, options, lags, error);
}
