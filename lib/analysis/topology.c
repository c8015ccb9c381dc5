#include "analysis/calls.h"
#include "analysis/genes.h"
#include "analysis/report.h"
#include "analysis/shape.h"
#include "core/memory.h"
#include "core/platform.h"

#include <grn/topology.h>

#include <math.h>

static const grn_option REPORT = {
    .name = "report",
    .type = GRN_OPTION_TEXT,
    .fallback = "summary",
    .choices = "summary|genes|degrees|subnetworks",
    .help = "the table to make",
};

static const grn_option DEGREE = {
    .name = "degree",
    .type = GRN_OPTION_TEXT,
    .fallback = "total",
    .choices = "total|in|out",
    .help = "the degree whose distribution is summed up and fitted",
};

const grn_component grn_topology_call = {
    .kind = "call",
    .name = "topology",
    .help = "degrees, hubs and sub-networks",
    .options = GRN_OPTIONS(&REPORT, &DEGREE, &grn_genes_option, &grn_hub_count_option,
                           &grn_min_subnetwork_option),
};

typedef struct survey {
    grn_shape shape;
    size_t *genes_by_degree; /* the distribution */
    size_t max_degree, degree_sum;
    double log_scale, exponent, r_squared;
} survey;

/* How many neighbours a gene is linked to in any of these ways. */
static size_t count_links(const grn_adjacency *graph, size_t gene, unsigned ways)
{
    size_t count = 0;
    for (size_t i = graph->starts[gene]; i < graph->starts[gene + 1]; i++)
        count += (graph->links[i].ways & ways) != 0;
    return count;
}

static grn_status count_degrees(survey *about, const grn_options *options, grn_error **error)
{
    const grn_adjacency *graph = &about->shape.graph;
    const unsigned ways = grn_options_text_is(options, &DEGREE, "in") ? GRN_LINK_IN
                          : grn_options_text_is(options, &DEGREE, "out")
                              ? GRN_LINK_OUT
                              : GRN_LINK_IN | GRN_LINK_OUT;
    GRN_CHECK(GRN_ALLOCATE(about->genes_by_degree, graph->gene_count + 1, error));
    for (size_t gene = 0; gene < graph->gene_count; gene++) {
        const size_t degree = count_links(graph, gene, ways);
        about->genes_by_degree[degree]++;
        about->degree_sum += degree;
        about->max_degree = grn_max(about->max_degree, degree);
    }
    return GRN_OK;
}

/* Regresses log count on log degree, with Welford's running sums. */
static void fit_power_law(survey *about)
{
    double points = 0, mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
    for (size_t degree = 1; degree <= about->max_degree; degree++) {
        if (about->genes_by_degree[degree] == 0)
            continue;
        const double x = log((double)degree), y = log((double)about->genes_by_degree[degree]);
        const double dx = x - mean_x, dy = y - mean_y;
        points++;
        mean_x += dx / points;
        mean_y += dy / points;
        xx += dx * (x - mean_x);
        xy += dx * (y - mean_y);
        yy += dy * (y - mean_y);
    }
    about->exponent = xy / xx;
    about->log_scale = mean_y - about->exponent * mean_x;
    about->r_squared = xy * xy / (xx * yy);
}

static double count_arcs(const grn_shape *shape, size_t first_member, size_t end)
{
    size_t arcs = 0;
    for (size_t i = first_member; i < end; i++)
        arcs += count_links(&shape->graph, shape->members[i], GRN_LINK_OUT);
    return (double)arcs;
}

static const grn_heading SUMMARY[] = {
    {"genes", GRN_COLUMN_INTEGER},
    {"arcs", GRN_COLUMN_INTEGER},
    {"isolated_genes", GRN_COLUMN_INTEGER},
    {"subnetworks", GRN_COLUMN_INTEGER},
    {"largest_subnetwork", GRN_COLUMN_INTEGER},
    {"mean_degree", GRN_COLUMN_REAL},
    {"max_degree", GRN_COLUMN_INTEGER},
    {"power_law_exponent", GRN_COLUMN_REAL},
    {"power_law_r_squared", GRN_COLUMN_REAL},
    {0},
};

static grn_status add_summary(survey *about, grn_report *report, grn_error **error)
{
    const grn_shape *shape = &about->shape;
    const size_t gene_count = shape->genes->count;
    double isolated = 0;
    for (size_t gene = 0; gene < gene_count; gene++)
        isolated += grn_adjacency_degree(&shape->graph, gene) == 0;
    const grn_report_cell row[] = {
        {(double)gene_count},
        {count_arcs(shape, 0, gene_count)},
        {isolated},
        {(double)shape->subnetwork_count},
        {shape->subnetwork_count > 0 ? (double)grn_shape_size(shape, 0) : 0},
        {(double)about->degree_sum / (double)gene_count},
        {(double)about->max_degree},
        {about->exponent},
        {about->r_squared},
    };
    report->is_summary = true;
    return grn_report_add_row(report, row, error);
}

