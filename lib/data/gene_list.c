#include "data/gene_list.h"

const grn_option grn_regulators_option = {
    .name = "regulators",
    .type = GRN_OPTION_GENES,
    .help = "the only genes that may regulate, such as transcription factors",
};

const grn_option grn_targets_option = {
    .name = "targets",
    .type = GRN_OPTION_GENES,
    .help = "the only genes to find regulators for",
};

static bool names_a_sample(const grn_dataset *dataset, const grn_names *list)
{
    for (size_t sample = 0; sample < dataset->sample_count; sample++)
        if (grn_names_match(list, grn_dataset_sample_name(dataset, sample)) >= 0)
            return true;
    return false;
}

static grn_status refuse_list(const grn_dataset *dataset, const grn_names *list, const char *noun,
                              const grn_mention *absent, grn_error **error)
{
    if (list->count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the list of %s is empty", noun);
    if (names_a_sample(dataset, list))
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the %s (%s) name samples and not genes, so the table was read the wrong "
                        "way round; set genes-in to rows or columns",
                        noun, absent->text);
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "none of the %s (%s) is in the data, whose genes have names like '%s'", noun,
                    absent->text, dataset->genes->texts[0]);
}

grn_status grn_dataset_choose_genes(const grn_dataset *dataset, const grn_options *options,
                                    const grn_option *option, bool *chosen, grn_notes *notes,
                                    grn_error **error)
{
    const grn_names *list = grn_options_object(options, option);
    for (size_t gene = 0; gene < dataset->gene_count; gene++)
        chosen[gene] = list == nullptr;
    if (list == nullptr)
        return GRN_OK;

    grn_mention absent = {};
    for (size_t i = 0; i < list->count; i++) {
        const int64_t gene = grn_names_match(dataset->genes, list->texts[i]);
        if (gene >= 0)
            chosen[gene] = true;
        else
            grn_mention_add(&absent, list->texts[i]);
    }
    if (absent.count == list->count)
        return refuse_list(dataset, list, option->name, &absent, error);
    if (absent.count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error, "%zu of the %zu %s %s not among the analysed genes: %s",
                            absent.count, list->count, option->name,
                            absent.count == 1 ? "is" : "are", absent.text);
}
