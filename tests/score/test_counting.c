#include "core/random.h"
#include "data/parent.h"
#include "support/fixtures.h"
#include "support/naive_score.h"

static const char *const SCORERS[] = {"ccit", "mit", "mit-split", "bic", "bdeu", "k2"};
static const char *const PATHS[] = {"scalar", "avx2", "avx512", "neon"};
enum { SCORER_COUNT = 6, PATH_COUNT = 4, MOST_GENES = 70, MAX_LAG = 2 };

static grn_score_worker *make_worker(const char *name, const grn_dataset *levels,
                                     const char *settings)
{
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    grn_score_table *table = nullptr;
    grn_score_worker *worker = nullptr;
    assert_ok(grn_scorer_builtin(name, options, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, levels, options, &table, &error));
    assert_ok(grn_score_worker_new(table, &worker, &error));
    grn_options_free(options);
    grn_scorer_free(scorer);
    grn_score_table_free(table);
    return worker;
}

static double score_of(grn_score_worker *worker, size_t target, const grn_parent *parents,
                       size_t count)
{
    double score = 0;
    assert_ok(grn_score_worker_score(worker, target, parents, count, &score, &error));
    return score;
}

static double worked_score(const char *name, grn_series_kind kind)
{
    static const double VALUES[4][12] = {
        {0, 0, 1, 2, 2, 1, 0, 0, 1, 2, 2, 1},
        {0, 1, 1, 2, 2, 2, 0, 0, 1, 2, 1, 1},
        {0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0},
        {2, 0, 1, 1, 2, 0, 0, 1, 2, 2, 0, 1},
    };
    grn_dataset *data = make_dataset(VALUES[0], 4, 12);
    assert_ok(grn_dataset_set_series_kind(data, 0, kind, &error));
    data = take_as_levels(data);
    grn_score_worker *worker = make_worker(name, data, "max-lag=1 alpha=0.9");
    const grn_parent parents[] = {grn_parent_make(0, 0), grn_parent_make(2, 1),
                                  grn_parent_make(3, 0)};
    const double score = score_of(worker, 1, parents, 3);
    grn_score_worker_free(worker);
    grn_dataset_free(data);
    return score;
}

static void gives_the_worked_values(void **state)
{
    assert_near(worked_score("ccit", GRN_SERIES_TIME_COURSE), -10.91017377, 1e-8);
    assert_near(worked_score("ccit", GRN_SERIES_PERIODIC), -7.84519519, 1e-8);
    assert_near(worked_score("mit", GRN_SERIES_TIME_COURSE), -32.29442667, 1e-8);
    assert_near(worked_score("bic", GRN_SERIES_TIME_COURSE), -44.54840927, 1e-8);
    assert_near(worked_score("bdeu", GRN_SERIES_TIME_COURSE), -13.96627995, 1e-8);
    assert_near(worked_score("k2", GRN_SERIES_TIME_COURSE), -11.96695214, 1e-8);
}

/* Skewed genes of mixed arity, in series of every kind and of unequal length, with a clamp. */
static grn_dataset *make_awkward_levels(size_t gene_count, size_t longest, size_t most_levels,
                                        grn_random *random)
{
    const size_t lengths[] = {2, longest, 5, 3, 4}, samples = longest + 14;
    double *values = calloc(gene_count * samples, sizeof *values);
    for (size_t gene = 0; gene < gene_count; gene++) {
        const size_t levels = gene % 3 ? most_levels : 1 + grn_random_below(random, most_levels);
        for (size_t i = 0; i < samples; i++)
            values[gene * samples + i] = floor(pow(grn_random_uniform(random), 2) * (double)levels);
    }
    grn_dataset *data = nullptr;
    assert_ok(grn_dataset_new(values, gene_count, samples, samples, 1, nullptr, &data, &error));
    assert_ok(grn_dataset_set_series(data, lengths, 5, &error));
    assert_ok(grn_dataset_set_series_kind(data, 2, GRN_SERIES_PERIODIC, &error));
    assert_ok(grn_dataset_set_series_kind(data, 3, GRN_SERIES_STEADY_STATES, &error));
    assert_ok(grn_dataset_clamp(data, 2, 1, &error));
    free(values);
    return take_as_levels(data);
}