static const grn_heading GENES[] = {
    {"gene", GRN_COLUMN_TEXT},
    {"degree", GRN_COLUMN_INTEGER},
    {"in_degree", GRN_COLUMN_INTEGER},
    {"out_degree", GRN_COLUMN_INTEGER},
    {"subnetwork", GRN_COLUMN_INTEGER},
    {"hub", GRN_COLUMN_INTEGER},
    {0},
};

typedef struct gene_role {
    size_t gene; /* first, as grn_shape_compare_genes reads it */
    size_t subnetwork;
    bool is_hub;
} gene_role;

static grn_status add_genes(survey *about, grn_report *report, grn_error **error)
{
    grn_shape *shape = &about->shape;
    gene_role *roles = nullptr;
    GRN_CHECK(GRN_ALLOCATE(roles, shape->genes->count, error));
    for (size_t i = 0; i < shape->genes->count; i++)
        roles[i].gene = shape->members[i];
    for (size_t set = 0; set < shape->subnetwork_count; set++) {
        const size_t first = shape->starts[set], hubs = grn_shape_hub_count(shape, set);
        for (size_t i = first; i < shape->starts[set + 1]; i++)
            roles[i] = (gene_role){shape->members[i], set + 1, i - first < hubs};
    }
    grn_sort(roles, shape->genes->count, sizeof *roles, grn_shape_compare_genes, shape);
    grn_status status = GRN_OK;
    for (size_t i = 0; i < shape->genes->count && status == GRN_OK; i++) {
        const size_t gene = roles[i].gene;
        const grn_report_cell row[] = {
            {.text = shape->genes->texts[gene]},
            {(double)grn_adjacency_degree(&shape->graph, gene)},
            {(double)count_links(&shape->graph, gene, GRN_LINK_IN)},
            {(double)count_links(&shape->graph, gene, GRN_LINK_OUT)},
            {(double)roles[i].subnetwork},
            {roles[i].is_hub},
        };
        status = grn_report_add_row(report, row, error);
    }
    grn_free(roles);
    return status;
}

static const grn_heading DEGREES[] = {
    {"degree", GRN_COLUMN_INTEGER},
    {"genes", GRN_COLUMN_INTEGER},
    {"fitted", GRN_COLUMN_REAL},
    {0},
};

static grn_status add_degrees(survey *about, grn_report *report, grn_error **error)
{
    for (size_t degree = 0; degree <= about->max_degree; degree++) {
        if (about->genes_by_degree[degree] == 0)
            continue;
        const grn_report_cell row[] = {
            {(double)degree},
            {(double)about->genes_by_degree[degree]},
            {degree > 0 ? exp(about->log_scale + about->exponent * log((double)degree)) : NAN},
        };
        GRN_CHECK(grn_report_add_row(report, row, error));
    }
    return GRN_OK;
}

static const grn_heading SUBNETWORKS[] = {
    {"subnetwork", GRN_COLUMN_INTEGER},
    {"genes", GRN_COLUMN_INTEGER},
    {"arcs", GRN_COLUMN_INTEGER},
    {"top_hub", GRN_COLUMN_TEXT},
    {0},
};

static grn_status add_subnetworks(survey *about, grn_report *report, grn_error **error)
{
    const grn_shape *shape = &about->shape;
    for (size_t set = 0; set < shape->subnetwork_count; set++) {
        const char *leader = shape->genes->texts[shape->members[shape->starts[set]]];
        const grn_report_cell row[] = {
            {(double)set + 1},
            {(double)grn_shape_size(shape, set)},
            {count_arcs(shape, shape->starts[set], shape->starts[set + 1])},
            {.text = grn_shape_hub_count(shape, set) > 0 ? leader : ""},
        };
        GRN_CHECK(grn_report_add_row(report, row, error));
    }
    return GRN_OK;
}

static const struct table {
    const char *name;
    const grn_heading *headings;
    grn_status (*fill)(survey *about, grn_report *report, grn_error **error);
} TABLES[] = {
    {"summary", SUMMARY, add_summary},
    {"genes", GENES, add_genes},
    {"degrees", DEGREES, add_degrees},
    {"subnetworks", SUBNETWORKS, add_subnetworks},
};

grn_status grn_network_topology(const grn_network *network, const grn_options *options,
                                grn_report **report, grn_error **error)
{
    GRN_OUTPUT(report);
    GRN_REQUIRE(network != nullptr);
    const struct table *table = TABLES;
    while (!grn_options_text_is(options, &REPORT, table->name))
        table++;
    grn_status status = GRN_OK;
    grn_report *made = nullptr;
    survey about = {};
    GRN_TRY(grn_report_create(table->headings, &made, error));
    GRN_TRY(grn_shape_init(&about.shape, network, options, &made->notes, error));
    GRN_TRY(count_degrees(&about, options, error));
    fit_power_law(&about);
    status = table->fill(&about, made, error);
cleanup:
    grn_shape_clear(&about.shape);
    grn_free(about.genes_by_degree);
    *report = grn_keep_if_ok(made, status);
    return status;
}
