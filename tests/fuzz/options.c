/* One part: options. Those that are accepted must lie in range, and make every part or fail
 * cleanly. */
#include "fuzz.h"

#include <math.h>
#include <string.h>

static void check_ranges(const grn_options *options, const grn_component *component)
{
    for (size_t i = 0; i < grn_component_option_count(component); i++) {
        const grn_option *option = grn_component_option(component, i);
        const double value = grn_options_number(options, grn_option_name(option), NAN);
        FUZZ_ASSERT(!(value < grn_option_minimum(option) || value > grn_option_maximum(option)));
    }
}

static void make_part(const grn_options *options, const grn_component *component)
{
    const char *kind = grn_component_kind(component), *name = grn_component_name(component);
    grn_discretizer *discretizer = nullptr;
    grn_lag_estimator *estimator = nullptr;
    grn_scorer *scorer = nullptr;
    grn_search *search = nullptr;
    grn_error *error = nullptr;
    if (strcmp(kind, "discretizer") == 0)
        fuzz_ok(grn_discretizer_builtin(name, options, &discretizer, &error), &error);
    else if (strcmp(kind, "lag-estimator") == 0)
        fuzz_ok(grn_lag_estimator_builtin(name, options, &estimator, &error), &error);
    else if (strcmp(kind, "scorer") == 0)
        fuzz_ok(grn_scorer_builtin(name, options, &scorer, &error), &error);
    else if (strcmp(kind, "search") == 0)
        fuzz_ok(grn_search_builtin(name, options, &search, &error), &error);
    grn_discretizer_free(discretizer);
    grn_lag_estimator_free(estimator);
    grn_scorer_free(scorer);
    grn_search_free(search);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_input input = {bytes, size};
    grn_options *options = fuzz_take_options(&input), *copy = nullptr;
    FUZZ_ASSERT(grn_options_copy(options, &copy, nullptr) == GRN_OK);
    grn_options_free(options);
    const grn_component *component = grn_catalog_component(size % grn_catalog_size());
    check_ranges(copy, component);
    make_part(copy, component);
    grn_options_free(copy);
    return 0;
}
