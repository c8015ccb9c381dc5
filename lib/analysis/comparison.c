#include "analysis/comparison.h"

#include "analysis/calls.h"
#include "analysis/genes.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"
#include "data/gene_list.h"

#include <math.h>

static const grn_option UNDIRECTED = {
    .name = "undirected",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "count an arc as right in either direction",
};

static const grn_option MATCH_LAGS = {
    .name = "match-lags",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "count an arc as right only at the right lag",
};

static const grn_option SELF_PAIRS = {
    .name = "self-pairs",
    .type = GRN_OPTION_FLAG,
    .fallback = "0",
    .help = "also count each gene paired with itself",
};

const grn_component grn_evaluate_call = {
    .kind = "call",
    .name = "evaluate",
    .help = "comparing a network with a known one",
    .options = GRN_OPTIONS(&grn_genes_option, &grn_regulators_option, &grn_targets_option,
                           &UNDIRECTED, &MATCH_LAGS, &SELF_PAIRS),
};

/* What a network could have claimed. */
typedef struct scope {
    grn_names *genes;
    bool *regulates, *is_target;
    bool undirected, match_lags, self_pairs;
    size_t longest_lag;
} scope;

static grn_status choose_roles(scope *pairs, const grn_options *options, grn_notes *notes,
                               grn_error **error)
{
    grn_status status = GRN_OK;
    grn_dataset *listed = nullptr;
    GRN_TRY(GRN_ALLOCATE(pairs->regulates, pairs->genes->count, error));
    GRN_TRY(GRN_ALLOCATE(pairs->is_target, pairs->genes->count, error));
    GRN_TRY(grn_dataset_create(pairs->genes, 1, &listed, error));
    GRN_TRY(grn_dataset_choose_genes(listed, options, &grn_regulators_option, pairs->regulates,
                                     notes, error));
    status = grn_dataset_choose_genes(listed, options, &grn_targets_option, pairs->is_target, notes,
                                      error);
cleanup:
    grn_dataset_free(listed);
    return status;
}

static bool covers(const scope *pairs, size_t from, size_t to)
{
    if (from == to && !pairs->self_pairs)
        return false;
    return (pairs->regulates[from] && pairs->is_target[to]) ||
           (pairs->undirected && pairs->regulates[to] && pairs->is_target[from]);
}

static double scope_size(const scope *pairs)
{
    double regulators = 0, targets = 0, both = 0;
    for (size_t gene = 0; gene < pairs->genes->count; gene++) {
        regulators += pairs->regulates[gene];
        targets += pairs->is_target[gene];
        both += pairs->regulates[gene] && pairs->is_target[gene];
    }
    double size = regulators * targets;
    if (!pairs->self_pairs)
        size -= both;
    if (pairs->undirected)
        size -= both * (both - 1) / 2;
    return size * ((double)pairs->longest_lag + 1);
}

static grn_status check_lags(const grn_network *network, const char *noun, grn_error **error)
{
    for (size_t i = 0; i < network->arc_count; i++) {
        const grn_arc *arc = &network->arcs[i];
        if (arc->lag == GRN_LAG_NONE || arc->lag > GRN_MAX_SAMPLES)
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "match-lags needs lags, but the %s gives none from '%s' to '%s'", noun,
                            network->genes->texts[arc->regulator],
                            network->genes->texts[arc->target]);
    }
    return GRN_OK;
}

/* A lag takes 24 bits and a gene 20, which hold GRN_MAX_SAMPLES and GRN_MAX_GENES. */
static uint64_t key_of(scope *pairs, const grn_arc *arc)
{
    const bool swap = pairs->undirected && arc->target < arc->regulator;
    const uint64_t first = swap ? arc->target : arc->regulator;
    const uint64_t second = swap ? arc->regulator : arc->target;
    const uint64_t lag = pairs->match_lags ? (uint64_t)arc->lag : 0;
    pairs->longest_lag = grn_max(pairs->longest_lag, lag);
    return lag << 40 | first << 20 | second;
}

static int compare_keys(const void *left, const void *right, void *)
{
    const grn_claim *a = left, *b = right;
    return GRN_COMPARE(a->key, b->key);
}

