/* The sets that one target might need when cycles deny it its best: for each choice of coupled
 * parents, the best set, unless fewer of them do as well. */
#ifndef GRN_SEARCH_EXACT_CHOICES_H
#define GRN_SEARCH_EXACT_CHOICES_H

#include "search/exact/enumerator.h"

/* The subsets of this many genes take 300 MB. */
enum { GRN_MOST_COUPLED = 25 };

/* Genes that are both targets and lag-0 candidates. */
typedef struct grn_coupled_genes {
    size_t genes[GRN_MOST_COUPLED], count;
} grn_coupled_genes;

typedef struct grn_choice {
    double value;
    uint32_t needs;     /* a bit for each coupled gene that is a lag-0 parent */
    size_t start, size; /* among the parents */
} grn_choice;

/* Best first. Valid when zeroed. */
typedef struct grn_choices {
    grn_choice *items;
    size_t count, capacity;
    grn_parent *parents;
    size_t parent_count, parent_capacity;
} grn_choices;

grn_status grn_choices_list(grn_choices *choices, grn_enumerator *enumerator, size_t target,
                            const grn_coupled_genes *coupled, grn_error **error);
grn_status grn_choices_add(grn_choices *choices, uint32_t needs, grn_set set, double value,
                           grn_error **error);
void grn_choices_clear(grn_choices *choices);

static inline grn_set grn_choices_set(const grn_choices *choices, const grn_choice *choice)
{
    return (grn_set){choices->parents + choice->start, choice->size};
}

/* Finds the best order of the genes by dynamic programming over their subsets, and gives each its
 * best choice in that order. choices[i] is for the i-th coupled gene. */
grn_status grn_choices_combine(const grn_choices *choices, const grn_coupled_genes *coupled,
                               grn_job *job, grn_graph *graph, grn_error **error);

#endif
