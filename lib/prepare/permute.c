/* Data without regulation, made from data that may have some. */
#include "core/memory.h"
#include "core/options.h"
#include "core/random.h"
#include "prepare/layout.h"
#include "prepare/prepare.h"
#include "prepare/replicates.h"

#include <string.h>

const grn_option grn_permute_option = {
    .name = "permute",
    .type = GRN_OPTION_TEXT,
    .fallback = "shift",
    .choices = "shift|shuffle",
    .help = "how permutations move each gene's series; a shift keeps them smooth",
};

static void shift(const double *from, double *to, size_t length, grn_random *random)
{
    const size_t offset = grn_random_below(random, length);
    memcpy(to, from + offset, (length - offset) * sizeof *to);
    memcpy(to + length - offset, from, offset * sizeof *to);
}

static void shuffle(const double *from, double *to, size_t length, grn_random *random)
{
    for (size_t i = 0; i < length; i++) {
        const size_t other = grn_random_below(random, i + 1);
        to[i] = to[other];
        to[other] = from[i];
    }
}

grn_status grn_dataset_permute(const grn_dataset *dataset, size_t index, const grn_options *options,
                               grn_dataset **result, grn_error **error)
{
    GRN_OUTPUT(result);
    GRN_REQUIRE(dataset != nullptr);
    grn_status status = GRN_OK;
    size_t *leaders = nullptr;
    GRN_TRY(grn_dataset_group_replicates(dataset, &leaders, error));
    GRN_TRY(grn_dataset_derive(dataset, result, error));

    const bool shifts = grn_options_text_is(options, &grn_permute_option, "shift");
    grn_random seeds =
        grn_random_stream(grn_options_size(options, &grn_seed_option), ~(uint64_t)index);
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        const uint64_t seed = grn_random_bits(&seeds);
        for (size_t series = 0; series < dataset->series_count; series++) {
            const size_t start = dataset->series_starts[series];
            grn_random random = grn_random_stream(seed, leaders[series]);
            (shifts && grn_series_is_time_course(dataset, series) ? shift : shuffle)(
                grn_gene_values(dataset, gene) + start, grn_gene_values(*result, gene) + start,
                grn_series_length(dataset, series), &random);
        }
    }
cleanup:
    grn_free(leaders);
    return status;
}
