#include "search/local/frame.h"
#include "search/searches.h"

enum { RESTARTS_PER_ROUND = 8 };

static const grn_option RESTARTS = {
    .name = "restarts",
    .type = GRN_OPTION_INTEGER,
    .fallback = "0",
    .maximum = 1e9,
    .help = "how often to shake the best network by random moves and climb again",
};

static const grn_option SIDEWAYS = {
    .name = "sideways",
    .type = GRN_OPTION_FLAG,
    .fallback = "1",
    .help = "at a peak, climb on if reversing lag-0 arcs at no loss opens a better move",
};

static grn_status shake(grn_explorer *explorer, const grn_round *, grn_graph *, grn_error **error)
{
    return grn_explorer_shake(explorer, error);
}

static grn_status create(const grn_component *, const grn_options *options, void **handle,
                         grn_error **error)
{
    const grn_strategy strategy = {shake, !grn_options_flag(options, &SIDEWAYS),
                                   grn_options_size(options, &RESTARTS),
                                   .round_size = RESTARTS_PER_ROUND};
    return grn_local_search_new(&strategy, handle, error);
}

const grn_component grn_hill_climb_search = {
    .kind = "search",
    .name = "hill-climb",
    .help = "steepest ascent by adding, deleting, reversing and changing the lag of one arc",
    .options = GRN_OPTIONS(&RESTARTS, &SIDEWAYS),
    .create = create,
};
