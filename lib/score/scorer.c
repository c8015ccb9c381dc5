#include "score/scorer.h"

static void clear_scorer(void *self)
{
    const grn_scorer *scorer = self;
    if (scorer->vtable.destroy != nullptr)
        scorer->vtable.destroy(scorer->user_data);
}

grn_status grn_scorer_new(const grn_scorer_vtable *vtable, void *user_data, grn_scorer **scorer,
                          grn_error **error)
{
    GRN_OUTPUT(scorer);
    grn_scorer_vtable callbacks;
    GRN_CHECK(grn_vtable_copy(&callbacks, sizeof callbacks, vtable, error));
    GRN_REQUIRE(callbacks.score != nullptr);
    GRN_REQUIRE((callbacks.variant_count == nullptr) == (callbacks.score_variants == nullptr));
    GRN_CHECK(GRN_OBJECT_NEW(*scorer, clear_scorer, error));
    (*scorer)->vtable = callbacks;
    (*scorer)->user_data = user_data;
    return GRN_OK;
}

void grn_scorer_free(grn_scorer *scorer)
{
    grn_release(scorer);
}

uint64_t grn_scorer_flags(const grn_scorer *scorer)
{
    return scorer != nullptr ? scorer->vtable.flags : 0;
}
