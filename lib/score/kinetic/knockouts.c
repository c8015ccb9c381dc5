/* What a table of knockouts says of each arc, as log odds. A target that moves when a gene is
 * knocked out is likely its target, unless a chain of other knockouts explains the move; one that
 * stays put is less likely to be. The table is judged on its own scale, so it may come from another
 * platform than the time series. */
#include "score/kinetic/model.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"

#include <grn/prepare.h>

#include <math.h>

/* Moves are Student's t with this many degrees, in units of the target's noise. */
constexpr double NOISE_DEGREES = 20;
constexpr double EFFECT_DEGREES = 3;
constexpr double DIRECT_SCALE = 5;
constexpr double INDIRECT_SCALE = 3;
/* The chance that a true target does not move, and that another gene does: for no known reason, or
 * at the end of a sure chain of two arcs. */
constexpr double SILENT_SHARE = 0.25;
constexpr double STRAY_SHARE = 0.005;
constexpr double CHAINED_SHARE = 0.85;
/* The share of pairs that move, before looking. */
constexpr double MOVING_SHARE = 0.03;
/* A gene's noise is drawn towards that of all genes as if by this many rows. */
constexpr double POOLED_ROWS = 10;
/* A less likely link is not worth following. */
constexpr double WEAKEST_LINK = 0.1;

enum { FEWEST_FOR_MEDIAN = 5 };

const grn_option grn_knockouts_option = {
    .name = "knockouts",
    .type = GRN_OPTION_DATASET,
    .help = "steady states, each with one gene knocked out or down, as further evidence on arcs",
};

typedef struct reader {
    const grn_dataset *table, *dataset;
    size_t *columns;       /* per gene of the dataset: its index in the table, or SIZE_MAX */
    size_t *sample_rows;   /* per sample of the table: its knockout, or SIZE_MAX */
    size_t *knocked;       /* per knockout: its gene in the dataset */
    double *sample_counts; /* per knockout */
    size_t count;
    double *spreads; /* per gene */
    double *spare;   /* room for twice the table's samples, or for the genes */
    float *moves;    /* [knockout][gene]: first deviations, then z-scores; NaN if unknown */
    bool takes_roots;
} reader;

static double student(double z, double scale, double degrees)
{
    /* The constant is right to 1% for the degrees in use. */
    const double constant = 0.3989 * (1 - 0.25 / degrees) / scale;
    return constant * pow(1 + z * z / (scale * scale * degrees), -0.5 * (degrees + 1));
}

static void match_genes(reader *work, size_t *rows)
{
    const grn_dataset *table = work->table, *dataset = work->dataset;
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        work->columns[gene] = rows[gene] = SIZE_MAX;
    for (size_t column = 0; column < table->gene_count; column++) {
        const int64_t gene = grn_names_match(dataset->genes, table->genes->texts[column]);
        if (gene >= 0 && !grn_gene_is_constant(dataset, (size_t)gene))
            work->columns[gene] = column;
    }
    for (size_t series = 0; series < table->series_count; series++) {
        const grn_series *about = &table->series[series];
        const int64_t gene =
            about->clamped_count == 1
                ? grn_names_match(dataset->genes, table->genes->texts[about->clamped[0]])
                : -1;
        if (gene >= 0 && rows[gene] == SIZE_MAX) {
            rows[gene] = work->count;
            work->knocked[work->count++] = (size_t)gene;
        }
        for (size_t i = table->series_starts[series]; i < table->series_starts[series + 1]; i++)
            work->sample_rows[i] = gene >= 0 ? rows[gene] : SIZE_MAX;
        if (gene >= 0)
            work->sample_counts[rows[gene]] += (double)grn_series_length(table, series);
    }
}

/* Lists a column's known values where its gene is not knocked out, or only those of the wild type.
 */
