#include "support/fixtures.h"

static const char *or_empty(const char *text)
{
    return text != nullptr ? text : "";
}

static void check_option(const grn_option *option)
{
    const char *name = grn_option_name(option);
    const grn_option *first = grn_catalog_find_option(name);
    assert_true(strlen(or_empty(grn_option_help(option))) > 0);
    assert_int_equal(strspn(name, "abcdefghijklmnopqrstuvwxyz-"), strlen(name));
    if (grn_option_value_type(option) != grn_option_value_type(first) ||
        grn_option_minimum(option) != grn_option_minimum(first) ||
        grn_option_maximum(option) != grn_option_maximum(first) ||
        strcmp(or_empty(grn_option_choices(option)), or_empty(grn_option_choices(first))) != 0)
        fail_msg("the declarations of '%s' disagree", name);

    grn_options *options = make_options("");
    if (grn_option_default(option) != nullptr)
        assert_ok(grn_options_set_text(options, name, grn_option_default(option), &error));
    grn_options_free(options);
}

static void declarations_are_whole_and_agree(void **state)
{
    assert_true(grn_catalog_size() > 0);
    for (size_t i = 0; i < grn_catalog_size(); i++) {
        const grn_component *component = grn_catalog_component(i);
        assert_ptr_equal(
            grn_catalog_find(grn_component_kind(component), grn_component_name(component)),
            component);
        assert_true(strlen(or_empty(grn_component_help(component))) > 0);
        for (size_t j = 0; j < grn_component_option_count(component); j++)
            check_option(grn_component_option(component, j));
    }
    assert_null(grn_catalog_component(grn_catalog_size()));
}

static void an_unknown_part_gets_the_list_of_known_ones(void **state)
{
    grn_scorer *scorer = nullptr;
    assert_fails(grn_scorer_builtin("aic", nullptr, &scorer, &error), GRN_ERROR_OPTION,
                 "mit-split, bic, bdeu");
    assert_null(scorer);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_are_whole_and_agree),
        cmocka_unit_test(an_unknown_part_gets_the_list_of_known_ones),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
