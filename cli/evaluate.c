#include "analysis.h"

enum { CURVES };

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *network = nullptr, *gold = nullptr;
    grn_report *report = nullptr;
    CLI_TRY(cli_read_network(call, call->operands[0], &network, error));
    CLI_TRY(cli_read_network(call, call->operands[1], &gold, error));
    CLI_TRY(call->own[CURVES] != nullptr
                ? grn_network_curves(network, gold, call->options, &report, error)
                : grn_network_evaluate(network, gold, call->options, &report, error));
    status = cli_write_report(call, report, error);
cleanup:
    grn_report_free(report);
    grn_network_free(gold);
    grn_network_free(network);
    return status;
}

const cli_command cli_evaluate = {
    .name = "evaluate",
    .operands = "NETWORK GOLD",
    .summary = "Compare a network with a known one",
    .description = "Every pair in NETWORK counts as called, and the others tie for last. For the "
                   "areas under the\ncurves, evaluate the output of 'grn infer --all'.",
    .fewest_operands = 2,
    .most_operands = 2,
    .own = {[CURVES] = {"curves", nullptr, "print the precision-recall and ROC curves instead"}},
    .calls = CLI_LIST("evaluate", "read"),
    .run = run,
};
