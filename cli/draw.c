#include "analysis.h"

#include <string.h>

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *network = nullptr;
    if (strcmp(call->output, "-") == 0 && !grn_options_is_set(call->options, "format"))
        CLI_TRY(grn_options_set_text(call->options, "format", "dot", error));
    CLI_TRY(cli_read_network(call, call->operands[0], &network, error));
    status = cli_write_network(call, network, call->output, error);
cleanup:
    grn_network_free(network);
    return status;
}

const cli_command cli_draw = {
    .name = "draw",
    .operands = "NETWORK -o FILE",
    .summary = "Draw a saved network, or convert it for Cytoscape or Graphviz",
    .description = "The extension picks the format: svg, png or pdf, which need Graphviz, or dot, "
                   "graphml, sif,\ncsv or tsv. Standard output gets dot.",
    .fewest_operands = 1,
    .most_operands = 1,
    .calls = CLI_LIST("write", "read"),
    .run = run,
};
