/* The one place that calls a lag estimator. */
#include "lag/table.h"

#include "core/job.h"
#include "core/memory.h"
#include "data/alignment.h"

const grn_option grn_min_overlap_option = {
    .name = "min-overlap",
    .type = GRN_OPTION_INTEGER,
    .fallback = "3",
    .minimum = 1,
    .maximum = GRN_MAX_SAMPLES,
    .help = "fewest samples that an estimated lag must leave",
};

static const grn_option CACHE_SIZE = {
    .name = "lag-cache-size",
    .type = GRN_OPTION_REAL,
    .fallback = "128",
    .maximum = 1e6,
    .help = "most memory for estimated lags, in MiB",
};

const grn_component grn_lag_table_call = {
    .kind = "call",
    .name = "lags",
    .help = "binding a lag estimator to a dataset",
    .options = GRN_OPTIONS(&grn_min_overlap_option, &CACHE_SIZE),
};

static void clear_table(void *self)
{
    grn_lag_table *table = self;
    if (table->is_bound && table->estimator->vtable.unbind != nullptr)
        table->estimator->vtable.unbind(table->model);
    grn_release(table->estimator);
    grn_release(table->dataset);
    grn_free(table->max_lags);
    grn_gene_choice_clear(&table->regulators);
    grn_free(table->is_constant);
    grn_free(table->kept);
    grn_notes_clear(&table->notes);
}

static int16_t admit(const grn_lag_table *table, size_t rank, size_t target, int32_t lag)
{
    const bool fits = (lag >= table->min_lag) & (lag <= table->max_lags[target]);
    return (fits & !table->is_constant[rank]) ? (int16_t)lag : GRN_LAG_NONE;
}

static grn_status estimate_pair(const grn_lag_table *table, size_t regulator, size_t target,
                                int32_t *lag, grn_error **error)
{
    *lag = GRN_LAG_NONE;
    return grn_callback_status(table->estimator->vtable.estimate(table->model, table->dataset,
                                                                 regulator, target, lag, error),
                               "the lag estimator", error);
}

static grn_status estimate_column(grn_lag_reader *reader, size_t target, int16_t *restrict column,
                                  grn_error **error)
{
    const grn_lag_table *table = reader->table;
    const grn_lag_estimator_vtable *vtable = &table->estimator->vtable;
    const size_t *genes = table->regulators.genes, count = table->regulators.count;
    if (reader->estimates == nullptr)
        GRN_CHECK(GRN_ALLOCATE(reader->estimates, table->dataset->gene_count, error));
    int32_t *lags = reader->estimates;
    if (vtable->estimate_all != nullptr)
        GRN_CHECK(grn_callback_status(
            vtable->estimate_all(table->model, table->dataset, target, lags, error),
            "the lag estimator", error));
    for (size_t rank = 0; vtable->estimate_all == nullptr && rank < count; rank++)
        GRN_CHECK(estimate_pair(table, genes[rank], target, &lags[genes[rank]], error));
    /* Closing the gaps first lets the next loop run on vectors. */
    for (size_t rank = 0; count < table->dataset->gene_count && rank < count; rank++)
        lags[rank] = lags[genes[rank]];
    for (size_t rank = 0; rank < count; rank++)
        column[rank] = admit(table, rank, target, lags[rank]);
    return GRN_OK;
}

/* Into the table if it keeps its lags. */
static grn_status estimate_target(grn_lag_reader *reader, size_t target, grn_error **error)
{
    const grn_lag_table *table = reader->table;
    if (table->kept == nullptr && reader->room == nullptr)
        GRN_CHECK(GRN_ALLOCATE(reader->room, table->regulators.count, error));
    int16_t *column =
        table->kept != nullptr ? table->kept + target * table->regulators.count : reader->room;
    reader->column = column;
    return estimate_column(reader, target, column, error);
}

grn_status grn_lag_reader_read(grn_lag_reader *reader, size_t target, grn_error **error)
{
    const grn_lag_table *table = reader->table;
    if (table->kept == nullptr)
        return estimate_target(reader, target, error);
    reader->column = table->kept + target * table->regulators.count;
    return GRN_OK;
}

