#include "cli.h"

enum { DISCRETIZE, CUTS };

/* Rows of gene, level and the value from which that level starts. */
static grn_status write_cuts(const char *path, const grn_dataset *levels, grn_error **error)
{
    grn_output *output = nullptr;
    grn_status status = grn_output_open(path, &output, error);
    if (status != GRN_OK)
        return status;
    grn_output_write_text(output, "gene", '\t', nullptr);
    grn_output_write_text(output, "level", '\t', nullptr);
    grn_output_write_text(output, "from", '\n', nullptr);
    for (size_t gene = 0; gene < grn_dataset_gene_count(levels); gene++) {
        for (size_t level = 1; level < grn_dataset_level_count(levels, gene); level++) {
            grn_output_write_text(output, grn_dataset_gene_name(levels, gene), '\t', nullptr);
            grn_output_write_real(output, (double)level, '\t', nullptr);
            grn_output_write_real(output, grn_dataset_cuts(levels, gene)[level - 1], '\n', nullptr);
        }
    }
    status = grn_output_commit(output, error);
    grn_output_free(output);
    return status;
}

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_discretizer *discretizer = nullptr;
    grn_dataset *dataset = nullptr, *prepared = nullptr, *levels = nullptr;
    const char *name = call->own[DISCRETIZE] != nullptr ? call->own[DISCRETIZE] : "quantile";
    CLI_TRY(grn_options_set_text(call->options, "discretize", name, error));
    CLI_TRY(grn_discretizer_builtin(name, call->options, &discretizer, error));
    CLI_TRY(grn_dataset_read_files(call->operands, call->operand_count, call->options, &dataset,
                                   error));
    /* The table keeps the samples and their times, however uneven. */
    CLI_TRY(grn_dataset_prepare(dataset, GRN_USES_TIMES, call->options, &prepared, error));
    CLI_TRY(grn_discretizer_apply(discretizer, prepared, call->options, &levels, error));
    cli_print_notes(call, grn_dataset_notes(levels));
    status = call->own[CUTS] != nullptr
                 ? write_cuts(call->output, levels, error)
                 : grn_dataset_write(levels, call->output, call->options, error);
cleanup:
    grn_dataset_free(levels);
    grn_dataset_free(prepared);
    grn_dataset_free(dataset);
    grn_discretizer_free(discretizer);
    return status;
}

const cli_command cli_discretize = {
    .name = "discretize",
    .operands = "DATA...",
    .summary = "Turn each gene's values into a few levels",
    .description = "The data is prepared as for infer. The result is a table that grn reads back.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .own =
        {
            [DISCRETIZE] = {"discretize", "NAME",
                            "one of the discretizers below (default quantile)"},
            [CUTS] = {"cuts", nullptr, "write the cut points in place of the levels"},
        },
    .calls = CLI_LIST("read", "prepare"),
    .kinds = CLI_LIST("discretizer"),
    .run = run,
};
