#include "search/searches.h"

#include "core/memory.h"

#include <grn/search.h>

grn_family grn_searches = {&grn_hill_climb_search, &grn_evolve_search, &grn_tabu_search,
                           &grn_anneal_search,     &grn_exact_search,  nullptr};

grn_status grn_search_create(grn_search_body *body, const void *settings, size_t size,
                             void **handle, grn_error **error)
{
    const grn_search_vtable vtable = {sizeof vtable, GRN_THREAD_SAFE | GRN_SOLVES_TARGETS_ALONE,
                                      grn_free, body};
    void *copy = grn_duplicate(settings, 1, size);
    if (copy == nullptr)
        return GRN_NO_MEMORY(error);
    grn_search *search = nullptr;
    const grn_status status = grn_search_new(&vtable, copy, &search, error);
    if (status != GRN_OK)
        grn_free(copy);
    *handle = search;
    return status;
}
