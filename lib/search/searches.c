#include "search/searches.h"

#include "core/memory.h"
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

grn_family grn_searches = {&HILL_CLIMB, &grn_exact_search, NULL};

grn_status grn_search_create(grn_search_body *body, const void *settings, size_t size,
                             void **handle, grn_error **error)
{
    const grn_search_vtable vtable = {sizeof vtable, GRN_THREAD_SAFE, grn_free, body};
    void *copy = grn_duplicate(settings, 1, size);
    if (copy == NULL)
        return GRN_NO_MEMORY(error);
    grn_search *search = NULL;
    const grn_status status = grn_search_new(&vtable, copy, &search, error);
    if (status != GRN_OK)
        grn_free(copy);
    *handle = search;
    return status;
}