static size_t draw_parents(grn_random *random, size_t gene_count, size_t target, size_t wanted,
                           grn_parent *parents)
{
    size_t count = 0;
    while (count < wanted) {
        const grn_parent parent = grn_parent_make(grn_random_below(random, gene_count),
                                                  grn_random_below(random, MAX_LAG + 1));
        if (parent != grn_parent_make(target, 0) && !grn_set_contains(parents, count, parent))
            count = grn_set_with(parents, count, parent, parents);
    }
    return count;
}

static void matches_a_naive_scorer(void **state)
{
    grn_random random = grn_random_stream(1, 0);
    for (size_t round = 0; round < 12; round++) {
        const size_t most_levels = round == 11 ? 30 : 2 + round % 4;
        grn_dataset *data = make_awkward_levels(20, 6 + 9 * round, most_levels, &random);
        for (size_t i = 0; i < SCORER_COUNT; i++) {
            grn_score_worker *worker = make_worker(SCORERS[i], data, "max-lag=2 alpha=0.8 ess=0.8");
            for (size_t trial = 0; trial < 8; trial++) {
                grn_parent parents[41];
                const size_t target = trial % 4;
                const size_t count =
                    draw_parents(&random, 20, target, trial < 7 ? trial : 41, parents);
                const double naive =
                    naive_score(SCORERS[i], 0.8, data, MAX_LAG, target, parents, count);
                assert_near(score_of(worker, target, parents, count), naive,
                            1e-9 + 1e-12 * fabs(naive));
            }
            grn_score_worker_free(worker);
        }
        grn_dataset_free(data);
    }
}

typedef struct batch {
    const grn_dataset *data;
    const char *scorer;
    size_t target, base_count, count;
    grn_parent base[5], candidates[MOST_GENES * (MAX_LAG + 1)];
    double scores[MOST_GENES * (MAX_LAG + 1)];
} batch;

/* Checks a batch against single scores on the current path, and a few against the naive scorer. */
static void run_batch(batch *of, bool against_naive)
{
    grn_score_worker *worker = make_worker(of->scorer, of->data, "max-lag=2 alpha=0.8 ess=0.8");
    double tolerance = 0;
    assert_ok(grn_score_worker_score_additions(worker, of->target, GRN_ALL_VARIANTS, of->base,
                                               of->base_count, of->candidates, of->count,
                                               of->scores, &tolerance, &error));
    assert_true(tolerance < 1);
    for (size_t i = 0; i < of->count; i++) {
        if (of->candidates[i] == grn_parent_make(of->target, 0) ||
            grn_set_contains(of->base, of->base_count, of->candidates[i]))
            continue;
        grn_parent set[6];
        const size_t size = grn_set_with(of->base, of->base_count, of->candidates[i], set);
        const double exact =
            against_naive && i % 50 == 7
                ? naive_score(of->scorer, 0.8, of->data, MAX_LAG, of->target, set, size)
                : score_of(worker, of->target, set, size);
        assert_near(of->scores[i], exact, tolerance + 1e-9 + 1e-12 * fabs(exact));
    }
    grn_score_worker_free(worker);
}

static void check_every_path(batch *of, bool against_naive)
{
    batch first = *of;
    size_t paths_run = 0;
    for (size_t path = 0; path < PATH_COUNT; path++) {
        setenv("GRN_SIMD", PATHS[path], 1);
        if (grn_simd_name() == nullptr)
            continue;
        run_batch(paths_run++ == 0 ? &first : of, against_naive);
        if (paths_run > 1)
            assert_memory_equal(first.scores, of->scores, of->count * sizeof(double));
    }
    unsetenv("GRN_SIMD");
}