void grn_lag_reader_clear(grn_lag_reader *reader)
{
    grn_free(reader->estimates);
    grn_free(reader->room);
}

/* By bisection, as longer lags never leave more samples. */
static int32_t longest_with_overlap(const grn_dataset *dataset, size_t target, size_t max_lag,
                                    size_t min_overlap)
{
    size_t fitting = 0, too_long = max_lag + 1;
    while (fitting < too_long) {
        const size_t lag = (fitting + too_long) / 2;
        if (grn_dataset_align(dataset, target, lag, 0, nullptr) >= min_overlap)
            fitting = lag + 1;
        else
            too_long = lag;
    }
    return (int32_t)fitting - 1;
}

static grn_status set_limits(grn_lag_table *table, const grn_options *options, grn_error **error)
{
    const grn_dataset *dataset = table->dataset;
    size_t max_lag = grn_min(GRN_MAX_LAG, grn_dataset_longest_lag(dataset));
    if (grn_options_is_set(options, grn_max_lag_option.name))
        GRN_CHECK(grn_dataset_fit_max_lag(dataset, options, &max_lag, &table->notes, error));
    const size_t min_overlap = grn_options_size(options, &grn_min_overlap_option);
    table->min_lag = (int32_t)grn_options_size(options, &grn_min_lag_option);
    if ((size_t)table->min_lag > max_lag)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "min-lag %d is above max-lag %zu", table->min_lag,
                        max_lag);
    GRN_CHECK(GRN_ALLOCATE(table->max_lags, dataset->gene_count, error));
    grn_gene_choice *regulators = &table->regulators;
    GRN_CHECK(grn_gene_choice_init(regulators, dataset, options, &grn_regulators_option, error));
    GRN_CHECK(GRN_ALLOCATE(table->is_constant, regulators->count, error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const bool is_constant = grn_gene_is_constant(dataset, gene);
        if (regulators->is_chosen[gene])
            table->is_constant[regulators->ranks[gene]] = is_constant;
        table->max_lags[gene] =
            is_constant ? GRN_LAG_NONE : longest_with_overlap(dataset, gene, max_lag, min_overlap);
    }
    return GRN_OK;
}

typedef struct lag_survey {
    grn_lag_reader *readers; /* per worker */
    int32_t *longest;        /* per target */
    atomic_size_t absent;    /* pairs of distinct genes without a lag */
} lag_survey;

static grn_status survey_target(void *context, size_t target, size_t worker, grn_error **error)
{
    lag_survey *survey = context;
    grn_lag_reader *reader = &survey->readers[worker];
    const grn_gene_choice *regulators = &reader->table->regulators;
    GRN_CHECK(estimate_target(reader, target, error));
    const int16_t *lags = reader->column;
    int16_t longest = 0;
    uint32_t absent = 0;
    for (size_t rank = 0; rank < regulators->count; rank++) {
        longest = (int16_t)(lags[rank] > longest ? lags[rank] : longest);
        absent += lags[rank] < 0;
    }
    survey->longest[target] = longest;
    survey->absent +=
        absent - (regulators->is_chosen[target] && lags[regulators->ranks[target]] < 0);
    return GRN_OK;
}

