#include "core/options.h"
#include "support/fixtures.h"

static void bad_values_fail_at_once_and_change_nothing(void **state)
{
    grn_options *options = make_options("max-lag=2");
    assert_fails(grn_options_set_integer(options, "maxlag", 1, &error), GRN_ERROR_OPTION,
                 "no option 'maxlag'");
    assert_fails(grn_options_set_integer(options, "max-lag", -1, &error), GRN_ERROR_OPTION,
                 "from 0 to 1000, not -1");
    assert_fails(grn_options_set_real(options, "max-lag", 1.5, &error), GRN_ERROR_OPTION, "whole");
    assert_fails(grn_options_set_real(options, "alpha", NAN, &error), GRN_ERROR_OPTION, "alpha");
    assert_fails(grn_options_set_real(options, "alpha", 1, &error), GRN_ERROR_OPTION, "alpha");
    assert_fails(grn_options_set_text(options, "max-lag", "3x", &error), GRN_ERROR_OPTION, "'3x'");
    assert_fails(grn_options_set_text(options, "regulators", "A", &error), GRN_ERROR_OPTION,
                 "a list of genes");
    assert_fails(grn_options_set_integer(options, "seed", INT64_MAX, &error), GRN_ERROR_OPTION,
                 "seed");
    assert_fails(grn_options_set_text(nullptr, "seed", "1", &error), GRN_ERROR_ARGUMENT, "NULL");
    assert_near(grn_options_number(options, "max-lag", -1), 2, 0);
    grn_options_free(options);
}

static void a_copy_is_independent(void **state)
{
    grn_options *options = make_options("seed=7 self-arcs=true"), *copy = nullptr;
    assert_ok(grn_options_set_names(options, "targets", (const char *[]){"A", "B"}, 2, &error));
    assert_ok(grn_options_copy(options, &copy, &error));
    grn_options_unset(options, "seed");
    assert_int_equal(grn_options_size(options, &grn_seed_option), 1);
    grn_options_free(options);

    assert_int_equal(grn_options_size(copy, &grn_seed_option), 7);
    assert_near(grn_options_number(copy, "self-arcs", 0), 1, 0);
    const grn_names *targets = grn_options_object(copy, grn_catalog_find_option("targets"));
    assert_string_equal(targets->texts[1], "B");
    grn_options_free(copy);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_values_fail_at_once_and_change_nothing),
        cmocka_unit_test(a_copy_is_independent),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
