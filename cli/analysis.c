#include "analysis.h"

grn_status cli_read_network(const cli_call *call, const char *path, grn_network **network,
                            grn_error **error)
{
    const grn_status status = grn_network_read(path, call->options, network, error);
    cli_print_notes(call, grn_network_notes(*network));
    return status;
}

grn_status cli_write_report(const cli_call *call, const grn_report *report, grn_error **error)
{
    cli_print_notes(call, grn_report_notes(report));
    return grn_report_write(report, call->output, error);
}
