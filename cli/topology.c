#include "analysis.h"

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *network = nullptr;
    grn_report *report = nullptr;
    CLI_TRY(cli_read_network(call, call->operands[0], &network, error));
    CLI_TRY(grn_network_topology(network, call->options, &report, error));
    status = cli_write_report(call, report, error);
cleanup:
    grn_report_free(report);
    grn_network_free(network);
    return status;
}

const cli_command cli_topology = {
    .name = "topology",
    .operands = "NETWORK",
    .summary = "Find a network's degrees, hubs and sub-networks, and fit a power law",
    .fewest_operands = 1,
    .most_operands = 1,
    .calls = CLI_LIST("topology", "read"),
    .run = run,
};