/* Sorts by key and makes one claim of those that repeat. Returns how many remain. */
static size_t merge_repeats(grn_claim *claims, size_t count)
{
    grn_sort(claims, count, sizeof *claims, compare_keys, nullptr);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || claims[kept - 1].key != claims[i].key) {
            claims[kept++] = claims[i];
            continue;
        }
        grn_claim *first = &claims[kept - 1];
        first->position = grn_min(first->position, claims[i].position);
        first->weight = fmax(first->weight, claims[i].weight);
    }
    return kept;
}

static grn_status list_claims(scope *pairs, const grn_network *network, const char *noun,
                              grn_comparison *list, grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *matched = nullptr;
    GRN_TRY(grn_network_on_genes(network, pairs->genes, noun, &matched, notes, error));
    if (pairs->match_lags)
        GRN_TRY(check_lags(matched, noun, error));
    GRN_TRY(GRN_ALLOCATE(list->claims, matched->arc_count, error));
    size_t count = 0;
    for (size_t i = 0; i < matched->arc_count; i++) {
        const grn_arc *arc = &matched->arcs[i];
        const double weight =
            network->lacks_weights ? (double)(matched->arc_count - i) : arc->weight;
        if (covers(pairs, arc->regulator, arc->target))
            list->claims[count++] = (grn_claim){key_of(pairs, arc), i, weight, false};
    }
    list->claim_count = merge_repeats(list->claims, count);
    const size_t ignored = matched->arc_count - count;
    if (ignored > 0)
        status = grn_notes_format(notes, error,
                                  "ignored %zu arc%s of the %s: self arcs, or outside the listed "
                                  "regulators and targets",
                                  ignored, grn_plural(ignored), noun);
cleanup:
    grn_network_free(matched);
    return status;
}

/* Both lists are in the order of their keys. */
static void mark_correct(grn_comparison *comparison, const grn_comparison *truth)
{
    size_t at = 0;
    for (size_t i = 0; i < comparison->claim_count; i++) {
        grn_claim *claim = &comparison->claims[i];
        while (at < truth->claim_count && truth->claims[at].key < claim->key)
            at++;
        claim->correct = at < truth->claim_count && truth->claims[at].key == claim->key;
    }
}

static bool share_a_gene(const grn_names *a, const grn_names *b)
{
    for (size_t gene = 0; gene < a->count; gene++)
        if (grn_match_gene(a, gene, b) >= 0)
            return true;
    return false;
}

/* Notes what would make the figures mislead. */
static grn_status check_networks(const grn_network *network, const grn_network *gold,
                                 bool undirected, grn_notes *notes, grn_error **error)
{
    if (gold->arc_count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the gold standard has no arcs");
    if (network->arc_count > 0 && !share_a_gene(network->genes, gold->genes))
        GRN_CHECK(grn_notes_format(notes, error,
                                   "the network and the gold standard share no gene: one has names "
                                   "like '%s', the other like '%s'",
                                   network->genes->texts[0], gold->genes->texts[0]));
    size_t headless = 0;
    for (size_t i = 0; i < network->arc_count; i++)
        headless += !network->arcs[i].directed;
    if (undirected || headless == 0)
        return GRN_OK;
    return grn_notes_format(
        notes, error,
        "judged %zu arc%s of unknown direction as listed; the option undirected "
        "ignores directions",
        headless, grn_plural(headless));
}

grn_status grn_compare_networks(const grn_network *network, const grn_network *gold,
                                const grn_options *options, grn_comparison *comparison,
                                grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_comparison truth = {};
    scope pairs = {
        .undirected = grn_options_flag(options, &UNDIRECTED),
        .match_lags = grn_options_flag(options, &MATCH_LAGS),
        .self_pairs = grn_options_flag(options, &SELF_PAIRS),
    };
    GRN_TRY(check_networks(network, gold, pairs.undirected, notes, error));
    GRN_TRY(grn_covered_genes(network, gold, options, &pairs.genes, error));
    GRN_TRY(choose_roles(&pairs, options, notes, error));
    GRN_TRY(list_claims(&pairs, gold, "gold standard", &truth, notes, error));
    if (truth.claim_count == 0)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA,
                         "the gold standard has no arc among the pairs that are compared"));
    GRN_TRY(list_claims(&pairs, network, "network", comparison, notes, error));
    mark_correct(comparison, &truth);
    comparison->positives = (double)truth.claim_count;
    comparison->negatives = scope_size(&pairs) - comparison->positives;
cleanup:
    grn_free(truth.claims);
    grn_free(pairs.regulates);
    grn_free(pairs.is_target);
    grn_release(pairs.genes);
    return status;
}
