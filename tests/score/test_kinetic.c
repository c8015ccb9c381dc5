/* The kinetic score against a dense statement of its model, and its batches against the score. */
#include "core/random.h"
#include "score/kinetic/model.h"
#include "score/table.h"
#include "support/methods.h"

enum { GENES = 9, SERIES = 3, LENGTH = 12, SAMPLES = SERIES * LENGTH, MOST_VARIANTS = 64 };

typedef struct bound {
    grn_score_table *table;
    grn_score_worker *worker;
} bound;

/* Frees the dataset. */
static bound bind_dataset(grn_dataset *data, const char *settings)
{
    bound made = {};
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    assert_ok(grn_scorer_builtin("kinetic", options, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, data, options, &made.table, &error));
    assert_ok(grn_score_worker_new(made.table, &made.worker, &error));
    grn_scorer_free(scorer);
    grn_options_free(options);
    grn_dataset_free(data);
    return made;
}

static void unbind(bound *made)
{
    grn_score_worker_free(made->worker);
    grn_score_table_free(made->table);
}

/* Uneven times, offsets per series, one series of another kind, and a clamp. */
static grn_dataset *make_awkward_dataset(grn_series_kind last_kind, double shared_curve)
{
    grn_dataset *data = make_noisy_dataset(GENES, SERIES, LENGTH, 7);
    double times[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t step = i % LENGTH, series = i / LENGTH;
        times[i] = 2 * (double)step + (step > 7 ? 3 : step % 3 == 1 ? 0.5 : 0);
        for (size_t gene = 0; gene < GENES; gene++)
            grn_gene_values(data, gene)[i] += 4 * sin((double)(gene * 7 + series * 2)) +
                                              sin(0.7 * (double)(i * gene)) * (double)(step > 0) +
                                              shared_curve * sin(0.5 * (double)step + (double)gene);
    }
    assert_ok(grn_dataset_set_series_kind(data, SERIES - 1, last_kind, &error));
    assert_ok(grn_dataset_set_times(data, times, &error));
    assert_ok(grn_dataset_clamp(data, 0, 4, &error));
    return data;
}

/* A Gaussian vector with its whole covariance, over the rows that count. */
typedef struct dense {
    size_t count, rows[SAMPLES];
    double covariance[SAMPLES][SAMPLES], response[SAMPLES], kept[SAMPLES];
} dense;

static void start_dense(dense *model, const grn_course *course, size_t target, double a, double r)
{
    *model = (dense){0};
    const double *y = grn_course_values(course, target);
    for (const grn_run *run = course->runs; run < course->runs + course->run_count; run++) {
        if (grn_dataset_is_clamped(course->dataset, run->series, target))
            continue;
        for (size_t row = run->rows.first; row < run->rows.end; row++) {
            const size_t i = model->count++;
            const double kept = pow(a, course->rows[row].gap);
            model->rows[i] = row;
            model->kept[i] = kept;
            model->response[i] = y[course->rows[row].now] - kept * y[course->rows[row].before];
            model->covariance[i][i] =
                (1 - r) * (1 - kept * kept) / (1 - a * a) + r * (1 + kept * kept);
            if (row > run->rows.first)
                model->covariance[i][i - 1] = -r * kept;
        }
    }
}

/* Adds a coefficient on `values`, which reach a row as `scale` times the share that turns over. */
static void add_effect(dense *model, const double *values, double scale)
{
    for (size_t i = 0; i < model->count; i++)
        for (size_t j = 0; j <= i; j++)
            model->covariance[i][j] += scale * scale * values[model->rows[i]] *
                                       values[model->rows[j]] * (1 - model->kept[i]) *
                                       (1 - model->kept[j]);
}

static double dense_evidence(dense *model)
{
    double (*c)[SAMPLES] = model->covariance, *y = model->response;
    double log_volume = 0, squares = 0.001 * (double)model->count;
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = 0; j <= i; j++) {
            for (size_t k = 0; k < j; k++)
                c[i][j] -= c[i][k] * c[j][k];
            c[i][j] = j < i ? c[i][j] / c[j][j] : sqrt(c[i][i]);
            y[i] = j < i ? y[i] - c[i][j] * y[j] : y[i] / c[i][i];
        }
        log_volume += log(c[i][i]);
        squares += y[i] * y[i];
    }
    return -log_volume - 0.5 * (double)(model->count - 1) * log(squares);
}

