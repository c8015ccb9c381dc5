#include "analysis/genes.h"

#include "core/memory.h"
#include "core/text.h"

const grn_option grn_genes_option = {
    .name = "genes",
    .type = GRN_OPTION_GENES,
    .help = "the genes that were analysed, with or without arcs; as a file, the expression data",
};

int64_t grn_match_gene(const grn_names *from, size_t gene, const grn_names *to)
{
    const int64_t match = grn_names_match(to, from->texts[gene]);
    const int64_t twin = match >= 0 ? grn_names_find(from, to->texts[match]) : -1;
    return twin < 0 || twin == (int64_t)gene ? match : -1;
}

static grn_status unite(const grn_names *first, const grn_names *second, grn_names *both,
                        grn_error **error)
{
    for (size_t gene = 0; gene < first->count; gene++)
        GRN_CHECK(grn_names_intern(both, first->texts[gene], nullptr, error));
    for (size_t gene = 0; gene < second->count; gene++)
        if (grn_match_gene(second, gene, first) < 0)
            GRN_CHECK(grn_names_intern(both, second->texts[gene], nullptr, error));
    return GRN_OK;
}

grn_status grn_covered_genes(const grn_network *network, const grn_network *other,
                             const grn_options *options, grn_names **genes, grn_error **error)
{
    const grn_names *listed = grn_options_object(options, &grn_genes_option);
    if (listed != nullptr && listed->count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the list of genes is empty");
    if (listed != nullptr || other == nullptr) {
        *genes = grn_retain(listed != nullptr ? listed : network->genes);
        return GRN_OK;
    }
    grn_names *both = nullptr;
    GRN_CHECK(grn_names_new(&both, error));
    const grn_status status = unite(network->genes, other->genes, both, error);
    *genes = grn_keep_if_ok(both, status);
    return status;
}

static grn_status copy_arcs(const grn_network *network, const int64_t *numbers, grn_network *copy,
                            grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(copy->arcs, copy->arc_capacity, network->arc_count, error));
    for (size_t i = 0; i < network->arc_count; i++) {
        grn_arc arc = network->arcs[i];
        if (numbers[arc.regulator] < 0 || numbers[arc.target] < 0)
            continue;
        arc.regulator = (uint32_t)numbers[arc.regulator];
        arc.target = (uint32_t)numbers[arc.target];
        copy->arcs[copy->arc_count++] = arc;
    }
    return GRN_OK;
}

grn_status grn_network_on_genes(const grn_network *network, const grn_names *genes,
                                const char *noun, grn_network **copy, grn_notes *notes,
                                grn_error **error)
{
    grn_status status = GRN_OK;
    grn_network *made = nullptr;
    int64_t *numbers = nullptr;
    grn_mention absent = {};
    GRN_TRY(GRN_ALLOCATE(numbers, network->genes->count, error));
    for (size_t gene = 0; gene < network->genes->count; gene++)
        if ((numbers[gene] = grn_match_gene(network->genes, gene, genes)) < 0)
            grn_mention_add(&absent, network->genes->texts[gene]);
    if (absent.count > 0 && absent.count == network->genes->count)
        GRN_TRY(GRN_FAIL(error, GRN_ERROR_DATA,
                         "none of the %s's genes (%s) is in the data, whose genes have names like "
                         "'%s'",
                         noun, absent.text, genes->texts[0]));

    GRN_TRY(grn_network_create(genes, &made, error));
    GRN_TRY(copy_arcs(network, numbers, made, error));
    const size_t dropped = network->arc_count - made->arc_count;
    if (dropped > 0 && notes != nullptr)
        status = grn_notes_format(notes, error,
                                  "dropped %zu arc%s of the %s, on genes not in the data: %s",
                                  dropped, grn_plural(dropped), noun, absent.text);
cleanup:
    grn_free(numbers);
    *copy = grn_keep_if_ok(made, status);
    return status;
}
