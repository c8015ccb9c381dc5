#include "analysis.h"

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr;
    grn_network *network = nullptr;
    CLI_TRY(cli_check_network_path(call->output, error));
    CLI_TRY(cli_read_dataset(call, &dataset, error));
    CLI_TRY(grn_infer(dataset, call->options, &network, error));
    cli_print_notes(call, grn_network_notes(network));
    status = cli_write_network(call, network, call->output, error);
cleanup:
    grn_dataset_free(dataset);
    grn_network_free(network);
    return status;
}

const cli_command cli_infer = {
    .name = "infer",
    .operands = "DATA...",
    .summary = "Infer a network from expression tables",
    .description = "Several files are further series of the same genes. The result has one arc a "
                   "row, strongest\nfirst: regulator, target, lag, sign, weight, delay, directed.",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .calls = CLI_LIST(CLI_INFER_CALLS, "write"),
    .kinds = CLI_LIST(CLI_INFER_KINDS),
    .run = run,
};
