/* The data-size study of Chaitankar et al. 2010, for any method. */
#include "analysis/calls.h"
#include "analysis/genes.h"
#include "analysis/information.h"
#include "analysis/report.h"
#include "core/memory.h"
#include "data/alignment.h"
#include "prepare/layout.h"

#include <grn/evaluate.h>
#include <grn/infer.h>
#include <grn/study.h>

#include <math.h>

enum { USUAL_LENGTHS = 10, USUAL_SHORTEST = 5 };

static const grn_option SHORTEST = {
    .name = "shortest",
    .type = GRN_OPTION_INTEGER,
    .minimum = 2,
    .maximum = GRN_MAX_SAMPLES,
    .help = "the fewest time points to try (default 5, or length-step if that is more)",
};

static const grn_option LENGTH_STEP = {
    .name = "length-step",
    .type = GRN_OPTION_INTEGER,
    .minimum = 1,
    .maximum = GRN_MAX_SAMPLES,
    .help = "time points to add for each further run (default a tenth of the longest series)",
};

static const grn_option F_TOLERANCE = {
    .name = "f-tolerance",
    .type = GRN_OPTION_REAL,
    .fallback = "0.05",
    .maximum = 1,
    .help = "how near its last value the F-score must stay to count as saturated",
};

const grn_component grn_study_call = {
    .kind = "call",
    .name = "study",
    .help = "rerunning a method on more and more time points",
    .options = GRN_OPTIONS(&SHORTEST, &LENGTH_STEP, &F_TOLERANCE),
};

enum {
    TIME_POINTS,
    SAMPLES,
    ARCS,
    PRECISION,
    RECALL,
    RATIO,
    F_SCORE,
    AUPR,
    ENTROPY,
    CONDITIONAL_ENTROPY,
    INFORMATION,
    SATURATED,
    COLUMNS
};

static const grn_heading HEADINGS[COLUMNS + 1] = {
    [TIME_POINTS] = {"time_points", GRN_COLUMN_INTEGER},
    [SAMPLES] = {"samples", GRN_COLUMN_INTEGER},
    [ARCS] = {"arcs", GRN_COLUMN_INTEGER},
    [PRECISION] = {"precision", GRN_COLUMN_REAL},
    [RECALL] = {"recall", GRN_COLUMN_REAL},
    [RATIO] = {"recall_over_precision", GRN_COLUMN_REAL},
    [F_SCORE] = {"f_score", GRN_COLUMN_REAL},
    [AUPR] = {"aupr", GRN_COLUMN_REAL},
    [ENTROPY] = {"entropy", GRN_COLUMN_REAL},
    [CONDITIONAL_ENTROPY] = {"conditional_entropy", GRN_COLUMN_REAL},
    [INFORMATION] = {"mutual_information", GRN_COLUMN_REAL},
    [SATURATED] = {"saturated", GRN_COLUMN_INTEGER},
};

typedef struct study {
    const grn_dataset *dataset;
    grn_network *gold;
    grn_options *options;
    grn_report *report;
    grn_report_cell last_row[COLUMNS]; /* from all the data, which runs first */
} study;

/* Keeps the notes of the first run only: the others would repeat them with other numbers. */
static grn_status fill_row(study *run, const grn_dataset *dataset, size_t length,
                           grn_report_cell *row, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *network = nullptr;
    grn_report *scores = nullptr;
    GRN_TRY(grn_infer(dataset, run->options, &network, error));
    if (run->gold == nullptr && network->arc_count == 0)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA,
                         "all the data gives no arc, so a study needs a gold standard"));
    if (run->gold == nullptr)
        run->gold = grn_retain(network);
    GRN_TRY(grn_network_evaluate(network, run->gold, run->options, &scores, error));
    if (dataset == run->dataset) {
        GRN_TRY(grn_notes_append(&run->report->notes, &network->notes, error));
        GRN_TRY(grn_notes_append(&run->report->notes, &scores->notes, error));
    }
    row[TIME_POINTS].number = (double)length;
    row[SAMPLES].number = (double)dataset->sample_count;
    row[ARCS].number = *grn_report_numbers(scores, "tp") + *grn_report_numbers(scores, "fp");
    row[PRECISION].number = *grn_report_numbers(scores, "precision");
    row[RECALL].number = *grn_report_numbers(scores, "sensitivity");
    row[RATIO].number = row[RECALL].number / row[PRECISION].number;
    row[F_SCORE].number = *grn_report_numbers(scores, "f_score");
    row[AUPR].number = *grn_report_numbers(scores, "aupr");
    grn_information means = {};
    GRN_TRY(grn_mean_information(dataset, run->options, &means, error));
    row[ENTROPY].number = means.conditional_entropy + means.mutual_information;
    row[CONDITIONAL_ENTROPY].number = means.conditional_entropy;
    row[INFORMATION].number = means.mutual_information;
cleanup:
    grn_report_free(scores);
    grn_network_free(network);
    return status;
}

