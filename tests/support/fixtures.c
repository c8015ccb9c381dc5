#include "support/fixtures.h"

#include "core/random.h"
#include "network/network.h"

void check_status(grn_status actual, grn_error *error, grn_status expected, const char *words,
                  const char *file, int line)
{
    const bool passes = actual == expected && grn_error_status(error) == expected &&
                        strstr(grn_error_message(error), words) != nullptr;
    if (!passes)
        print_error("wanted status %d with '%s', got %d: %s\n", expected, words, actual,
                    grn_error_message(error));
    grn_error_free(error);
    if (!passes)
        _fail(file, line);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (actual == expected || fabs(actual - expected) <= tolerance)
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

bool has_note(const grn_notes *notes, const char *words)
{
    for (size_t i = 0; i < grn_notes_count(notes); i++)
        if (strstr(grn_notes_text(notes, i), words) != nullptr)
            return true;
    return false;
}

grn_options *make_options(const char *settings)
{
    grn_options *options = nullptr;
    assert_ok(grn_options_new(&options, &error));
    char *copy = strdup(settings), *rest = nullptr;
    for (char *name = strtok_r(copy, "=", &rest); name != nullptr;
         name = strtok_r(nullptr, "=", &rest))
        assert_ok(grn_options_set_text(options, name, strtok_r(nullptr, " ", &rest), &error));
    free(copy);
    return options;
}

grn_dataset *make_dataset(const double *values, size_t gene_count, size_t sample_count)
{
    static const char *const NAMES[] = {"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"};
    assert_true(gene_count <= sizeof NAMES / sizeof *NAMES);
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values, gene_count, sample_count, (int64_t)sample_count, 1, NAMES,
                              &dataset, &error));
    return dataset;
}

static void regulate(double *values, size_t gene, size_t samples, size_t level_count,
                     size_t max_lag, grn_random *random)
{
    const size_t parent_count = gene > 0 ? grn_random_below(random, 3) : 0;
    size_t parents[2], lags[2];
    for (size_t i = 0; i < 2; i++) {
        parents[i] = grn_random_below(random, gene);
        lags[i] = grn_random_below(random, max_lag + 1);
    }
    for (size_t sample = 0; sample < samples; sample++) {
        double level = (double)grn_random_below(random, level_count);
        if (parent_count > 0 && sample >= max_lag && grn_random_uniform(random) < 0.85) {
            level = 0;
            for (size_t i = 0; i < parent_count; i++)
                level = fmax(level, values[parents[i] * samples + sample - lags[i]]);
            level = gene % 2 ? level : (double)level_count - 1 - level;
        }
        values[gene * samples + sample] = level;
    }
}

grn_dataset *make_regulated_dataset(size_t gene_count, size_t series_count, size_t length,
                                    size_t level_count, size_t max_lag, uint64_t seed)
{
    const size_t samples = series_count * length;
    double *values = calloc(gene_count * samples + 1, sizeof *values);
    size_t *lengths = calloc(series_count + 1, sizeof *lengths);
    grn_random random = grn_random_stream(seed, 0);
    for (size_t gene = 0; gene < gene_count; gene++)
        regulate(values, gene, samples, level_count, max_lag, &random);
    for (size_t series = 0; series < series_count; series++)
        lengths[series] = length;

    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values, gene_count, samples, (int64_t)samples, 1, nullptr, &dataset,
                              &error));
    assert_ok(grn_dataset_set_series(dataset, lengths, series_count, &error));
    free(values);
    free(lengths);
    return dataset;
}

grn_dataset *take_as_levels(grn_dataset *dataset)
{
    grn_discretizer *discretizer = nullptr;
    grn_dataset *levels = nullptr;
    assert_ok(grn_discretizer_builtin("none", nullptr, &discretizer, &error));
    assert_ok(grn_discretizer_apply(discretizer, dataset, nullptr, &levels, &error));
    grn_discretizer_free(discretizer);
    grn_dataset_free(dataset);
    return levels;
}

void assert_same_network(const grn_network *a, const grn_network *b)
{
    assert_int_equal(a->arc_count, b->arc_count);
    for (size_t i = 0; i < a->arc_count; i++) {
        const grn_arc *left = &a->arcs[i], *right = &b->arcs[i];
        assert_string_equal(a->genes->texts[left->regulator], b->genes->texts[right->regulator]);
        assert_string_equal(a->genes->texts[left->target], b->genes->texts[right->target]);
        assert_int_equal(left->lag, right->lag);
        assert_true(left->sign == right->sign && left->directed == right->directed);
        assert_near(left->weight, right->weight, 0);
    }
}
