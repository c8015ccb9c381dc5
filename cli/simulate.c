#include "analysis.h"

#include <string.h>

enum { TRUTH, KNOCKOUT_DATA };

static bool is_same_path(const char *a, const char *b)
{
    return a != nullptr && b != nullptr && strcmp(a, b) == 0;
}

static grn_status run(const cli_call *call, grn_error **error)
{
    const char *truth_path = call->own[TRUTH], *knockouts_path = call->own[KNOCKOUT_DATA];
    if (is_same_path(call->output, truth_path) || is_same_path(call->output, knockouts_path) ||
        is_same_path(truth_path, knockouts_path))
        return cli_fail(error, GRN_ERROR_OPTION,
                        "--output, --truth and --knockout-data each need a file of their own");
    grn_status status = GRN_OK;
    grn_dataset *dataset = nullptr, *knockouts = nullptr;
    grn_network *truth = nullptr;
    CLI_TRY(grn_simulate(call->options, &dataset, &truth,
                         knockouts_path != nullptr ? &knockouts : nullptr, error));
    cli_hide_progress();
    if (truth_path != nullptr)
        CLI_TRY(cli_write_network(call, truth, truth_path, error));
    else
        cli_note(call, "--truth FILE saves the network that made this data");
    if (knockouts_path != nullptr)
        CLI_TRY(grn_dataset_write(knockouts, knockouts_path, call->options, error));
    status = grn_dataset_write(dataset, call->output, call->options, error);
cleanup:
    grn_dataset_free(dataset);
    grn_dataset_free(knockouts);
    grn_network_free(truth);
    return status;
}

const cli_command cli_simulate = {
    .name = "simulate",
    .operands = "-o DATA --truth NETWORK",
    .summary = "Simulate time series from a known network",
    .description = "The network is --topology, a module of it, or a random scale-free one. In the "
                   "binary and\ndirichlet models, arcs without a lag get one from --min-lag to "
                   "--max-lag.",
    .own =
        {
            [TRUTH] = {"truth", "FILE", "write the true network here"},
            [KNOCKOUT_DATA] = {"knockout-data", "FILE",
                               "kinetic: write the steady state without each gene here"},
        },
    .calls = CLI_LIST("simulate", "write"),
    .run = run,
};
