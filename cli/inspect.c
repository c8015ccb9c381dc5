#include "cli.h"

#include <math.h>

static void write_count(grn_output *output, const char *name, size_t count)
{
    grn_output_write_text(output, name, '\t', nullptr);
    grn_output_write_real(output, (double)count, '\n', nullptr);
}

static void write_field(grn_output *output, const char *name, const char *value)
{
    if (*value == '\0')
        return;
    grn_output_write_text(output, name, '\t', nullptr);
    grn_output_write_text(output, value, '\n', nullptr);
}

/* A long list shows its start and its last item. */
static bool is_shown(grn_output *output, size_t index, size_t count)
{
    enum { MOST_SHOWN = 30 };
    if (index + 1 == MOST_SHOWN && count > MOST_SHOWN)
        grn_output_write_text(output, "...", '\t', nullptr);
    return index + 1 < MOST_SHOWN || index + 1 == count;
}

static int32_t ending(size_t index, size_t count)
{
    return index + 1 < count ? '\t' : '\n';
}

static void write_genes(grn_output *output, const grn_dataset *dataset)
{
    const size_t count = grn_dataset_gene_count(dataset);
    grn_output_write_text(output, "gene_names", '\t', nullptr);
    for (size_t gene = 0; gene < count; gene++)
        if (is_shown(output, gene, count))
            grn_output_write_text(output, grn_dataset_gene_name(dataset, gene), ending(gene, count),
                                  nullptr);
}

static void write_range(grn_output *output, const grn_dataset *dataset)
{
    const double *values = grn_dataset_values(dataset, 0);
    const size_t count = grn_dataset_gene_count(dataset) * grn_dataset_sample_count(dataset);
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        lowest = values[i] < lowest ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
    }
    if (lowest > highest)
        return;
    grn_output_write_text(output, "range", '\t', nullptr);
    grn_output_write_real(output, lowest, '\t', nullptr);
    grn_output_write_real(output, highest, '\n', nullptr);
}

static void write_samples(grn_output *output, const grn_dataset *dataset, size_t series)
{
    const size_t start = grn_dataset_series_starts(dataset)[series];
    const size_t count = grn_dataset_series_starts(dataset)[series + 1] - start;
    const grn_series_kind kind = grn_dataset_series_kind(dataset, series);
    const bool has_times = kind == GRN_SERIES_CELLS || (kind != GRN_SERIES_STEADY_STATES &&
                                                        !isnan(grn_dataset_time_step(dataset)));
    write_count(output, "series_length", count);
    if (has_times)
        grn_output_write_text(output, "series_times", '\t', nullptr);
    for (size_t i = 0; i < count && has_times; i++)
        if (is_shown(output, i, count))
            grn_output_write_real(output, grn_dataset_times(dataset)[start + i], ending(i, count),
                                  nullptr);
    if (grn_dataset_sample_name(dataset, start) == nullptr)
        return;
    grn_output_write_text(output, "series_labels", '\t', nullptr);
    for (size_t i = 0; i < count; i++)
        if (is_shown(output, i, count))
            grn_output_write_text(output, grn_dataset_sample_name(dataset, start + i),
                                  ending(i, count), nullptr);
}

static void write_series(grn_output *output, const grn_dataset *dataset, size_t series)
{
    static const char *const KINDS[] = {
        [GRN_SERIES_TIME_COURSE] = "",
        [GRN_SERIES_PERIODIC] = "periodic",
        [GRN_SERIES_STEADY_STATES] = "steady-state",
        [GRN_SERIES_CELLS] = "cells",
    };
    write_field(output, "series_name", grn_dataset_series_name(dataset, series));
    write_field(output, "series_kind", KINDS[grn_dataset_series_kind(dataset, series)]);
    write_field(output, "series_condition", grn_dataset_series_condition(dataset, series));
    write_field(output, "series_replicate", grn_dataset_series_replicate(dataset, series));
    for (size_t gene = 0; gene < grn_dataset_gene_count(dataset); gene++)
        if (grn_dataset_is_clamped(dataset, series, gene))
            write_field(output, "series_clamped", grn_dataset_gene_name(dataset, gene));
    write_samples(output, dataset, series);
}

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_output *output = nullptr;
    CLI_TRY(cli_read_dataset(call, &dataset, error));
    CLI_TRY(grn_output_open(call->output, &output, error));
    write_count(output, "genes", grn_dataset_gene_count(dataset));
    write_count(output, "series", grn_dataset_series_count(dataset));
    write_count(output, "samples", grn_dataset_sample_count(dataset));
    write_count(output, "missing", grn_dataset_missing_count(dataset));
    write_range(output, dataset);
    write_genes(output, dataset);
    for (size_t series = 0; series < grn_dataset_series_count(dataset); series++)
        write_series(output, dataset, series);
    status = grn_output_commit(output, error);
cleanup:
    grn_output_free(output);
    grn_dataset_free(dataset);
    return status;
}

const cli_command cli_inspect = {
    .name = "inspect",
    .operands = "DATA...",
    .summary = "Show how the data was understood: its genes, series and times",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .calls = CLI_LIST("read"),
    .run = run,
};
