#include "support/fixtures.h"

#include "core/random.h"
#include "data/parent.h"

enum { GENES = 35, LAGS = 3, CANDIDATES = GENES * LAGS };

typedef struct trial {
    grn_score_worker *worker;
    size_t target, base_count, count;
    grn_parent base[4], candidates[CANDIDATES];
    double bonuses[CANDIDATES];
    double best[CANDIDATES]; /* of each candidate's pairs, by exact scores */
} trial;

/* Every fifth gene loses its top level if `is_mixed`. */
static grn_score_worker *make_worker(const char *scorer, size_t length, bool is_mixed,
                                     uint64_t seed)
{
    grn_dataset *drawn = make_regulated_dataset(GENES, 2, length, 3, LAGS - 1, seed);
    double *values = calloc(GENES * 2 * length, sizeof *values);
    for (size_t i = 0; i < GENES * 2 * length; i++)
        values[i] = fmin(grn_dataset_values(drawn, 0)[i], is_mixed && i / length % 10 < 2 ? 1 : 2);
    grn_dataset *dataset = nullptr;
    assert_ok(grn_dataset_new(values, GENES, 2 * length, 2 * length, 1, nullptr, &dataset, &error));
    assert_ok(grn_dataset_set_series(dataset, (size_t[]){length, length}, 2, &error));

    grn_options *options = make_options("method=ccit discretize=none max-lag=2");
    assert_ok(grn_options_set_text(options, "score", scorer, &error));
    grn_score_table *table = nullptr;
    grn_score_worker *worker = nullptr;
    assert_ok(grn_infer_score_table(dataset, options, &table, &error));
    assert_ok(grn_score_worker_new(table, &worker, &error));
    grn_score_table_free(table);
    grn_options_free(options);
    grn_dataset_free(dataset);
    grn_dataset_free(drawn);
    free(values);
    return worker;
}

static void draw_trial(trial *drawn, grn_random *random)
{
    drawn->target = grn_random_below(random, GENES);
    drawn->base_count = grn_random_below(random, 3);
    for (size_t i = 0; i < drawn->base_count; i++)
        drawn->base[i] = grn_parent_at(10 * i + grn_random_below(random, 10), 1);
    drawn->count = 10 + grn_random_below(random, CANDIDATES - 9);
    const size_t skipped = grn_random_bits(random) & 1 ? 0 : CANDIDATES - drawn->count;
    for (size_t i = 0; i < drawn->count; i++) {
        const grn_parent candidate = grn_parent_at((i + skipped) % GENES, (i + skipped) / GENES);
        const bool counts = grn_source_of(candidate) != drawn->target &&
                            !grn_set_contains(drawn->base, drawn->base_count, candidate);
        drawn->candidates[i] = candidate;
        drawn->bonuses[i] = !counts ? -INFINITY : i % 7 == 0 ? 4 * grn_random_normal(random) : 0;
    }
}

static void score_pairs(trial *at)
{
    for (size_t i = 0; i < at->count; i++) {
        at->best[i] = -INFINITY;
        for (size_t j = 0; j < i; j++) {
            double score = -INFINITY;
            grn_parent set[4];
            grn_set_with(at->base, at->base_count, at->candidates[i], set);
            grn_set_with(set, at->base_count + 1, at->candidates[j], set);
            if (at->bonuses[i] + at->bonuses[j] > -INFINITY)
                assert_ok(grn_score_worker_score(at->worker, at->target, set, at->base_count + 2,
                                                 &score, &error));
            at->best[i] = fmax(at->best[i], score + at->bonuses[i] + at->bonuses[j]);
        }
    }
}

/* Returns the share that is ruled out. */
static double screen(const trial *at, double hopeless)
{
    uint8_t in_play[CANDIDATES];
    assert_ok(grn_score_worker_screen_pairs(at->worker, at->target, at->base, at->base_count,
                                            at->candidates, at->bonuses, at->count, hopeless,
                                            in_play, &error));
    size_t out = 0;
    for (size_t i = 0; i < at->count; i++) {
        assert_true(in_play[i] || at->best[i] <= hopeless);
        out += !in_play[i];
    }
    return (double)out / (double)at->count;
}

static void check_scorer(const char *scorer, size_t length, bool is_mixed, grn_random *random)
{
    trial at = {make_worker(scorer, length, is_mixed, grn_random_bits(random))};
    for (size_t round = 0; round < 3; round++) {
        draw_trial(&at, random);
        score_pairs(&at);
        double top = -INFINITY;
        for (size_t i = 0; i < at.count; i++) {
            screen(&at, at.best[i] - 1e-6);
            top = fmax(top, at.best[i]);
        }
        const bool screens = strcmp(scorer, "mit") == 0 || strcmp(scorer, "k2") == 0;
        if (screens && length < 60)
            assert_true(screen(&at, top + 30) > 0.9);
    }
    grn_score_worker_free(at.worker);
}

static void rules_out_the_hopeless_pairs_and_no_other_on_every_path(void **state)
{
    static const char *const PATHS[] = {"scalar", "neon", "avx2", "avx512"};
    static const size_t LENGTHS[] = {6, 30, 120, 900};
    grn_random random = grn_random_stream(1, 0);
    for (size_t path = 0; path < 4; path++) {
        setenv("GRN_SIMD", PATHS[path], 1);
        for (size_t i = 0; grn_simd_name() != nullptr && i < grn_catalog_size(); i++) {
            const grn_component *component = grn_catalog_component(i);
            if (strcmp(grn_component_kind(component), "scorer") != 0)
                continue;
            grn_scorer *scorer = nullptr;
            assert_ok(grn_scorer_builtin(grn_component_name(component), nullptr, &scorer, &error));
            for (size_t j = 0; j < 4 && grn_scorer_flags(scorer) & GRN_NEEDS_LEVELS; j++)
                check_scorer(grn_component_name(component), LENGTHS[j], (i + j + path / 2) % 2,
                             &random);
            grn_scorer_free(scorer);
        }
    }
    unsetenv("GRN_SIMD");
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_out_the_hopeless_pairs_and_no_other_on_every_path),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
