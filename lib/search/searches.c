#include "search/searches.h"

#include "search/local.h"

static grn_status create_hill_climb(const grn_component *component, const grn_options *options,
                                    void **handle, grn_error **error)
{
    (void)component;
    (void)options;
    return grn_local_search_new(&(grn_strategy){NULL}, handle, error);
}

static const grn_component HILL_CLIMB = {
    .kind = "search",
    .name = "hill-climb",
    .help = "steepest ascent by adding, deleting, reversing and changing the lag of one arc",
    .options = (const grn_option *const[]){NULL},
    .create = create_hill_climb,
};

grn_family grn_searches = {&HILL_CLIMB, NULL};