/* The first points of each series. Steady states have no order, and all stay. */
static grn_status cut_short(const grn_dataset *dataset, size_t length, grn_dataset **beginning,
                            grn_error **error)
{
    grn_status status = GRN_OK;
    grn_layout layout = {};
    for (size_t series = 0; series < dataset->series_count; series++) {
        const size_t start = dataset->series_starts[series];
        const grn_series_kind kind = dataset->series[series].kind;
        if (kind == GRN_SERIES_STEADY_STATES || grn_series_length(dataset, series) <= length) {
            GRN_TRY(grn_layout_keep_series(&layout, dataset, series, error));
            continue;
        }
        GRN_TRY(grn_layout_start_series(
            &layout, series, kind == GRN_SERIES_PERIODIC ? GRN_SERIES_TIME_COURSE : kind, error));
        GRN_TRY(grn_layout_add_samples(&layout, dataset, start, start + length, error));
    }
    status = grn_layout_apply(&layout, dataset, beginning, error);
cleanup:
    grn_layout_clear(&layout);
    return status;
}

/* A length that is too short for the method gets a note instead of a row. */
static grn_status try_length(study *run, size_t length, grn_error **error)
{
    grn_dataset *beginning = nullptr;
    grn_report_cell row[COLUMNS] = {{0}};
    grn_error *reason = nullptr;
    grn_status status = cut_short(run->dataset, length, &beginning, &reason);
    if (status == GRN_OK)
        status = fill_row(run, beginning, length, row, &reason);
    if (status == GRN_OK)
        status = grn_report_add_row(run->report, row, error);
    else if (status == GRN_ERROR_DATA || status == GRN_ERROR_OPTION)
        status = grn_notes_format(&run->report->notes, error, "skipped %zu time points: %s", length,
                                  grn_error_message(reason));
    else
        grn_error_set(error, status, grn_error_message(reason));
    grn_error_free(reason);
    grn_dataset_free(beginning);
    return status;
}

static grn_status conclude(const study *run, const char *reference, grn_error **error)
{
    grn_report *report = run->report;
    const double tolerance = grn_options_real(run->options, &F_TOLERANCE);
    const double *scores = report->columns[F_SCORE].numbers;
    const double *lengths = report->columns[TIME_POINTS].numbers;
    const size_t last = report->row_count - 1;
    size_t first = last + 1;
    while (first > 0 && fabs(scores[first - 1] - scores[last]) <= tolerance)
        report->columns[SATURATED].numbers[--first] = 1;

    if (scores[last] == 0)
        return grn_notes_format(&report->notes, error, "even %g time points give no arc of %s",
                                lengths[last], reference);
    /* The last few lengths are always near the last. */
    if (lengths[first] > 0.8 * lengths[last])
        return grn_notes_format(
            &report->notes, error,
            "against %s, the F-score has not settled by %g time points, where it is %.2f",
            reference, lengths[last], scores[last]);
    return grn_notes_format(&report->notes, error,
                            "against %s, the F-score stays within %g of its last value, %.2f, from "
                            "%g time points on",
                            reference, tolerance, scores[last], lengths[first]);
}

static grn_status run_lengths(study *run, grn_error **error)
{
    const size_t longest = grn_dataset_longest_lag(run->dataset) + 1;
    const size_t step = (size_t)grn_options_number(run->options, LENGTH_STEP.name,
                                                   (double)grn_max(longest / USUAL_LENGTHS, 1));
    const size_t shortest = (size_t)grn_options_number(run->options, SHORTEST.name,
                                                       (double)grn_max(step, USUAL_SHORTEST));
    if (shortest >= longest)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the longest series has %zu time points, and shortest, %zu, must be fewer",
                        longest, shortest);
    const grn_setting genes = {&grn_genes_option, .object = grn_retain(run->dataset->genes)};
    GRN_CHECK(grn_options_store(run->options, genes, error));
    GRN_CHECK(fill_row(run, run->dataset, longest, run->last_row, error));
    /* Part of a cycle does not wrap. */
    grn_options_unset(run->options, "periodic");
    grn_options_unset(run->options, "period");
    for (size_t length = shortest; length < longest; length += step)
        GRN_CHECK(try_length(run, length, error));
    return grn_report_add_row(run->report, run->last_row, error);
}

grn_status grn_study(const grn_dataset *dataset, const grn_network *gold,
                     const grn_options *options, grn_report **report, grn_error **error)
{
    GRN_OUTPUT(report);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    study run = {.dataset = dataset, .gold = grn_retain(gold)};
    GRN_TRY(grn_options_copy(options, &run.options, error));
    GRN_TRY(grn_report_create(HEADINGS, &run.report, error));
    GRN_TRY(run_lengths(&run, error));
    status = conclude(&run, gold != nullptr ? "the gold standard" : "the network from all the data",
                      error);
cleanup:
    grn_network_free(run.gold);
    grn_options_free(run.options);
    *report = grn_keep_if_ok(run.report, status);
    return status;
}
