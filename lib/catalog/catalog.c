/* The list of all built-in components, and the calls that need it. */
#include "analysis/calls.h"
#include "core/memory.h"
#include "core/options.h"
#include "discretize/discretizer.h"
#include "filter/filter.h"
#include "info/measures.h"
#include "io/io.h"
#include "lag/table.h"
#include "method/confidence.h"
#include "method/method.h"
#include "prepare/prepare.h"
#include "score/counting/formula.h"
#include "score/gaussian.h"
#include "score/table.h"
#include "search/posterior/posterior.h"
#include "search/problem.h"
#include "search/searches.h"
#include "simulate/simulation.h"

#include <grn/grn.h>

/* One entry a line, in the order that help shows them. */
// clang-format off
static grn_family CALLS = {
    &grn_infer_call,
    &grn_read_call,
    &grn_write_call,
    &grn_prepare_call,
    &grn_confidence_call,
    &grn_table_call,
    &grn_problem_call,
    &grn_lag_table_call,
    &grn_measure_call,
    &grn_cmi_call,
    &grn_dpi_call,
    &grn_mrnet_call,
    &grn_arcs_call,
    &grn_simulate_call,
    nullptr,
};

static grn_catalog CATALOG = {
    CALLS,
    grn_analysis_calls,
    grn_default_methods,
    grn_search_methods,
    grn_information_methods,
    grn_discretizers,
    grn_lag_estimators,
    grn_continuous_scorers,
    grn_counting_scorers,
    grn_description_scorers,
    grn_posterior_searches,
    grn_searches,
    grn_measures,
    nullptr,
};
// clang-format on

size_t grn_catalog_size()
{
    size_t size = 0;
    while (grn_catalog_at(CATALOG, size) != nullptr)
        size++;
    return size;
}

const grn_component *grn_catalog_component(size_t index)
{
    return grn_catalog_at(CATALOG, index);
}

static grn_status look_up(const char *kind, const char *name, const grn_component **component,
                          grn_error **error)
{
    GRN_REQUIRE(kind != nullptr && name != nullptr);
    return grn_catalog_lookup(CATALOG, kind, name, component, error);
}

const grn_component *grn_catalog_find(const char *kind, const char *name)
{
    const grn_component *component = nullptr;
    return look_up(kind, name, &component, nullptr) == GRN_OK ? component : nullptr;
}

const grn_option *grn_catalog_find_option(const char *name)
{
    return name != nullptr ? grn_catalog_option(CATALOG, name) : nullptr;
}

grn_status grn_options_new(grn_options **options, grn_error **error)
{
    GRN_OUTPUT(options);
    GRN_CHECK(GRN_ALLOCATE(*options, 1, error));
    (*options)->catalog = CATALOG;
    return GRN_OK;
}

grn_status grn_options_copy(const grn_options *options, grn_options **copy, grn_error **error)
{
    GRN_CHECK(grn_options_new(copy, error));
    const grn_status status =
        options != nullptr ? grn_options_copy_into(*copy, options, error) : GRN_OK;
    if (status != GRN_OK) {
        grn_options_free(*copy);
        *copy = nullptr;
    }
    return status;
}

/* Defines grn_scorer_builtin and its kin, which differ only in the handle's type. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_BUILTIN(type, kind)                                                                 \
    grn_status type##_builtin(const char *name, const grn_options *options, type **part,           \
                              grn_error **error)                                                   \
    {                                                                                              \
        GRN_OUTPUT(part);                                                                          \
        const grn_component *component = nullptr;                                                  \
        void *handle = nullptr;                                                                    \
        GRN_CHECK(look_up(kind, name, &component, error));                                         \
        GRN_CHECK(component->create(component, options, &handle, error));                          \
        *part = handle;                                                                            \
        return GRN_OK;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_BUILTIN(grn_discretizer, "discretizer")
DEFINE_BUILTIN(grn_lag_estimator, "lag-estimator")
DEFINE_BUILTIN(grn_scorer, "scorer")
DEFINE_BUILTIN(grn_search, "search")
