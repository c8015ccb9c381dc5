#include "analysis.h"

enum { ONTOLOGY };

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *network = nullptr;
    grn_annotations *annotations = nullptr;
    grn_report *report = nullptr;
    CLI_TRY(cli_read_network(call, call->operands[0], &network, error));
    CLI_TRY(grn_annotations_read(call->operands[1], call->own[ONTOLOGY], call->options,
                                 &annotations, error));
    CLI_TRY(grn_network_enrich(network, annotations, call->options, &report, error));
    if (!grn_options_is_set(call->options, "genes") &&
        !grn_options_is_set(call->options, "background"))
        cli_note(call, "the background is the genes that the network names; --genes DATA adds "
                       "those that were analysed but got no arc");
    status = cli_write_report(call, report, error);
cleanup:
    grn_report_free(report);
    grn_annotations_free(annotations);
    grn_network_free(network);
    return status;
}

const cli_command cli_enrich = {
    .name = "enrich",
    .operands = "NETWORK ANNOTATIONS",
    .summary = "Find the functions that sub-networks and hubs are rich in",
    .description = "ANNOTATIONS is a GAF or GMT file, SGD's GO slim table, or columns of gene and "
                   "term.",
    .fewest_operands = 2,
    .most_operands = 2,
    .own = {[ONTOLOGY] = {"ontology", "FILE", "an OBO file, to count each term's ancestors too"}},
    .calls = CLI_LIST("enrich", "read"),
    .run = run,
};
