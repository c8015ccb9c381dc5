/* Numbers in tables, against the C library's conversions. */
#include "core/random.h"
#include "io/files.h"
#include "io/number.h"

static double draw(grn_random *random)
{
    const double mantissa = 2 * grn_random_uniform(random) - 1;
    return ldexp(mantissa, (int)grn_random_below(random, 140) - 70);
}

static void parsing_rounds_as_strtod_does(void **state)
{
    static const char *const FORMATS[] = {"%.*f", "%.*e", "%.*g"};
    grn_random random = grn_random_stream(1, 0);
    for (size_t i = 0; i < 200000; i++) {
        char text[128] = "";
        double value = 0, padded = 0;
        snprintf(text, sizeof text, FORMATS[i % 3], (int)grn_random_below(&random, 24),
                 draw(&random));
        assert_int_equal(grn_parse_cell(text, '.', &value), GRN_CELL_NUMBER);
        assert_int_equal(grn_parse_padded_cells((const char *[]){text}, 1, '.', &padded), 1);
        if (value != strtod(text, nullptr) || padded != value)
            fail_msg("%s gave %.17g and %.17g", text, value, padded);
    }
}

static void halfway_cases_round_to_even(void **state)
{
    static const char *const TEXTS[] = {"9007199254740993",
                                        "9007199254740995",
                                        "4503599627370496.5",
                                        "4503599627370497.5",
                                        "4503599627370496.501",
                                        "18446744073709551617",
                                        "5e-324",
                                        "1.7976931348623157e308"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        double value = 0;
        assert_int_equal(grn_parse_cell(TEXTS[i], '.', &value), GRN_CELL_NUMBER);
        assert_true(value == strtod(TEXTS[i], nullptr));
    }
}

static void near_numbers_are_text(void **state)
{
    static const char *const TEXTS[] = {"1e",    "1.2.3", "e5",   "0x10", "1,23", "12,345,67",
                                        "0,123", "5%",    "<0.1", "1-2",  "--1",  "+",
                                        "1 2",   "1:2",   "1/2",  "1µ"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        char padded[32] = "";
        double value = 0;
        snprintf(padded, sizeof padded, "%s", TEXTS[i]);
        assert_int_equal(grn_parse_cell(TEXTS[i], '.', &value), GRN_CELL_TEXT);
        assert_int_equal(grn_parse_padded_cells((const char *[]){padded}, 1, '.', &value), 0);
    }
}

static void formatting_is_exact_and_short(void **state)
{
    grn_random random = grn_random_stream(2, 0);
    char text[GRN_REAL_TEXT_SIZE], typed[64];
    for (size_t i = 0; i < 100000; i++) {
        const double value = draw(&random);
        const size_t length = grn_format_real(value, text);
        assert_int_equal(length, strlen(text));
        assert_true(strtod(text, nullptr) == value);

        snprintf(typed, sizeof typed, "%.9g", 0.001 + 1000 * grn_random_uniform(&random));
        grn_format_real(strtod(typed, nullptr), text);
        assert_string_equal(text, typed);
    }
    const double values[] = {0, -0.0, -3, 1e15, 1e-7, 0.1 + 0.2, NAN, -INFINITY, 5e-324};
    const char *const expected[] = {"0",     "0",     "-3",
                                    "1e+15", "1e-07", "0.30000000000000004",
                                    "NA",    "-Inf",  "4.94065645841247e-324"};
    for (size_t i = 0; i < COUNT(values); i++) {
        grn_format_real(values[i], text);
        assert_string_equal(text, expected[i]);
    }
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parsing_rounds_as_strtod_does),
        cmocka_unit_test(halfway_cases_round_to_even),
        cmocka_unit_test(near_numbers_are_text),
        cmocka_unit_test(formatting_is_exact_and_short),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
