#include "lag/choice.h"

#include "core/memory.h"

grn_status grn_gene_choice_init(grn_gene_choice *choice, const grn_dataset *dataset,
                                const grn_options *options, const grn_option *option,
                                grn_error **error)
{
    *choice = (grn_gene_choice){};
    GRN_CHECK(GRN_ALLOCATE(choice->genes, dataset->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(choice->is_chosen, dataset->gene_count, error));
    GRN_CHECK(GRN_ALLOCATE(choice->ranks, dataset->gene_count, error));
    GRN_CHECK(grn_dataset_choose_genes(dataset, options, option, choice->is_chosen, &choice->notes,
                                       error));
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        choice->ranks[gene] = choice->count;
        if (choice->is_chosen[gene])
            choice->genes[choice->count++] = gene;
    }
    return GRN_OK;
}

void grn_gene_choice_clear(grn_gene_choice *choice)
{
    grn_free(choice->genes);
    grn_free(choice->is_chosen);
    grn_free(choice->ranks);
    grn_notes_clear(&choice->notes);
}
