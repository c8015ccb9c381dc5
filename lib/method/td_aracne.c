/* TimeDelay-ARACNE. A gene may regulate those that first change no earlier than it does. At each
 * lag their information is cut off at what shuffled series reach, and pruned of triangles; each
 * pair keeps its best lag, and the result is pruned once more. */
#include "core/memory.h"
#include "core/random.h"
#include "data/alignment.h"
#include "data/gene_list.h"
#include "filter/filter.h"
#include "info/meter.h"
#include "lag/table.h"
#include "method/pipeline.h"

#include <grn/measure.h>
#include <math.h>

enum { NULL_ROUNDS = 10, MOST_NULL_GENES = 100 };

const grn_option grn_null_deviations_option = {
    .name = "null-deviations",
    .type = GRN_OPTION_REAL,
    .fallback = "1",
    .maximum = 100,
    .help = "how many standard deviations above shuffled series an arc's information must lie",
};

/* The stationary bootstrap, within each series: circular blocks with geometric lengths. */
static void resample(const grn_dataset *dataset, size_t gene, grn_random *random,
                     uint8_t *resampled)
{
    const uint8_t *levels = grn_dataset_levels(dataset, gene);
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t start = dataset->series_starts[series];
        const size_t length = grn_series_length(dataset, series);
        double end_chance = 1;
        for (size_t step = 0, from = 0; step < length; step++, from = (from + 1) % length) {
            if (grn_random_uniform(random) < end_chance) {
                from = grn_random_below(random, length);
                end_chance = 0.1 + 0.9 * grn_random_uniform(random);
            }
            resampled[start + step] = levels[start + from];
        }
    }
}

/* Up to MOST_NULL_GENES of those that vary, evenly spread. Returns how many. */
static size_t choose_null_genes(const grn_dataset *dataset, size_t *genes)
{
    size_t varying = 0, count = 0;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        varying += grn_dataset_level_count(dataset, gene) > 1;
    for (size_t gene = 0, seen = 0; gene < dataset->gene_count; gene++)
        if (grn_dataset_level_count(dataset, gene) > 1 &&
            seen++ * MOST_NULL_GENES >= count * varying)
            genes[count++] = gene;
    return count;
}

typedef struct moments {
    double count, sum, squares;
} moments;

static void add_pairs(const grn_matrix *matrix, moments *to)
{
    for (size_t target = 0; target < matrix->layout->gene_count; target++)
        for (size_t gene = 0; gene < matrix->layout->gene_count; gene++) {
            const double value = grn_matrix_column(matrix, target)[gene];
            if (gene != target && !isnan(value))
                *to = (moments){to->count + 1, to->sum + value, to->squares + value * value};
        }
}

static grn_status find_null_threshold(const grn_plan *plan, double *threshold, grn_error **error)
{
    size_t genes[MOST_NULL_GENES];
    const size_t count = choose_null_genes(plan->levels, genes);
    *threshold = 0;
    if (count < 2)
        return GRN_OK;
    grn_status status = GRN_OK;
    grn_options *options = nullptr;
    grn_dataset *shuffled = nullptr;
    grn_random random = grn_random_stream(grn_options_size(plan->options, &grn_seed_option), 0);
    moments null = {};
    GRN_TRY(grn_options_copy(plan->options, &options, error));
    grn_options_unset(options, grn_regulators_option.name);
    GRN_TRY(grn_options_set_integer(options, grn_lag_option.name, 1, error));
    GRN_TRY(grn_select_levels(plan->levels, genes, count, &shuffled, error));
    for (size_t round = 0; round < NULL_ROUNDS; round++) {
        for (size_t i = 0; i < count; i++)
            resample(plan->levels, genes[i], &random,
                     shuffled->levels + i * shuffled->sample_count);
        grn_matrix *matrix = nullptr;
        GRN_TRY(grn_measure_matrix(shuffled, nullptr, options, &matrix, error));
        add_pairs(matrix, &null);
        grn_matrix_free(matrix);
    }
    if (null.count > 1) {
        const double mean = null.sum / null.count;
        const double variance = fmax(null.squares - mean * null.sum, 0) / (null.count - 1);
        *threshold = mean + grn_options_real(options, &grn_null_deviations_option) * sqrt(variance);
    }
cleanup:
    grn_dataset_free(shuffled);
    grn_options_free(options);
    return status;
}

/* A pair that outlasts the pruning at one lag. So few do that a list saves a matrix. */
typedef struct survivor {
    size_t index; /* among a matrix's values */
    double value;
    int32_t lag;
} survivor;

typedef struct delay_search {
    const grn_plan *plan;
    grn_options *options; /* the plan's, without limits on lags */
    grn_lag_table *order; /* gives a lag where the regulator changes first */
    grn_lag_reader reader;
    double threshold;
    survivor *survivors;
    size_t survivor_count, survivor_capacity;
    grn_job job;
} delay_search;

