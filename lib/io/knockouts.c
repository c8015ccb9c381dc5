/* Tables of knockouts and knockdowns: steady states, each with the gene that its label names
 * clamped. Without labels, the nth sample lacks the nth gene. */
#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"

#include "io/table_file.h"

#include <string.h>

static grn_status list_labels(const grn_axis *axis, grn_names **names, grn_error **error)
{
    GRN_CHECK(grn_names_new(names, error));
    for (size_t i = 0; i < axis->count && axis->lines[i].label != nullptr; i++)
        GRN_CHECK(grn_names_intern(*names, axis->lines[i].label, nullptr, error));
    return GRN_OK;
}

/* The gene in a label such as "G1", "G1(-/-)", "G1_KO_2" or "shG1": the longest stretch that names
 * one, and runs between punctuation or the usual affixes. -1 if there is none. */
static int64_t find_gene(const grn_names *genes, const char *label)
{
    enum { LONGEST = 64 };
    static const char AFFIXES[] = "ko|kd|sh|si|sg|d|del|delta|\xce\x94|\xe2\x88\x86|null|rnai";
    const size_t length = strlen(label);
    int64_t gene = grn_names_match(genes, label);
    for (size_t span = length - 1; gene < 0 && length < LONGEST && span + 1 > 1; span--) {
        for (size_t start = 0; gene < 0 && start + span <= length; start++) {
            const size_t end = start + span;
            char name[LONGEST] = {};
            if ((start > 0 && grn_is_alphanumeric(label[start - 1]) &&
                 !grn_span_in(label, start, AFFIXES)) ||
                (grn_is_alphanumeric(label[end]) && !grn_word_in(label + end, AFFIXES)))
                continue;
            gene = grn_names_match(genes, memcpy(name, label + start, span));
        }
    }
    return gene;
}

static grn_status count_named(const grn_axis *samples, const grn_axis *genes, size_t *count,
                              grn_error **error)
{
    grn_names *names = nullptr;
    const grn_status status = list_labels(genes, &names, error);
    for (size_t i = 0; status == GRN_OK && i < samples->count && samples->lines[i].label; i++)
        *count += find_gene(names, samples->lines[i].label) >= 0;
    grn_release(names);
    return status;
}

/* Rows name the knockouts, unless only the columns can. */
static grn_status orient(const grn_axes *axes, grn_orientation *orientation, grn_error **error)
{
    size_t by_rows = 0, by_columns = 0;
    GRN_CHECK(count_named(&axes->rows, &axes->columns, &by_rows, error));
    GRN_CHECK(count_named(&axes->columns, &axes->rows, &by_columns, error));
    /* If the labels agree, the genes are on the axis that has others besides. */
    const bool in_rows = by_columns > by_rows || axes->fact_rows.count > 0 ||
                         (by_columns == by_rows && by_rows > 0 && axes->rows.count > 2 * by_rows &&
                          axes->rows.count > axes->columns.count);
    *orientation = in_rows ? GRN_GENES_IN_ROWS : GRN_GENES_IN_COLUMNS;
    return GRN_OK;
}

static bool is_numbered(const grn_axis *samples)
{
    for (size_t i = 0; i < samples->count; i++) {
        const char *label = samples->lines[i].label;
        if (label != nullptr && label[grn_count_digits(label)] != '\0')
            return false;
    }
    return true;
}

static grn_status name_clamped(const grn_table_layout *layout, const grn_names *genes,
                               size_t sample, bool follows_order, const char **clamped,
                               grn_error **error)
{
    const char *label = layout->samples.lines[sample].label;
    const int64_t gene = follows_order ? (int64_t)sample : find_gene(genes, label);
    *clamped = gene >= 0 ? layout->genes.lines[gene].label : "";
    if (gene >= 0 || grn_means_unperturbed(label) || grn_word_in(label, "wt*"))
        return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "the knockout '%s' names none of the table's genes, nor the wild type", label);
}

static grn_status describe_samples(const grn_table_layout *layout, const grn_names *genes,
                                   grn_facts *facts, grn_error **error)
{
    if (genes->count != layout->genes.count)
        return GRN_FAIL(error, GRN_ERROR_DATA, "a table of knockouts must name each gene once");
    const char *first = layout->samples.lines[0].label;
    const bool follows_order =
        is_numbered(&layout->samples) && (first == nullptr || find_gene(genes, first) < 0);
    if (follows_order && layout->samples.count != layout->genes.count)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "the table has %zu unnamed knockout%s for %zu genes; start each row with "
                        "the gene that was knocked out",
                        layout->samples.count, grn_plural(layout->samples.count), genes->count);
    facts->count = layout->samples.count;
    for (size_t sample = 0; sample < facts->count; sample++) {
        const char *clamped = nullptr;
        GRN_CHECK(name_clamped(layout, genes, sample, follows_order, &clamped, error));
        GRN_CHECK(grn_facts_set(facts, GRN_ROLE_CLAMPED, sample, clamped, error));
        GRN_CHECK(grn_facts_set(facts, GRN_ROLE_CONDITION, sample,
                                *clamped != '\0' ? clamped : "wild type", error));
        GRN_CHECK(grn_facts_set(facts, GRN_ROLE_KIND, sample,
                                grn_series_kind_words[GRN_SERIES_STEADY_STATES], error));
    }
    facts->are_separate = true;
    return GRN_OK;
}

grn_status grn_knockouts_from_input(grn_input input, const grn_options *options,
                                    grn_dataset **dataset, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_table_file file = {};
    grn_design design = {};
    grn_names *genes = nullptr;
    grn_orientation orientation = GRN_GENES_IN_COLUMNS;
    GRN_TRY(grn_table_file_open(input, options, &file, error));
    GRN_TRY(grn_axes_find(&file.frame, &file.axes, error));
    GRN_TRY(orient(&file.axes, &orientation, error));
    GRN_TRY(grn_lay_out_wide(&file.axes, orientation, &file.layout, &file.notes, error));
    GRN_TRY(list_labels(&file.layout.genes, &genes, error));
    if (file.axes.fact_rows.count == 0)
        GRN_TRY(describe_samples(&file.layout, genes, &file.facts, error));
    GRN_TRY(grn_table_file_finish(&file, "", options, &design, error));
    *dataset = grn_retain(design.dataset);
cleanup:
    grn_design_clear(&design);
    grn_release(genes);
    grn_table_file_clear(&file);
    return grn_input_blame(input, status, error);
}
