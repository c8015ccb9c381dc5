#include "score/table.h"

#include "core/memory.h"
#include "data/alignment.h"
#include "data/parent.h"

#include <math.h>

constexpr int MEBIBYTE = 1 << 20;

static const grn_option CACHE_SIZE = {
    .name = "cache-size",
    .type = GRN_OPTION_REAL,
    .fallback = "256",
    .maximum = 16000,
    .help = "most memory for cached scores, in MiB",
};

const grn_component grn_table_call = {
    .kind = "call",
    .name = "table",
    .help = "binding a scorer to a dataset",
    .options = GRN_OPTIONS(&grn_max_lag_option, &CACHE_SIZE),
};

static void clear_table(void *self)
{
    grn_score_table *table = self;
    if (table->is_bound && table->scorer->vtable.unbind != nullptr)
        table->scorer->vtable.unbind(table->model);
    grn_release(table->scorer);
    grn_release(table->dataset);
    grn_cache_free(table->cache);
    grn_notes_clear(&table->notes);
}

static grn_status bind_scorer(grn_score_table *table, const grn_options *options, grn_error **error)
{
    const grn_scorer_vtable *vtable = &table->scorer->vtable;
    table->model = table->scorer->user_data;
    if (vtable->bind != nullptr) {
        GRN_CHECK(grn_callback_status(vtable->bind(table->scorer->user_data, table->dataset,
                                                   table->max_lag, options, &table->notes,
                                                   &table->model, error),
                                      "the scorer's bind", error));
        table->is_bound = true;
    }
    table->input_count = vtable->input_count != nullptr ? vtable->input_count(table->model) : 0;
    table->variant_count =
        vtable->variant_count != nullptr ? vtable->variant_count(table->model) : 1;
    if (table->input_count > GRN_MAX_GENES || table->variant_count == 0)
        return GRN_FAIL(error, GRN_ERROR_CALLBACK, "the scorer claims %zu inputs and %zu variants",
                        table->input_count, table->variant_count);
    return GRN_OK;
}

static grn_status check_dataset(const grn_dataset *dataset, uint64_t flags, grn_error **error)
{
    if (dataset->sample_count < 2)
        return GRN_FAIL(error, GRN_ERROR_DATA, "one sample is too few to infer anything from");
    if (dataset->levels != nullptr)
        return GRN_OK;
    if (flags & GRN_NEEDS_LEVELS)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "this scorer counts levels, so discretize the dataset first");
    return grn_dataset_check_complete(dataset, error);
}

grn_status grn_score_table_new(const grn_scorer *scorer, const grn_dataset *dataset,
                               const grn_options *options, grn_score_table **table,
                               grn_error **error)
{
    GRN_OUTPUT(table);
    GRN_REQUIRE(scorer != nullptr && dataset != nullptr);
    GRN_CHECK(check_dataset(dataset, scorer->vtable.flags, error));
    grn_status status = GRN_OK;
    grn_score_table *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_table, error));
    made->scorer = grn_retain(scorer);
    made->dataset = grn_retain(dataset);
    GRN_TRY(grn_dataset_fit_max_lag(dataset, options, &made->max_lag, &made->notes, error));
    const double budget = grn_options_real(options, &CACHE_SIZE) * MEBIBYTE;
    GRN_TRY(grn_cache_new((size_t)budget, &made->cache, error));
    status = bind_scorer(made, options, error);
cleanup:
    *table = grn_keep_if_ok(made, status);
    return status;
}

grn_score_table *grn_score_table_retain(const grn_score_table *table)
{
    return grn_retain(table);
}

void grn_score_table_free(grn_score_table *table)
{
    grn_release(table);
}

grn_status grn_score_table_check_set(const grn_score_table *table, size_t target,
                                     const grn_parent *parents, size_t count, grn_error **error)
{
    const size_t gene_count = table->dataset->gene_count;
    GRN_REQUIRE(target < gene_count && (parents != nullptr || count == 0));
    for (size_t i = 0; i < count; i++) {
        const size_t source = grn_source_of(parents[i]), lag = grn_lag_of(parents[i]);
        const char *fault = nullptr;
        if (i > 0 && parents[i] <= parents[i - 1])
            fault = "is out of order";
        else if (source >= gene_count + table->input_count)
            fault = "is neither a gene nor an input";
        else if (lag > (source < gene_count ? table->max_lag : 0))
            fault = "has too long a lag";
        else if (source == target && lag == 0)
            fault = "is the target itself";
        if (fault != nullptr)
            return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                            "among the parents of '%s', source %zu at lag %zu %s",
                            table->dataset->genes->texts[target], source, lag, fault);
    }
    return GRN_OK;
}

const grn_dataset *grn_score_table_dataset(const grn_score_table *table)
{
    return table != nullptr ? table->dataset : nullptr;
}

const grn_scorer *grn_score_table_scorer(const grn_score_table *table)
{
    return table != nullptr ? table->scorer : nullptr;
}

const grn_notes *grn_score_table_notes(const grn_score_table *table)
{
    return table != nullptr ? &table->notes : nullptr;
}

size_t grn_score_table_max_lag(const grn_score_table *table)
{
    return table != nullptr ? table->max_lag : 0;
}

double grn_score_table_log_probability_factor(const grn_score_table *table)
{
    if (table == nullptr || table->scorer->vtable.log_probability_factor == nullptr)
        return NAN;
    return table->scorer->vtable.log_probability_factor(table->model);
}

double grn_score_table_units(const grn_score_table *table, double log_probability)
{
    const double factor = grn_score_table_log_probability_factor(table);
    return factor > 0 ? log_probability / factor : log_probability;
}

size_t grn_score_table_input_count(const grn_score_table *table)
{
    return table != nullptr ? table->input_count : 0;
}

double grn_score_table_input_log_odds(const grn_score_table *table, size_t input)
{
    if (input >= grn_score_table_input_count(table))
        return NAN;
    const grn_scorer_vtable *vtable = &table->scorer->vtable;
    return vtable->input_log_odds != nullptr ? vtable->input_log_odds(table->model, input) : 0;
}

size_t grn_score_table_variant_count(const grn_score_table *table)
{
    return table != nullptr ? table->variant_count : 0;
}

int32_t grn_score_table_lookup(const grn_score_table *table, size_t target,
                               const grn_parent *parents, size_t parent_count, double *score)
{
    return table != nullptr && score != nullptr && (parents != nullptr || parent_count == 0) &&
           grn_cache_get(table->cache, target, parents, parent_count, score);
}

grn_status grn_score_table_insert(grn_score_table *table, size_t target, const grn_parent *parents,
                                  size_t parent_count, double score, grn_error **error)
{
    GRN_REQUIRE(table != nullptr && score < INFINITY);
    GRN_CHECK(grn_score_table_check_set(table, target, parents, parent_count, error));
    return grn_cache_put(table->cache, target, parents, parent_count, score, error);
}

void grn_score_table_statistics(const grn_score_table *table, uint64_t *entries, uint64_t *bytes,
                                uint64_t *hits, uint64_t *misses)
{
    const grn_cache_statistics measured =
        table != nullptr ? grn_cache_measure(table->cache) : (grn_cache_statistics){};
    if (entries != nullptr)
        *entries = measured.entries;
    if (bytes != nullptr)
        *bytes = measured.bytes;
    if (hits != nullptr)
        *hits = measured.hits;
    if (misses != nullptr)
        *misses = measured.misses;
}
