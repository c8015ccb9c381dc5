/* The enrichment test, as in BiNGO (Maere et al. 2005). */
#include "analysis/annotations.h"
#include "analysis/calls.h"
#include "analysis/genes.h"
#include "analysis/hypergeometric.h"
#include "analysis/report.h"
#include "analysis/shape.h"
#include "core/job.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

static const grn_option BACKGROUND = {
    .name = "background",
    .type = GRN_OPTION_GENES,
    .help = "the genes to test against; by default, those that were analysed",
};

static const grn_option MAX_ADJUSTED_P = {
    .name = "max-adjusted-p",
    .type = GRN_OPTION_REAL,
    .fallback = "0.05",
    .maximum = 1,
    .help = "the false discovery rate within a group; 1 lists every term tested",
};

const grn_component grn_enrich_call = {
    .kind = "call",
    .name = "enrich",
    .help = "functions that sub-networks and hubs are rich in",
    .options = GRN_OPTIONS(&grn_genes_option, &BACKGROUND, &MAX_ADJUSTED_P, &grn_hub_count_option,
                           &grn_min_subnetwork_option),
};

static const grn_heading HEADINGS[] = {
    {"subnetwork", GRN_COLUMN_INTEGER}, {"hub", GRN_COLUMN_TEXT},
    {"term", GRN_COLUMN_TEXT},          {"name", GRN_COLUMN_TEXT},
    {"hits", GRN_COLUMN_INTEGER},       {"group_size", GRN_COLUMN_INTEGER},
    {"term_size", GRN_COLUMN_INTEGER},  {"background_size", GRN_COLUMN_INTEGER},
    {"p_value", GRN_COLUMN_REAL},       {"adjusted_p", GRN_COLUMN_REAL},
    {"genes", GRN_COLUMN_TEXT},         {0},
};

typedef struct term_test {
    grn_related hits; /* from the term to places in the group */
    double p_value, adjusted_p;
} term_test;

/* Genes are numbered in the network; the annotations' own genes are called entries here. */
typedef struct enrichment {
    const grn_annotations *annotations;
    grn_shape shape;
    double max_adjusted_p;
    grn_job job;
    grn_report *report;

    bool *in_background; /* by entry */
    size_t background_size;
    size_t *term_sizes;

    /* The group at hand. */
    size_t subnetwork;
    const char *hub;
    size_t *members, member_count;
    bool *in_group; /* by entry */
    grn_relation hits;
    term_test *tests;

    bool *seen; /* scratch for listing terms */
    uint32_t *terms;
} enrichment;

static grn_status count_background(enrichment *run, const grn_names *names, grn_error **error)
{
    grn_mention unknown = {};
    for (size_t i = 0; i < names->count; i++) {
        GRN_CHECK(grn_job_poll(&run->job, 0, error));
        const int64_t entry = grn_annotations_find_gene(run->annotations, names->texts[i]);
        if (entry >= 0 && run->in_background[entry])
            continue;
        const size_t count = entry < 0 ? 0
                                       : grn_annotations_list_terms(run->annotations, (size_t)entry,
                                                                    run->seen, run->terms);
        if (count == 0) {
            grn_mention_add(&unknown, names->texts[i]);
            continue;
        }
        run->in_background[entry] = true;
        run->background_size++;
        for (size_t term = 0; term < count; term++)
            run->term_sizes[run->terms[term]]++;
    }
    if (unknown.count == 0)
        return GRN_OK;
    if (run->background_size == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "none of the genes (%s) is in the annotations, whose genes have names like "
                        "'%s'",
                        unknown.text,
                        run->annotations->genes->texts[run->annotations->genes->count - 1]);
    return grn_notes_format(&run->report->notes, error,
                            "left out %zu of the %zu background genes, which have no term: %s",
                            unknown.count, names->count, unknown.text);
}

static int64_t background_entry(const enrichment *run, size_t gene)
{
    const int64_t entry =
        grn_annotations_find_gene(run->annotations, run->shape.genes->texts[gene]);
    return entry >= 0 && run->in_background[entry] ? entry : -1;
}

