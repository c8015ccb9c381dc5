/* Writing a dataset, with genes in rows. What its header cannot say about the samples goes in
 * comment rows above it, which other programs skip. */
#include "core/job.h"
#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"
#include "io/facts.h"
#include "io/grid.h"
#include "io/label.h"
#include "io/number.h"
#include "io/output.h"

#include <string.h>

static char ending(const grn_dataset *dataset, size_t sample)
{
    return sample + 1 < dataset->sample_count ? '\t' : '\n';
}

/* The sample's own name, or else one like "10", "alpha:10" or "sample3". */
static char *make_heading(const grn_dataset *dataset, size_t series, size_t sample)
{
    const char *name = grn_dataset_sample_name(dataset, sample);
    if (name != nullptr && *name != '\0')
        return grn_text_copy(name);
    if (!dataset->has_times || dataset->series[series].kind >= GRN_SERIES_STEADY_STATES)
        return grn_text_format("sample%zu", sample + 1);
    char time[GRN_REAL_TEXT_SIZE];
    grn_format_real(dataset->times[sample], time);
    return dataset->series_count == 1
               ? grn_text_copy(time)
               : grn_text_format("%s:%s", dataset->series[series].name, time);
}

static grn_status make_headings(const grn_dataset *dataset, char **headings, grn_error **error)
{
    for (size_t series = 0; series < dataset->series_count; series++)
        for (size_t i = dataset->series_starts[series]; i < dataset->series_starts[series + 1]; i++)
            if ((headings[i] = make_heading(dataset, series, i)) == nullptr)
                return GRN_NO_MEMORY(error);
    return GRN_OK;
}

static bool has_same_design(const grn_dataset *a, const grn_design *design)
{
    const grn_dataset *b = design->dataset;
    bool same = a->has_times == b->has_times && a->series_count == b->series_count;
    for (size_t i = 0; same && i < a->sample_count; i++)
        same = design->sources[i] == i && a->times[i] == b->times[i];
    for (size_t i = 0; same && i < a->series_count; i++)
        same =
            a->series_starts[i] == b->series_starts[i] && a->series[i].kind == b->series[i].kind &&
            a->series[i].clamped_count == 0 && strcmp(a->series[i].name, b->series[i].name) == 0 &&
            strcmp(grn_dataset_series_condition(a, i), grn_dataset_series_condition(b, i)) == 0 &&
            strcmp(grn_dataset_series_replicate(a, i), grn_dataset_series_replicate(b, i)) == 0;
    return same;
}

static bool is_unusual(const char *name)
{
    for (const char *at = name; *at != '\0'; at++)
        if ((unsigned char)*at < ' ')
            return true;
    return strpbrk(name, "\",;") != nullptr || strcmp(name, "gene") == 0;
}

/* True if a reader could take a gene for a fact, genes for times or samples, or a name for two. */
static bool has_misleading_names(const grn_dataset *dataset, char *const *headings)
{
    const char *first = dataset->genes->texts[0],
               *last = dataset->genes->texts[dataset->gene_count - 1];
    grn_label label;
    grn_label_parse(first, GRN_ENDS_AS_IT_SEEMS, &label);
    bool misleads = dataset->sample_count < 2 || label.evidence == GRN_TIME_STATED ||
                    (label.evidence == GRN_TIME_POSSIBLE && label.time != 1) ||
                    !grn_is_letter(*first) || grn_heading_role(first) != GRN_ROLE_NONE ||
                    grn_heading_role(last) != GRN_ROLE_NONE ||
                    (!dataset->has_times && grn_dataset_sample_name(dataset, 0) != nullptr);
    for (size_t gene = 0; gene < dataset->gene_count && !misleads; gene++)
        misleads = is_unusual(dataset->genes->texts[gene]);
    for (size_t sample = 0; sample < dataset->sample_count && !misleads; sample++)
        misleads =
            is_unusual(headings[sample]) || grn_heading_role(headings[sample]) != GRN_ROLE_NONE;
    return misleads;
}

/* Asks the reader what it would make of the headings alone. */
static grn_status headings_suffice(const grn_dataset *dataset, char **headings, bool *suffice,
                                   grn_error **error)
{
    const grn_facts facts = {dataset->sample_count, .of[GRN_ROLE_SAMPLE] = (const char **)headings};
    grn_names *gene = nullptr;
    grn_design design = {};
    grn_notes notes = {};
    grn_status status = grn_names_from_genes((const char *[]){"G"}, 1, &gene, nullptr);
    if (status == GRN_OK)
        status = grn_design_make(&facts, gene, "", nullptr, &design, &notes, nullptr);
    *suffice = status == GRN_OK && has_same_design(dataset, &design) &&
               !has_misleading_names(dataset, headings);
    grn_release(gene);
    grn_design_clear(&design);
    grn_notes_clear(&notes);
    return status == GRN_ERROR_MEMORY ? GRN_NO_MEMORY(error) : GRN_OK;
}