static size_t list_levels(const reader *work, size_t column, bool only_wild, double *levels)
{
    const grn_dataset *table = work->table;
    const double *values = grn_gene_values(table, column);
    size_t count = 0;
    for (size_t series = 0; series < table->series_count; series++) {
        if (only_wild ? table->series[series].clamped_count > 0
                      : grn_dataset_is_clamped(table, series, column))
            continue;
        for (size_t i = table->series_starts[series]; i < table->series_starts[series + 1]; i++)
            if (!isnan(values[i]))
                levels[count++] = work->takes_roots ? sqrt(values[i]) : values[i];
    }
    return count;
}

/* Most knockouts leave a gene alone, so their median is its resting level. Among few, only the wild
 * type can tell. */
static void measure_gene(const reader *work, size_t gene)
{
    const size_t column = work->columns[gene], genes = work->dataset->gene_count;
    double *levels = work->spare, *wild = levels + work->table->sample_count;
    const size_t count = column != SIZE_MAX ? list_levels(work, column, false, levels) : 0;
    double rest = grn_median(levels, count);
    if (count > 0 && count < FEWEST_FOR_MEDIAN)
        rest = grn_median(wild, list_levels(work, column, true, wild));
    size_t moved = 0;
    for (size_t i = 0; !isnan(rest) && i < count; i++)
        if (levels[i] != rest)
            levels[moved++] = fabs(levels[i] - rest);
    work->spreads[gene] = 1.4826 * grn_median(levels, moved);

    for (size_t row = 0; row < work->count; row++)
        work->moves[row * genes + gene] = moved > 0 ? 0 : NAN;
    for (size_t i = 0; moved > 0 && i < work->table->sample_count; i++) {
        const size_t row = work->sample_rows[i];
        const double value = grn_gene_values(work->table, column)[i];
        if (row != SIZE_MAX)
            work->moves[row * genes + gene] +=
                (float)(((work->takes_roots ? sqrt(value) : value) - rest) /
                        (work->spreads[gene] * sqrt(work->sample_counts[row])));
    }
}

/* Returns how many genes the table says anything of. */
static size_t find_moves(reader *work)
{
    const size_t genes = work->dataset->gene_count;
    work->takes_roots = true;
    for (size_t i = 0; i < work->table->gene_count * work->table->sample_count; i++)
        work->takes_roots = work->takes_roots && !(work->table->values[i] < 0);
    for (size_t gene = 0; gene < genes; gene++)
        measure_gene(work, gene);

    size_t known = 0;
    for (size_t gene = 0; gene < genes; gene++)
        if (!isnan(work->spreads[gene]))
            work->spare[known++] = work->spreads[gene];
    const double pooled = grn_median(work->spare, known);
    const double trust = POOLED_ROWS / (POOLED_ROWS + (double)work->table->sample_count);
    /* With rows enough, a gene keeps its own scale, whatever its unit. */
    for (size_t gene = 0; (double)work->table->sample_count < 3 * POOLED_ROWS && gene < genes;
         gene++)
        for (size_t row = 0; row < work->count; row++)
            work->moves[row * genes + gene] *= (float)pow(work->spreads[gene] / pooled, trust);
    return known;
}

static float chance_of_move(float z)
{
    const double moved = MOVING_SHARE * student(z, DIRECT_SCALE, EFFECT_DEGREES);
    return isnan(z) ? 0 : (float)(moved / (moved + student(z, 1, NOISE_DEGREES)));
}

/* `chances` are of every move; `chained` has room for the genes. */
static void weigh_row(const reader *work, const float *chances, size_t row, double *chained)
{
    const size_t genes = work->dataset->gene_count;
    for (size_t gene = 0; gene < genes; gene++)
        chained[gene] = 0;
    for (size_t middle = 0; middle < work->count; middle++) {
        const float first_link = chances[row * genes + work->knocked[middle]];
        for (size_t gene = 0; first_link > WEAKEST_LINK && gene < genes; gene++) {
            const double both = first_link * chances[middle * genes + gene];
            chained[gene] = both > chained[gene] ? both : chained[gene];
        }
    }
    for (size_t gene = 0; gene < genes; gene++) {
        float *move = &work->moves[row * genes + gene];
        const double still = student(*move, 1, NOISE_DEGREES);
        const double share = STRAY_SHARE + CHAINED_SHARE * chained[gene];
        const double with_arc = SILENT_SHARE * still +
                                (1 - SILENT_SHARE) * student(*move, DIRECT_SCALE, EFFECT_DEGREES);
        const double without =
            (1 - share) * still + share * student(*move, INDIRECT_SCALE, EFFECT_DEGREES);
        *move = without > 0 && gene != work->knocked[row] ? (float)log(with_arc / without) : 0;
    }
}

