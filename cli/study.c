#include "analysis.h"

enum { GOLD };

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_network *gold = nullptr;
    grn_report *report = nullptr;
    CLI_TRY(cli_read_dataset(call, &dataset, error));
    if (call->own[GOLD] != nullptr)
        CLI_TRY(cli_read_network(call, call->own[GOLD], &gold, error));
    CLI_TRY(grn_study(dataset, gold, call->options, &report, error));
    status = cli_write_report(call, report, error);
cleanup:
    grn_report_free(report);
    grn_network_free(gold);
    grn_dataset_free(dataset);
    return status;
}

const cli_command cli_study = {
    .name = "study",
    .operands = "DATA... [--gold NETWORK]",
    .summary = "Find how many time points a method needs",
    .description = "Reruns the method on ever longer beginnings of each series, and scores each "
                   "network.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .own = {[GOLD] = {"gold", "FILE", "the true arcs; by default, those found in all the data"}},
    .calls = CLI_LIST("study", "evaluate", CLI_INFER_CALLS),
    .kinds = CLI_LIST(CLI_INFER_KINDS),
    .run = run,
};