static double dense_score(const grn_kinetic_model *model, size_t target, size_t variant,
                          const grn_parent *parents, size_t count)
{
    const grn_noise *noise = &model->noises[variant / GRN_LANES];
    const grn_terms *terms = &model->terms[variant / GRN_LANES / GRN_KINETIC_RATES];
    dense whole;
    start_dense(&whole, &model->course, target, noise->retention,
                noise->measured[variant % GRN_LANES]);
    for (const grn_term *term = terms->terms; term < terms->terms + terms->count; term++) {
        double values[SAMPLES] = {};
        memcpy(values + term->rows.first, terms->pool + term->start,
               grn_span_length(term->rows) * sizeof *values);
        add_effect(&whole, values, term->kind == GRN_TERM_LEVEL ? 1 : 1 / (1 - noise->retention));
    }
    for (size_t column = 0; column < 2 * count; column++) {
        const size_t place = grn_kinetic_place(model, parents[column / 2]);
        double values[SAMPLES];
        for (size_t row = 0; row < model->course.row_count; row++)
            values[row] = grn_kinetic_block(model, place / 4)[row][place % 4 + column % 2 * 4];
        add_effect(&whole, values, 2 / sqrt(model->ridges[target]));
    }
    double bonus = 0;
    for (size_t i = 0; i < count && grn_source_of(parents[i]) < GENES; i++)
        bonus += (float)(grn_replicate_odds(&model->course, grn_source_of(parents[i]), target) /
                         model->temper);
    return dense_evidence(&whole) + bonus;
}

static const grn_series_kind KINDS[] = {GRN_SERIES_TIME_COURSE, GRN_SERIES_PERIODIC,
                                        GRN_SERIES_STEADY_STATES};

static void test_scores_match_the_dense_model(void **state)
{
    bool saw_batches = false, saw_curve = false;
    for (size_t trial = 0; trial < 6; trial++) {
        bound made = bind_dataset(make_awkward_dataset(KINDS[trial % 3], trial < 3 ? 0 : 12),
                                  "stimulus-length=7 max-lag=5");
        const grn_kinetic_model *model = made.table->model;
        saw_batches |= model->design.batch_variance > 0;
        saw_curve |= model->design.curve_variance > 0;
        const grn_parent parents[] = {grn_parent_at(0, 5), grn_parent_at(2, 0), grn_parent_at(7, 1),
                                      grn_parent_at(GENES, 0)};
        for (size_t target = 3; target < 6; target++)
            for (size_t count = 0; count <= 4; count += 2) {
                double scores[MOST_VARIANTS], sum = 0, total = 0;
                assert_ok(grn_score_worker_score_variants(made.worker, target, parents, count,
                                                          scores, &error));
                for (size_t variant = 0; variant < made.table->variant_count; variant++) {
                    assert_near(scores[variant],
                                dense_score(model, target, variant, parents, count), 1e-7);
                    sum += exp(model->temper * scores[variant]) / (double)made.table->variant_count;
                }
                assert_ok(
                    grn_score_worker_score(made.worker, target, parents, count, &total, &error));
                assert_near(total, log(sum) / model->temper, 1e-9);
            }
        unbind(&made);
    }
    assert_true(saw_batches && saw_curve);
}

static void check_batch(const bound *made, size_t target, int32_t variant, const grn_parent *base,
                        size_t count)
{
    grn_parent candidates[GENES * 6 + SERIES], grown[32];
    double scores[GENES * 6 + SERIES], exact[MOST_VARIANTS], tolerance = 0;
    size_t listed = 0;
    for (size_t lag = 0; lag < 6; lag++)
        for (size_t source = 0; source < GENES + (lag == 0 ? made->table->input_count : 0);
             source++)
            candidates[listed++] = grn_parent_at(source, lag);
    assert_ok(grn_score_worker_score_additions(made->worker, target, variant, base, count,
                                               candidates, listed, scores, &tolerance, &error));
    assert_true(tolerance < 1);
    for (size_t i = 0; i < listed; i++) {
        if (candidates[i] == grn_parent_at(target, 0) ||
            grn_set_contains(base, count, candidates[i]))
            continue;
        grn_set_with(base, count, candidates[i], grown);
        if (variant == GRN_ALL_VARIANTS)
            assert_ok(
                grn_score_worker_score(made->worker, target, grown, count + 1, exact, &error));
        else
            assert_ok(grn_score_worker_score_variants(made->worker, target, grown, count + 1, exact,
                                                      &error));
        assert_near(scores[i], exact[variant > 0 ? variant : 0], tolerance);
    }
}

/* The sets wander, so that the cache of products fills, starts over and grows. */
static void test_batches_keep_their_tolerance(void **state)
{
    bound made =
        bind_dataset(make_awkward_dataset(GRN_SERIES_PERIODIC, 0), "stimulus-length=7 max-lag=5");
    grn_random random = {3};
    for (size_t trial = 0; trial < 60; trial++) {
        const size_t target = 3 + trial / 20;
        grn_parent base[31];
        size_t count = 0;
        for (size_t i = 0; i < trial % 20; i++) {
            const size_t source = grn_random_below(&random, GENES + made.table->input_count);
            const grn_parent parent =
                grn_parent_at(source, source < GENES ? grn_random_below(&random, 6) : 0);
            if (source != target && !grn_set_contains(base, count, parent))
                count = grn_set_with(base, count, parent, base);
        }
        check_batch(&made, target, trial % 10 == 9 ? GRN_ALL_VARIANTS : (int32_t)(trial / 10 * 5),
                    base, count);
    }
    unbind(&made);
}

enum { LONG = 200 };

