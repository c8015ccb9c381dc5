/* The best network over the genes of a subset, whose parents all lie within it, is the best over
 * one gene fewer plus that gene's best choice among the rest (Silander and Myllymaki). */
#include "core/memory.h"
#include "search/exact/choices.h"

enum { PIECE_BITS = 7, PIECE_VALUES = 1 << PIECE_BITS, PIECES = 4, WORD_BITS = 64 };
static_assert(PIECES * PIECE_BITS >= GRN_MOST_COUPLED, "the pieces must cover a subset");

/* For 64 choices: which of them each piece of a subset has all that they need from. */
typedef struct sieve {
    uint64_t passes[PIECES][PIECE_VALUES];
} sieve;

typedef struct programme {
    const grn_choices *choices;
    sieve *sieves[GRN_MOST_COUPLED];
    double *values;     /* for each subset */
    uint8_t *last_gene; /* of its best order, from 1; 0 if no order reaches it */
} programme;

static size_t piece_of(uint32_t subset, size_t piece)
{
    return subset >> piece * PIECE_BITS & (PIECE_VALUES - 1);
}

static grn_status make_sieves(const grn_choices *choices, sieve **sieves, grn_error **error)
{
    GRN_CHECK(GRN_ALLOCATE(*sieves, choices->count / WORD_BITS + 1, error));
    for (size_t i = 0; i < choices->count; i++)
        for (size_t piece = 0; piece < PIECES; piece++) {
            const size_t needs = piece_of(choices->items[i].needs, piece);
            for (size_t has = needs; has < PIECE_VALUES; has = (has + 1) | needs)
                (*sieves)[i / WORD_BITS].passes[piece][has] |= UINT64_C(1) << i % WORD_BITS;
        }
    return GRN_OK;
}

/* NULL if the gene's required parents are not all available. */
static inline const grn_choice *best_choice(const programme *plan, size_t gene, uint32_t available)
{
    const grn_choices *choices = &plan->choices[gene];
    for (size_t word = 0; word * WORD_BITS < choices->count; word++) {
        uint64_t passes = UINT64_MAX;
        for (size_t piece = 0; piece < PIECES; piece++)
            passes &= plan->sieves[gene][word].passes[piece][piece_of(available, piece)];
        if (passes != 0)
            return &choices->items[word * WORD_BITS + (size_t)__builtin_ctzll(passes)];
    }
    return nullptr;
}

/* A gene that can have its best choice loses nothing by coming next, so no other need be tried. */
static uint32_t worth_trying(const programme *plan, uint32_t placed, uint32_t left)
{
    for (uint32_t genes = left; genes != 0; genes &= genes - 1)
        if ((plan->choices[__builtin_ctz(genes)].items[0].needs & ~placed) == 0)
            return genes & -genes;
    return left;
}

static void extend(programme *plan, uint32_t placed, uint32_t genes)
{
    for (; genes != 0; genes &= genes - 1) {
        const size_t gene = (size_t)__builtin_ctz(genes);
        const grn_choice *choice = best_choice(plan, gene, placed);
        if (choice == nullptr)
            continue;
        const uint32_t grown = placed | 1U << gene;
        const double value = plan->values[placed] + choice->value;
        if (plan->last_gene[grown] == 0 || value > plan->values[grown]) {
            plan->values[grown] = value;
            plan->last_gene[grown] = (uint8_t)(gene + 1);
        }
    }
}

static void read_off(const programme *plan, uint32_t placed, const grn_coupled_genes *coupled,
                     grn_graph *graph)
{
    while (placed != 0) {
        const size_t gene = plan->last_gene[placed] - 1U;
        placed &= ~(1U << gene);
        const grn_choice *choice = best_choice(plan, gene, placed);
        const grn_set set = grn_choices_set(&plan->choices[gene], choice);
        grn_graph_assign(graph, coupled->genes[gene], set, choice->value);
    }
}

grn_status grn_choices_combine(const grn_choices *choices, const grn_coupled_genes *coupled,
                               grn_job *job, grn_graph *graph, grn_error **error)
{
    enum { SUBSETS_PER_POLL = 4096 };
    grn_status status = GRN_OK;
    const uint32_t all = (1U << coupled->count) - 1;
    programme plan = {.choices = choices};
    for (size_t gene = 0; gene < coupled->count; gene++)
        GRN_TRY(make_sieves(&choices[gene], &plan.sieves[gene], error));
    GRN_TRY(GRN_ALLOCATE(plan.values, all + 1U, error));
    GRN_TRY(GRN_ALLOCATE(plan.last_gene, all + 1U, error));
    for (uint32_t placed = 0; placed < all; placed++) {
        if (placed % SUBSETS_PER_POLL == 0)
            GRN_TRY(grn_job_advance(job, (double)placed / all, error));
        if (placed == 0 || plan.last_gene[placed] != 0)
            extend(&plan, placed, worth_trying(&plan, placed, all & ~placed));
    }
    read_off(&plan, all, coupled, graph);
cleanup:
    for (size_t gene = 0; gene < coupled->count; gene++)
        grn_free(plan.sieves[gene]);
    grn_free(plan.values);
    grn_free(plan.last_gene);
    return status;
}