static grn_status note_genes_outside(const enrichment *run, grn_error **error)
{
    grn_mention outside = {};
    for (size_t i = 0; i < run->shape.starts[run->shape.subnetwork_count]; i++)
        if (background_entry(run, run->shape.members[i]) < 0)
            grn_mention_add(&outside, run->shape.genes->texts[run->shape.members[i]]);
    if (outside.count == 0)
        return GRN_OK;
    return grn_notes_format(&run->report->notes, error,
                            "left out genes of the network that are not in the annotated "
                            "background: %s",
                            outside.text);
}

/* Keeps the members that are in the background, one for each entry, and lists their terms. */
static grn_status collect_hits(enrichment *run, grn_error **error)
{
    size_t kept = 0;
    run->hits.count = 0;
    grn_sort(run->members, run->member_count, sizeof(size_t), grn_shape_compare_genes, &run->shape);
    for (size_t i = 0; i < run->member_count; i++) {
        GRN_CHECK(grn_job_poll(&run->job, 0, error));
        const int64_t entry = background_entry(run, run->members[i]);
        if (entry < 0 || run->in_group[entry])
            continue;
        run->in_group[entry] = true;
        const size_t count =
            grn_annotations_list_terms(run->annotations, (size_t)entry, run->seen, run->terms);
        for (size_t term = 0; term < count; term++)
            GRN_CHECK(grn_relation_add(&run->hits, run->terms[term], kept, error));
        run->members[kept++] = run->members[i];
    }
    run->member_count = kept;
    for (size_t i = 0; i < kept; i++)
        run->in_group[background_entry(run, run->members[i])] = false;
    grn_relation_sort(&run->hits);
    return GRN_OK;
}

static int compare_tests(const void *left, const void *right, void *context)
{
    const term_test *a = left, *b = right;
    char **terms = context;
    if (a->p_value != b->p_value)
        return GRN_COMPARE(a->p_value, b->p_value);
    return strcmp(terms[a->hits.pairs->from], terms[b->hits.pairs->from]);
}

/* Tests each term with a hit, puts the most significant first, and returns their number. */
static size_t test_terms(const enrichment *run)
{
    size_t count = 0;
    for (size_t at = 0; at < run->hits.count; at += run->tests[count++].hits.count) {
        const size_t term = run->hits.pairs[at].from;
        term_test *test = &run->tests[count];
        test->hits = grn_relation_find(&run->hits, term);
        test->p_value = grn_hypergeometric_tail(test->hits.count, run->member_count,
                                                run->term_sizes[term], run->background_size);
    }
    grn_sort(run->tests, count, sizeof(term_test), compare_tests, run->annotations->terms->texts);
    double least = 1;
    for (size_t rank = count; rank > 0; rank--) {
        least = fmin(least, run->tests[rank - 1].p_value * (double)count / (double)rank);
        run->tests[rank - 1].adjusted_p = least;
    }
    return count;
}

static grn_status join_hits(const enrichment *run, grn_related hits, char **text, grn_error **error)
{
    char **names = run->shape.genes->texts;
    size_t size = 0;
    for (size_t i = 0; i < hits.count; i++)
        size += strlen(names[run->members[hits.pairs[i].to]]) + 1;
    GRN_CHECK(GRN_ALLOCATE(*text, size, error));
    for (size_t i = 0, length = 0; i < hits.count; i++)
        length += grn_text_print(*text + length, size - length, i > 0 ? " %s" : "%s",
                                 names[run->members[hits.pairs[i].to]]);
    return GRN_OK;
}

static grn_status test_group(enrichment *run, grn_error **error)
{
    GRN_CHECK(collect_hits(run, error));
    const size_t count = test_terms(run);
    for (size_t i = 0; i < count && run->tests[i].adjusted_p <= run->max_adjusted_p; i++) {
        const term_test *test = &run->tests[i];
        const size_t term = test->hits.pairs->from;
        char *genes = nullptr;
        GRN_CHECK(join_hits(run, test->hits, &genes, error));
        const grn_report_cell row[] = {
            {(double)run->subnetwork + 1},
            {.text = run->hub},
            {.text = run->annotations->terms->texts[term]},
            {.text = grn_annotations_title(run->annotations, term)},
            {(double)test->hits.count},
            {(double)run->member_count},
            {(double)run->term_sizes[term]},
            {(double)run->background_size},
            {test->p_value},
            {test->adjusted_p},
            {.text = genes},
        };
        const grn_status status = grn_report_add_row(run->report, row, error);
        grn_free(genes);
        GRN_CHECK(status);
    }
    return GRN_OK;
}