static grn_status weigh_moves(const reader *work, grn_job *job, grn_error **error)
{
    const size_t genes = work->dataset->gene_count;
    grn_status status = GRN_OK;
    float *chances = nullptr;
    GRN_TRY(GRN_ALLOCATE(chances, work->count * genes, error));
    for (size_t row = 0; row < work->count; row++) {
        GRN_TRY(grn_job_poll(job, 0, error));
        for (size_t gene = 0; gene < genes; gene++)
            if (gene != work->knocked[row])
                chances[row * genes + gene] = chance_of_move(work->moves[row * genes + gene]);
    }
    for (size_t row = 0; row < work->count; row++) {
        GRN_TRY(grn_job_poll(job, 0, error));
        weigh_row(work, chances, row, work->spare);
    }
cleanup:
    grn_free(chances);
    return status;
}

static grn_status read_table(grn_kinetic_model *model, reader *work, grn_job *job, grn_notes *notes,
                             grn_error **error)
{
    const size_t genes = work->dataset->gene_count, samples = work->table->sample_count;
    GRN_CHECK(GRN_ALLOCATE(model->knockout_rows, genes, error));
    GRN_CHECK(GRN_ALLOCATE(work->columns, genes, error));
    GRN_CHECK(GRN_ALLOCATE(work->sample_rows, samples, error));
    GRN_CHECK(GRN_ALLOCATE(work->knocked, samples, error));
    GRN_CHECK(GRN_ALLOCATE(work->sample_counts, samples, error));
    GRN_CHECK(GRN_ALLOCATE(work->spreads, genes, error));
    GRN_CHECK(GRN_ALLOCATE(work->spare, grn_max(2 * samples, genes), error));
    match_genes(work, model->knockout_rows);
    if (work->count == 0)
        return GRN_FAIL(
            error, GRN_ERROR_DATA,
            "no row of the knockouts has exactly one of the analysed genes knocked out");
    GRN_CHECK(GRN_ALLOCATE(model->knockout_odds, grn_product(work->count, genes), error));
    work->moves = model->knockout_odds;
    const size_t known = find_moves(work);
    if (known == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the knockouts give nothing to compare with: they need a wild-type row, or "
                        "more than %d rows",
                        FEWEST_FOR_MEDIAN);
    GRN_CHECK(weigh_moves(work, job, error));
    return grn_notes_format(notes, error, "used the knockouts of %zu gene%s, as measured in %zu",
                            work->count, grn_plural(work->count), known);
}

grn_status grn_kinetic_read_knockouts(grn_kinetic_model *model, const grn_options *options,
                                      grn_job *job, grn_notes *notes, grn_error **error)
{
    reader work = {grn_options_object(options, &grn_knockouts_option), model->dataset, .count = 0};
    if (work.table == nullptr)
        return GRN_OK;
    grn_status status = GRN_OK;
    grn_dataset *normalized = nullptr;
    if (grn_dataset_is_counts(work.table)) {
        GRN_TRY(grn_dataset_normalize_depth(work.table, nullptr, &normalized, error));
        work.table = normalized;
    }
    status = read_table(model, &work, job, notes, error);
cleanup:
    grn_release(normalized);
    grn_free(work.columns);
    grn_free(work.sample_rows);
    grn_free(work.knocked);
    grn_free(work.sample_counts);
    grn_free(work.spreads);
    grn_free(work.spare);
    return status;
}