static void batches_agree_on_every_path(void **state)
{
    static const size_t SHAPES[][2] = {{10, 3},  {60, 2}, {200, 3},  {1500, 3},
                                       {900, 2}, {90, 4}, {400, 17}, {80, 24}};
    print_message("widest path: %s\n", grn_simd_name());
    grn_random random = grn_random_stream(2, 0);
    for (size_t shape = 0; shape < sizeof SHAPES / sizeof *SHAPES; shape++) {
        grn_dataset *data =
            make_awkward_levels(MOST_GENES, SHAPES[shape][0], SHAPES[shape][1], &random);
        for (size_t trial = 0; trial < 2 * SCORER_COUNT; trial++) {
            batch of = {data, SCORERS[trial % SCORER_COUNT], .target = 1 + trial % 2};
            of.base_count =
                draw_parents(&random, MOST_GENES, of.target, (trial + shape) % 5, of.base);
            /* Whole blocks first, and then ones with gaps. */
            for (size_t lag = 0; lag <= MAX_LAG; lag++)
                for (size_t gene = 0; gene < MOST_GENES; gene++)
                    if (trial < SCORER_COUNT || grn_random_below(&random, 3) > 0)
                        of.candidates[of.count++] = grn_parent_make(gene, lag);
            check_every_path(&of, SHAPES[shape][0] <= 200);
        }
        grn_dataset_free(data);
    }
}

static void no_superset_beats_the_bound(void **state)
{
    grn_random random = grn_random_stream(3, 0);
    grn_dataset *data = take_as_levels(make_regulated_dataset(6, 2, 25, 2, MAX_LAG, 3));
    for (size_t trial = 0; trial < 40 * SCORER_COUNT; trial++) {
        grn_score_worker *worker = make_worker(SCORERS[trial % SCORER_COUNT], data, "max-lag=2");
        grn_parent set[8];
        const size_t target = grn_random_below(&random, 6);
        size_t count = draw_parents(&random, 6, target, grn_random_below(&random, 8), set);
        const double score = score_of(worker, target, set, count);
        for (size_t further = 1; count > 0; further++) {
            count = grn_set_without(set, count, set[grn_random_below(&random, count)], set);
            double bound = 0;
            assert_ok(grn_score_worker_bound(worker, target, set, count, further, &bound, &error));
            assert_true(isfinite(bound) && score <= bound);
        }
        grn_score_worker_free(worker);
    }
    grn_dataset_free(data);
}

static void signs_tell_activation_from_repression_and_xor(void **state)
{
    enum { A, B, AND_NOT, XOR, SAMPLES = 40 };
    double values[4][SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const int a = i % 2, b = i / 2 % 2;
        values[A][i] = a;
        values[B][i] = b;
        values[AND_NOT][i] = a && !b;
        values[XOR][i] = a != b;
    }
    grn_dataset *data = take_as_levels(make_dataset(values[0], 4, SAMPLES));
    grn_score_worker *worker = make_worker("ccit", data, "");
    const grn_parent parents[] = {grn_parent_make(A, 0), grn_parent_make(B, 0)};
    int32_t signs[2];
    assert_ok(grn_score_worker_signs(worker, AND_NOT, parents, 2, signs, &error));
    assert_true(signs[0] == 1 && signs[1] == -1);
    assert_ok(grn_score_worker_signs(worker, XOR, parents, 2, signs, &error));
    assert_true(signs[0] == 0 && signs[1] == 0);
    grn_score_worker_free(worker);
    grn_dataset_free(data);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_worked_values),
        cmocka_unit_test(matches_a_naive_scorer),
        cmocka_unit_test(batches_agree_on_every_path),
        cmocka_unit_test(no_superset_beats_the_bound),
        cmocka_unit_test(signs_tell_activation_from_repression_and_xor),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