static grn_status test_subnetwork(enrichment *run, grn_error **error)
{
    const grn_shape *shape = &run->shape;
    const size_t *members = &shape->members[shape->starts[run->subnetwork]];
    const size_t size = grn_shape_size(shape, run->subnetwork);
    run->hub = "";
    run->member_count = size;
    memcpy(run->members, members, size * sizeof *members);
    GRN_CHECK(test_group(run, error));

    const size_t hub_count = grn_shape_hub_count(shape, run->subnetwork);
    for (const size_t *hub = members; hub < members + hub_count; hub++) {
        run->hub = shape->genes->texts[*hub];
        run->member_count = 0;
        run->members[run->member_count++] = *hub;
        for (size_t i = shape->graph.starts[*hub]; i < shape->graph.starts[*hub + 1]; i++)
            run->members[run->member_count++] = shape->graph.links[i].neighbour;
        if (run->member_count < size)
            GRN_CHECK(test_group(run, error));
    }
    return GRN_OK;
}

static grn_status enrich(enrichment *run, const grn_options *options, grn_error **error)
{
    const size_t entries = run->annotations->genes->count, terms = run->annotations->terms->count;
    GRN_CHECK(GRN_ALLOCATE(run->in_background, entries, error));
    GRN_CHECK(GRN_ALLOCATE(run->in_group, entries, error));
    GRN_CHECK(GRN_ALLOCATE(run->term_sizes, terms, error));
    GRN_CHECK(GRN_ALLOCATE(run->tests, terms, error));
    GRN_CHECK(GRN_ALLOCATE(run->seen, terms, error));
    GRN_CHECK(GRN_ALLOCATE(run->terms, terms, error));
    GRN_CHECK(GRN_ALLOCATE(run->members, run->shape.genes->count, error));

    const grn_names *listed = grn_options_object(options, &BACKGROUND);
    if (listed != nullptr && listed->count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "the background is empty");
    GRN_CHECK(count_background(run, listed != nullptr ? listed : run->shape.genes, error));
    if (listed != nullptr)
        GRN_CHECK(note_genes_outside(run, error));
    for (; run->subnetwork < run->shape.subnetwork_count; run->subnetwork++)
        GRN_CHECK(test_subnetwork(run, error));
    return grn_notes_format(&run->report->notes, error,
                            "sub-networks tested: %zu; annotated genes in the background: %zu",
                            run->shape.subnetwork_count, run->background_size);
}

grn_status grn_network_enrich(const grn_network *network, const grn_annotations *annotations,
                              const grn_options *options, grn_report **report, grn_error **error)
{
    GRN_OUTPUT(report);
    GRN_REQUIRE(network != nullptr && annotations != nullptr);
    grn_status status = GRN_OK;
    enrichment run = {
        .annotations = annotations,
        .max_adjusted_p = grn_options_real(options, &MAX_ADJUSTED_P),
    };
    grn_job_init(&run.job, options, "testing terms");
    GRN_TRY(grn_report_create(HEADINGS, &run.report, error));
    GRN_TRY(grn_shape_init(&run.shape, network, options, &run.report->notes, error));
    status = enrich(&run, options, error);
cleanup:
    grn_shape_clear(&run.shape);
    grn_free(run.in_background);
    grn_free(run.in_group);
    grn_free(run.term_sizes);
    grn_free(run.tests);
    grn_free(run.seen);
    grn_free(run.terms);
    grn_free(run.members);
    grn_free(run.hits.pairs);
    *report = grn_keep_if_ok(run.report, status);
    return status;
}
