/* A discretizer that repeats the cut points of an earlier dataset. */
#include "data/dataset.h"
#include "discretize/discretizer.h"

#include <string.h>

static grn_status repeat_cuts(void *user_data, const grn_dataset *dataset, size_t gene, size_t,
                              double *cuts, size_t *cut_count, grn_error **error)
{
    const grn_dataset *earlier = user_data;
    const char *name = dataset->genes->texts[gene];
    const int64_t found = grn_dataset_find_gene(earlier, name);
    if (found < 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "there are no cut points for gene '%s'", name);
    *cut_count = grn_dataset_level_count(earlier, (size_t)found) - 1;
    memcpy(cuts, grn_dataset_cuts(earlier, (size_t)found), *cut_count * sizeof *cuts);
    return GRN_OK;
}

static void release_dataset(void *user_data)
{
    grn_release(user_data);
}

grn_status grn_discretizer_from_cuts(const grn_dataset *discretized, grn_discretizer **discretizer,
                                     grn_error **error)
{
    static const grn_discretizer_vtable VTABLE = {
        .struct_size = sizeof VTABLE,
        .flags = GRN_THREAD_SAFE,
        .destroy = release_dataset,
        .cut = repeat_cuts,
    };
    GRN_OUTPUT(discretizer);
    GRN_REQUIRE(discretized != nullptr);
    if (discretized->levels == nullptr)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT,
                        "the dataset has no cut points, as no discretizer made it");
    GRN_CHECK(grn_discretizer_new(&VTABLE, nullptr, GRN_MAX_LEVELS, discretizer, error));
    (*discretizer)->user_data = grn_retain(discretized);
    (*discretizer)->cuts_every_gene = true;
    return GRN_OK;
}
