/* A share of a posterior as bytes: a head, the priors, and the targets' records. */
#include "search/posterior/posterior.h"

#include "core/memory.h"
#include "core/random.h"
#include "score/table.h"

#include <string.h>

typedef struct share_head {
    uint64_t checksum; /* of all that follows */
    uint64_t fingerprint, round, first, count, is_sampled;
} share_head;

/* The size is a multiple of 4. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = grn_mix(hash + word + 1);
    }
    return hash;
}

/* Of the settings, the sizes, and the first and last genes' values. */
static uint64_t fingerprint(const grn_posterior *posterior)
{
    const grn_problem *problem = posterior->problem;
    const grn_dataset *dataset = problem->table->dataset;
    const uint64_t settings[] = {
        problem->seed,
        problem->target_count,
        problem->candidate_count,
        problem->min_lag,
        posterior->round_count,
        posterior->sweeps,
        posterior->slot_count,
        posterior->prior_count,
        posterior->record_words,
        posterior->variant_count,
        posterior->input_count,
        problem->regulator_count,
    };
    const size_t row = dataset->sample_count * sizeof(double);
    uint64_t hash = hash_bytes(0, settings, sizeof settings);
    hash = hash_bytes(hash, grn_gene_values(dataset, 0), row);
    return hash_bytes(hash, grn_gene_values(dataset, dataset->gene_count - 1), row);
}

static uint64_t checksum(const void *bytes, size_t size)
{
    return hash_bytes(0, (const char *)bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

static size_t priors_size(const grn_posterior *posterior)
{
    return posterior->prior_count * sizeof *posterior->prior_block;
}

static size_t records_size(const grn_posterior *posterior, size_t count)
{
    return count * posterior->record_words * sizeof *posterior->record_block;
}

bool grn_posterior_has_share(const grn_posterior *posterior, size_t first, size_t count)
{
    const size_t targets = posterior->problem->target_count;
    return first <= targets && count <= targets - first;
}

size_t grn_posterior_share_size(const grn_posterior *posterior, size_t count)
{
    if (posterior == nullptr || !grn_posterior_has_share(posterior, 0, count))
        return 0;
    return sizeof(share_head) + priors_size(posterior) + records_size(posterior, count);
}

grn_status grn_posterior_save(const grn_posterior *posterior, size_t first, size_t count,
                              void *bytes, grn_error **error)
{
    GRN_REQUIRE(posterior != nullptr && bytes != nullptr &&
                grn_posterior_has_share(posterior, first, count));
    share_head head = {0, fingerprint(posterior), posterior->round, first, count, true};
    for (size_t index = first; index < first + count; index++)
        if (grn_posterior_record(posterior, index).head->rounds_done <= posterior->round)
            head.is_sampled = false;
    char *priors = (char *)bytes + sizeof head;
    memcpy(bytes, &head, sizeof head);
    memcpy(priors, posterior->prior_block, priors_size(posterior));
    memcpy(priors + priors_size(posterior),
           posterior->record_block + first * posterior->record_words,
           records_size(posterior, count));
    head.checksum = checksum(bytes, grn_posterior_share_size(posterior, count));
    memcpy(bytes, &head, sizeof head);
    return GRN_OK;
}

grn_status grn_posterior_load(grn_posterior *posterior, const void *bytes, size_t size,
                              grn_error **error)
{
    GRN_REQUIRE(posterior != nullptr && bytes != nullptr);
    share_head head = {};
    memcpy(&head, bytes, grn_min(size, sizeof head));
    if (size < sizeof head || size % sizeof(uint32_t) != 0 ||
        head.checksum != checksum(bytes, size))
        return GRN_FAIL(error, GRN_ERROR_DATA, "the share of the posterior is damaged");
    if (head.fingerprint != fingerprint(posterior) || head.round > posterior->round_count ||
        !grn_posterior_has_share(posterior, head.first, head.count) ||
        size != grn_posterior_share_size(posterior, head.count))
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the share is of a posterior with other data or other options");
    if (head.is_sampled && head.round != posterior->round)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the share was sampled in round %zu, but this is %zu",
                        (size_t)head.round + 1, posterior->round + 1);

    const char *priors = (const char *)bytes + sizeof head;
    posterior->round = head.round;
    memcpy(posterior->prior_block, priors, priors_size(posterior));
    memcpy(posterior->record_block + head.first * posterior->record_words,
           priors + priors_size(posterior), records_size(posterior, head.count));
    return GRN_OK;
}