static char *list_clamped(const grn_dataset *dataset, const grn_series *series)
{
    size_t size = 1;
    for (size_t i = 0; i < series->clamped_count; i++)
        size += strlen(dataset->genes->texts[series->clamped[i]]) + 1;
    char *list = grn_allocate(size, 1), *end = list;
    for (size_t i = 0; list != nullptr && i < series->clamped_count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? ";" : ""), dataset->genes->texts[series->clamped[i]]);
    return list;
}

static char *describe_series(const grn_dataset *dataset, size_t series, grn_role role)
{
    const grn_series *about = &dataset->series[series];
    switch (role) {
    case GRN_ROLE_SERIES:
        return grn_text_copy(about->name);
    case GRN_ROLE_CONDITION:
        return grn_text_copy(grn_dataset_series_condition(dataset, series));
    case GRN_ROLE_REPLICATE:
        return grn_text_copy(grn_dataset_series_replicate(dataset, series));
    case GRN_ROLE_KIND:
        return grn_text_copy(
            about->kind != GRN_SERIES_TIME_COURSE ? grn_series_kind_words[about->kind] : "");
    default:
        return list_clamped(dataset, about);
    }
}

/* Writes the row of one fact, unless no series has it. */
static grn_status put_fact(grn_output *output, const grn_dataset *dataset, grn_role role,
                           const char *heading, char separator, grn_error **error)
{
    bool has_begun = false;
    for (size_t series = 0; series < dataset->series_count; series++) {
        char *text = describe_series(dataset, series, role);
        if (text == nullptr)
            return GRN_NO_MEMORY(error);
        const size_t start = dataset->series_starts[series];
        if (!has_begun && *text != '\0') {
            has_begun = true;
            grn_put_format(output, "%s%c", heading, separator);
            for (size_t i = 0; i < start; i++)
                grn_put_text_cell(output, "", '\t');
        }
        for (size_t i = start; has_begun && i < dataset->series_starts[series + 1]; i++)
            grn_put_text_cell(output, text, ending(dataset, i));
        grn_free(text);
    }
    return GRN_OK;
}

static grn_status put_facts(grn_output *output, const grn_dataset *dataset, char separator,
                            grn_error **error)
{
    GRN_CHECK(put_fact(output, dataset, GRN_ROLE_SERIES, GRN_LITERAL_TABLE, separator, error));
    GRN_CHECK(put_fact(output, dataset, GRN_ROLE_CONDITION, "#condition", separator, error));
    GRN_CHECK(put_fact(output, dataset, GRN_ROLE_REPLICATE, "#replicate", separator, error));
    GRN_CHECK(put_fact(output, dataset, GRN_ROLE_KIND, "#kind", separator, error));
    GRN_CHECK(put_fact(output, dataset, GRN_ROLE_CLAMPED, "#clamped", separator, error));
    if (!dataset->has_times)
        return GRN_OK;
    grn_put_format(output, "#time%c", separator);
    for (size_t i = 0; i < dataset->sample_count; i++)
        grn_put_real_cell(output, dataset->times[i], ending(dataset, i));
    return GRN_OK;
}

static grn_status put_genes(grn_output *output, const grn_dataset *dataset,
                            const grn_options *options, grn_error **error)
{
    grn_job job;
    grn_job_init(&job, options, "writing");
    for (size_t gene = 0; gene < dataset->gene_count; gene++) {
        GRN_CHECK(grn_job_advance(&job, (double)gene / (double)dataset->gene_count, error));
        const double *values = grn_gene_values(dataset, gene);
        grn_put_text_cell(output, dataset->genes->texts[gene], '\t');
        for (size_t i = 0; i < dataset->sample_count; i++)
            grn_put_real_cell(output, values[i], ending(dataset, i));
    }
    return GRN_OK;
}

grn_status grn_dataset_write(const grn_dataset *dataset, const char *path,
                             const grn_options *options, grn_error **error)
{
    GRN_REQUIRE(dataset != nullptr && path != nullptr);
    const grn_format format = grn_format_choose(path, options);
    if (format != GRN_FORMAT_TSV && format != GRN_FORMAT_CSV)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "%s: a table is written as tsv or csv", path);
    grn_status status = GRN_OK;
    grn_output *output = nullptr;
    char **headings = nullptr;
    bool suffice = false;
    GRN_TRY(GRN_ALLOCATE(headings, dataset->sample_count, error));
    GRN_TRY(make_headings(dataset, headings, error));
    GRN_TRY(headings_suffice(dataset, headings, &suffice, error));
    GRN_TRY(grn_output_open_as(path, format, &output, error));
    if (!suffice)
        GRN_TRY(put_facts(output, dataset, format == GRN_FORMAT_CSV ? ',' : '\t', error));
    grn_put_text_cell(output, "gene", '\t');
    for (size_t i = 0; i < dataset->sample_count; i++)
        grn_put_text_cell(output, headings[i], ending(dataset, i));
    GRN_TRY(put_genes(output, dataset, options, error));
    status = grn_output_commit(output, error);
cleanup:
    for (size_t i = 0; headings != nullptr && i < dataset->sample_count; i++)
        grn_free(headings[i]);
    grn_free(headings);
    grn_output_free(output);
    return status;
}
