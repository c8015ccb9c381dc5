#include <grn/search.h>

#include "lag/table.h"
#include "network/network.h"
#include "score/table.h"
#include "search/problem.h"

struct grn_search {
    grn_object object;
    grn_search_vtable vtable;
    void *user_data;
};

static void clear_search(void *self)
{
    const grn_search *search = self;
    if (search->vtable.destroy != nullptr)
        search->vtable.destroy(search->user_data);
}

grn_status grn_search_new(const grn_search_vtable *vtable, void *user_data, grn_search **search,
                          grn_error **error)
{
    GRN_OUTPUT(search);
    grn_search_vtable callbacks;
    GRN_CHECK(grn_vtable_copy(&callbacks, sizeof callbacks, vtable, error));
    GRN_REQUIRE(callbacks.run != nullptr);
    GRN_CHECK(GRN_OBJECT_NEW(*search, clear_search, error));
    (*search)->vtable = callbacks;
    (*search)->user_data = user_data;
    return GRN_OK;
}

void grn_search_free(grn_search *search)
{
    grn_release(search);
}

uint64_t grn_search_flags(const grn_search *search)
{
    return search != nullptr ? search->vtable.flags : 0;
}

grn_status grn_search_run(const grn_search *search, const grn_problem *problem,
                          grn_network **network, grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(search != nullptr && problem != nullptr);
    grn_network *found = nullptr;
    GRN_CHECK(grn_callback_status(search->vtable.run(search->user_data, problem, &found, error),
                                  "the search", error));
    if (found == nullptr)
        return GRN_FAIL(error, GRN_ERROR_CALLBACK, "the search returned no network");

    grn_status status = GRN_OK;
    GRN_TRY(grn_lag_table_check(problem->lags, error));
    grn_job job;
    grn_problem_start_job(problem, &job);
    GRN_TRY(grn_network_sort_in_job(found, &job, error));
    GRN_TRY(grn_notes_prepend(&found->notes, &problem->notes, error));
    status = grn_notes_prepend(&found->notes, &problem->table->notes, error);
cleanup:
    *network = grn_keep_if_ok(found, status);
    return status;
}