/* Asks for every lag once, so that a failure shows here and not in the middle of a search. */
static grn_status survey_lags(grn_lag_table *table, const grn_options *options, grn_error **error)
{
    const size_t gene_count = table->dataset->gene_count;
    const size_t pair_count = gene_count * table->regulators.count;
    const bool is_thread_safe = table->estimator->vtable.flags & GRN_THREAD_SAFE;
    const double mebibytes = (double)(pair_count * sizeof *table->kept) * 0x1p-20;
    grn_status status = GRN_OK;
    lag_survey survey = {};
    grn_job job;
    grn_job_init(&job, options, "estimating lags");
    if (!is_thread_safe)
        job.threads = 1;
    if (!is_thread_safe || mebibytes <= grn_options_real(options, &CACHE_SIZE))
        GRN_TRY(GRN_ALLOCATE(table->kept, pair_count, error));
    GRN_TRY(GRN_ALLOCATE(survey.readers, job.threads, error));
    for (size_t worker = 0; worker < job.threads; worker++)
        survey.readers[worker].table = table;
    GRN_TRY(GRN_ALLOCATE(survey.longest, gene_count, error));
    GRN_TRY(grn_parallel_for(&job, gene_count, survey_target, &survey, error));
    for (size_t target = 0; target < gene_count; target++)
        table->longest = grn_max(table->longest, (size_t)survey.longest[target]);
    if (survey.absent > 0)
        status = grn_notes_format(&table->notes, error,
                                  "%zu of %zu pairs have no lag, or one that is out of range or "
                                  "leaves fewer than %zu samples",
                                  (size_t)survey.absent, pair_count - table->regulators.count,
                                  grn_options_size(options, &grn_min_overlap_option));
cleanup:
    for (size_t worker = 0; survey.readers != nullptr && worker < job.threads; worker++)
        grn_lag_reader_clear(&survey.readers[worker]);
    grn_free(survey.readers);
    grn_free(survey.longest);
    return status;
}

grn_status grn_lag_table_new(const grn_lag_estimator *estimator, const grn_dataset *dataset,
                             const grn_options *options, grn_lag_table **table, grn_error **error)
{
    GRN_OUTPUT(table);
    GRN_REQUIRE(estimator != nullptr && dataset != nullptr);
    if ((estimator->vtable.flags & GRN_NEEDS_LEVELS) && dataset->levels == nullptr)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "this lag estimator reads levels, so discretize the dataset first");
    GRN_CHECK(grn_dataset_check_complete(dataset, error));
    grn_status status = GRN_OK;
    grn_lag_table *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_table, error));
    made->estimator = grn_retain(estimator);
    made->dataset = grn_retain(dataset);
    made->model = estimator->user_data;
    GRN_TRY(set_limits(made, options, error));
    if (estimator->vtable.bind != nullptr) {
        GRN_TRY(grn_callback_status(estimator->vtable.bind(estimator->user_data, dataset, options,
                                                           &made->notes, &made->model, error),
                                    "the lag estimator's bind", error));
        made->is_bound = true;
    }
    status = survey_lags(made, options, error);
cleanup:
    *table = grn_keep_if_ok(made, status);
    return status;
}

void grn_lag_table_free(grn_lag_table *table)
{
    grn_release(table);
}

const grn_notes *grn_lag_table_notes(const grn_lag_table *table)
{
    return table != nullptr ? &table->notes : nullptr;
}

size_t grn_lag_table_longest(const grn_lag_table *table)
{
    return table != nullptr ? table->longest : 0;
}

grn_status grn_lag_table_get(const grn_lag_table *table, size_t regulator, size_t target,
                             int32_t *lag, grn_error **error)
{
    GRN_REQUIRE(table != nullptr && lag != nullptr);
    const size_t gene_count = table->dataset->gene_count;
    GRN_REQUIRE(regulator < gene_count && target < gene_count);
    const size_t rank = table->regulators.ranks[regulator];
    if (!table->regulators.is_chosen[regulator]) {
        *lag = GRN_LAG_NONE;
    } else if (table->kept != nullptr) {
        *lag = table->kept[target * table->regulators.count + rank];
    } else {
        GRN_CHECK(estimate_pair(table, regulator, target, lag, error));
        *lag = admit(table, rank, target, *lag);
    }
    return GRN_OK;
}

grn_status grn_lag_table_get_all(const grn_lag_table *table, size_t target, int32_t *lags,
                                 grn_error **error)
{
    GRN_REQUIRE(table != nullptr && lags != nullptr);
    const size_t gene_count = table->dataset->gene_count;
    GRN_REQUIRE(target < gene_count);
    grn_lag_reader reader = {.table = table};
    const grn_status status = grn_lag_reader_read(&reader, target, error);
    for (size_t regulator = 0; status == GRN_OK && regulator < gene_count; regulator++)
        lags[regulator] = grn_lag_reader_get(&reader, regulator);
    grn_lag_reader_clear(&reader);
    return status;
}