static grn_status cut_off(delay_search *search, grn_matrix *matrix, grn_error **error)
{
    const grn_matrix_layout *layout = matrix->layout;
    for (size_t target = 0; target < layout->gene_count; target++) {
        GRN_CHECK(grn_job_poll(&search->job, 0, error));
        GRN_CHECK(grn_lag_reader_read(&search->reader, target, error));
        const bool is_too_long = layout->lag > search->order->max_lags[target];
        double *values = grn_matrix_column(matrix, target);
        for (size_t rank = 0; rank < layout->regulator_count; rank++) {
            const bool is_cut = is_too_long | (search->reader.column[rank] == GRN_LAG_NONE) |
                                (values[rank] < search->threshold - GRN_MEASURE_NOISE);
            values[rank] *= !is_cut;
        }
    }
    return GRN_OK;
}

/* Free the matrix even on failure. */
static grn_status try_lag(delay_search *search, size_t lag, grn_matrix **matrix, grn_error **error)
{
    GRN_CHECK(grn_options_set_integer(search->options, grn_lag_option.name, (int64_t)lag, error));
    GRN_CHECK(grn_pipeline_measure(search->plan, nullptr, search->options, matrix, error));
    GRN_CHECK(cut_off(search, *matrix, error));
    return grn_pipeline_apply(search->plan, grn_step_dpi, matrix, error);
}

static grn_status list_survivors(delay_search *search, size_t lag, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_matrix *matrix = nullptr;
    GRN_TRY(try_lag(search, lag, &matrix, error));
    const size_t count = matrix->layout->regulator_count;
    for (size_t target = 0; target < matrix->layout->gene_count; target++) {
        GRN_TRY(grn_job_poll(&search->job, 0, error));
        GRN_TRY(GRN_RESERVE(search->survivors, search->survivor_capacity,
                            search->survivor_count + count, error));
        for (size_t i = target * count; i < (target + 1) * count; i++)
            if (matrix->values[i] > 0)
                search->survivors[search->survivor_count++] =
                    (survivor){i, matrix->values[i], (int32_t)lag};
    }
cleanup:
    grn_matrix_free(matrix);
    return status;
}

/* Gives each pair of the shortest lag's matrix its best lag. */
static grn_status merge_survivors(delay_search *search, size_t max_lag, grn_matrix *best,
                                  grn_error **error)
{
    const grn_matrix_layout *layout = best->layout;
    const int16_t shortest = (int16_t)layout->lag;
    GRN_CHECK(grn_matrix_add_lags(best, (int32_t)max_lag, error));
    for (size_t i = 0; i < layout->gene_count * layout->regulator_count; i++)
        layout->lags[i] = shortest;
    for (size_t i = 0; i < search->survivor_count; i++) {
        const survivor *pair = &search->survivors[i];
        if (pair->value > best->values[pair->index] + GRN_MEASURE_NOISE) {
            best->values[pair->index] = pair->value;
            layout->lags[pair->index] = (int16_t)pair->lag;
        }
    }
    return GRN_OK;
}

static grn_status choose_threshold(delay_search *search, grn_notes *notes, grn_error **error)
{
    const grn_plan *plan = search->plan;
    if (grn_ranks_all_pairs(plan->options))
        return GRN_OK;
    search->threshold = grn_options_real(plan->options, &grn_mi_threshold_option);
    if (!isnan(search->threshold))
        return GRN_OK;
    GRN_CHECK(find_null_threshold(plan, &search->threshold, error));
    return grn_notes_format(
        notes, error, "pairs need %.10g bits to stand out from shuffled series (mi-threshold)",
        search->threshold);
}

grn_status grn_td_aracne_run(const grn_plan *plan, grn_matrix **matrix, grn_error **error)
{
    grn_status status = GRN_OK;
    delay_search search = {.plan = plan};
    grn_notes notes = {};
    grn_matrix *best = nullptr;
    const size_t min_lag = grn_max(grn_options_size(plan->options, &grn_min_lag_option), 1);
    size_t max_lag = 0;
    grn_job_init(&search.job, plan->options, "comparing lags");
    GRN_TRY(grn_dataset_fit_max_lag(plan->levels, plan->options, &max_lag, &notes, error));
    if (min_lag > max_lag)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_OPTION,
                         "method 'td-aracne' needs a max-lag of at least %zu, and a series longer "
                         "than that",
                         min_lag));
    GRN_TRY(grn_options_copy(plan->options, &search.options, error));
    grn_options_unset(search.options, grn_min_lag_option.name);
    grn_options_unset(search.options, grn_max_lag_option.name);
    GRN_TRY(grn_pipeline_lags(plan, search.options, &search.order, error));
    GRN_TRY(grn_notes_append(&notes, &search.order->notes, error));
    search.reader.table = search.order;
    GRN_TRY(choose_threshold(&search, &notes, error));
    for (size_t lag = min_lag + 1; lag <= max_lag; lag++)
        GRN_TRY(list_survivors(&search, lag, error));
    GRN_TRY(try_lag(&search, min_lag, &best, error));
    grn_lag_table_free(search.order);
    search.order = nullptr;
    GRN_TRY(merge_survivors(&search, max_lag, best, error));
    best->threshold = search.threshold;
    GRN_TRY(grn_notes_append(&best->notes, &notes, error));
    status = grn_pipeline_apply(plan, grn_step_dpi, &best, error);
cleanup:
    grn_notes_clear(&notes);
    grn_options_free(search.options);
    grn_lag_table_free(search.order);
    grn_lag_reader_clear(&search.reader);
    grn_free(search.survivors);
    *matrix = grn_keep_if_ok(best, status);
    return status;
}
