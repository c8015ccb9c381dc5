/* What the commands that analyse or draw a network share. */
#ifndef GRN_CLI_ANALYSIS_H
#define GRN_CLI_ANALYSIS_H

#include "cli.h"

/* analysis.c. Both print the notes of what they read or write. */
grn_status cli_read_network(const cli_call *call, const char *path, grn_network **network,
                            grn_error **error);
grn_status cli_write_report(const cli_call *call, const grn_report *report, grn_error **error);

/* picture.c. A path that ends in .svg, .png or .pdf is drawn by Graphviz; any other goes to
 * grn_network_write. Call the check before long work: it fails if Graphviz would be missed. */
grn_status cli_check_network_path(const char *path, grn_error **error);
grn_status cli_write_network(const cli_call *call, const grn_network *network, const char *path,
                             grn_error **error);

#endif