/* B follows A, C opposes it, D follows its size, E is a copy of it, and F is noise. */
static grn_dataset *make_shaped_dataset()
{
    double values[6][LONG];
    grn_random random = {11};
    for (size_t t = 0; t < LONG; t++) {
        for (size_t gene = 0; gene < 6; gene++)
            values[gene][t] = grn_random_normal(&random) * (gene % 5 == 0 ? 1 : 0.2);
        const double before = t > 0 ? values[0][t - 1] : 0;
        values[1][t] += before;
        values[2][t] -= before;
        values[3][t] += fabs(before);
        values[4][t] = 3 * values[0][t] + 0.1 * values[4][t];
    }
    return make_dataset(&values[0][0], 6, LONG);
}

static void test_signs_follow_the_shape_of_an_effect(void **state)
{
    bound made = bind_dataset(make_shaped_dataset(), "");
    const int32_t expected[] = {1, -1, 0};
    for (size_t target = 1; target <= 3; target++) {
        int32_t sign = 9;
        assert_ok(grn_score_worker_signs(made.worker, target, &(grn_parent){1}, 1, &sign, &error));
        assert_int_equal(sign, expected[target - 1]);
    }
    unbind(&made);
}

static void test_twins_may_not_regulate_each_other(void **state)
{
    bound made = bind_dataset(make_shaped_dataset(), "");
    double score = 0;
    assert_ok(grn_score_worker_score(made.worker, 4, &(grn_parent){0}, 1, &score, &error));
    assert_true(score == -INFINITY);
    assert_true(has_note(grn_score_table_notes(made.table), "apart as regulators: A = E"));
    unbind(&made);
}

static void test_a_measured_input_explains_without_an_arc(void **state)
{
    grn_dataset *data = make_shaped_dataset();
    grn_options *options = make_options("");
    grn_network *network = nullptr;
    assert_ok(
        grn_options_set_names(options, "regulators", (const char *[]){"B", "C", "D"}, 3, &error));
    assert_ok(grn_infer(data, options, &network, &error));
    assert_true(grn_network_arc_count(network) > 0); /* siblings stand in for their cause */
    grn_network_free(network);

    assert_ok(grn_options_set_names(options, "measured-inputs", (const char *[]){"A"}, 1, &error));
    assert_ok(
        grn_options_set_names(options, "targets", (const char *[]){"A", "B", "C"}, 3, &error));
    assert_ok(grn_infer(data, options, &network, &error));
    assert_int_equal(grn_network_arc_count(network), 0);
    grn_network_free(network);
    grn_options_free(options);
    grn_dataset_free(data);
}

static double gaussian_score(const grn_dataset *data, const char *settings,
                             const grn_parent *parents, size_t count)
{
    grn_options *options = make_options(settings);
    grn_scorer *scorer = nullptr;
    bound made = {};
    double score = 0, batch = 0, tolerance = 0;
    assert_ok(grn_scorer_builtin("gaussian", options, &scorer, &error));
    assert_ok(grn_score_table_new(scorer, data, options, &made.table, &error));
    assert_ok(grn_score_worker_new(made.table, &made.worker, &error));
    assert_ok(grn_score_worker_score(made.worker, 0, parents, count, &score, &error));
    assert_ok(grn_score_worker_score_additions(made.worker, 0, GRN_ALL_VARIANTS, parents + 1,
                                               count - 1, parents, 1, &batch, &tolerance, &error));
    assert_near(batch, score, tolerance + 1e-12);
    unbind(&made);
    grn_scorer_free(scorer);
    grn_options_free(options);
    return score;
}

/* The values are from NumPy's least squares. D is twice B, and so adds only its penalty. */
static void test_gaussian_is_the_bic_of_a_regression(void **state)
{
    const double values[4][8] = {{1, 3, 2, 5, 4, 7, 5, 9},
                                 {0, 1, 1, 3, 2, 4, 4, 5},
                                 {2, 1, 3, 1, 4, 2, 6, 3},
                                 {0, 2, 2, 6, 4, 8, 8, 10}};
    grn_dataset *data = make_dataset(&values[0][0], 4, 8);
    const grn_parent parents[] = {grn_parent_at(1, 0), grn_parent_at(2, 1), grn_parent_at(3, 0)};
    assert_near(gaussian_score(data, "max-lag=0", parents, 1), -12.00424216441, 1e-9);
    assert_near(gaussian_score(data, "max-lag=1", parents, 2), -7.56457711698, 1e-9);
    assert_near(gaussian_score(data, "max-lag=1", parents, 3), -7.56457711698 - 0.5 * log(7), 1e-9);
    grn_dataset_free(data);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_scores_match_the_dense_model),
        cmocka_unit_test(test_batches_keep_their_tolerance),
        cmocka_unit_test(test_signs_follow_the_shape_of_an_effect),
        cmocka_unit_test(test_twins_may_not_regulate_each_other),
        cmocka_unit_test(test_a_measured_input_explains_without_an_arc),
        cmocka_unit_test(test_gaussian_is_the_bic_of_a_regression),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
