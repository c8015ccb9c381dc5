/* Networks as tables, SIF and GraphML. */
#include "core/job.h"
#include "core/text.h"
#include "io/dot.h"
#include "io/output.h"
#include "network/network.h"

#include <math.h>
#include <string.h>

/* The parts of a format, which run in this order. `begin` may be NULL. */
typedef struct writer {
    void (*begin)(grn_output *output, const grn_network *network);
    void (*arc)(grn_output *output, const grn_network *network, const grn_arc *arc);
    const char *ending;
} writer;

/* A lag times a step such as 0.1 would otherwise show its rounding error. */
static double rounded_delay(const grn_network *network, const grn_arc *arc)
{
    double delay = grn_network_delay(network, arc);
    if (!isnan(delay) && delay != floor(delay)) {
        char text[32];
        grn_text_print(text, sizeof text, "%.12g", delay);
        grn_text_to_real(text, &delay);
    }
    return delay;
}

static void put_optional_cell(grn_output *output, double value)
{
    if (isnan(value))
        grn_put_text_cell(output, "", '\t');
    else
        grn_put_real_cell(output, value, '\t');
}

static void begin_table(grn_output *output, const grn_network *)
{
    static const char *const HEADINGS[] = {"regulator", "target", "lag",      "sign",
                                           "weight",    "delay",  "directed", nullptr};
    for (const char *const *heading = HEADINGS; *heading != nullptr; heading++)
        grn_put_text_cell(output, *heading, heading[1] != nullptr ? '\t' : '\n');
}

static void put_table_arc(grn_output *output, const grn_network *network, const grn_arc *arc)
{
    grn_put_text_cell(output, network->genes->texts[arc->regulator], '\t');
    grn_put_text_cell(output, network->genes->texts[arc->target], '\t');
    put_optional_cell(output, arc->lag != GRN_LAG_NONE ? (double)arc->lag : (double)NAN);
    grn_put_real_cell(output, arc->sign, '\t');
    grn_put_real_cell(output, arc->weight, '\t');
    put_optional_cell(output, rounded_delay(network, arc));
    grn_put_real_cell(output, arc->directed, '\n');
}

static const char *interaction(const grn_arc *arc)
{
    static const char *const BY_SIGN[] = {"represses", "regulates", "activates"};
    return arc->directed ? BY_SIGN[arc->sign + 1] : "interacts";
}

static void put_sif_arc(grn_output *output, const grn_network *network, const grn_arc *arc)
{
    grn_put_text_cell(output, network->genes->texts[arc->regulator], '\t');
    grn_put_text_cell(output, interaction(arc), '\t');
    grn_put_text_cell(output, network->genes->texts[arc->target], '\n');
}

/* XML has no way to write most control characters, which become the replacement character. */
static void put_xml(grn_output *output, const char *text)
{
    static const char SPECIAL[] = "&<>\"\t\n\r";
    static const char *const ENTITIES[] = {"&amp;", "&lt;",  "&gt;", "&quot;",
                                           "&#9;",  "&#10;", "&#13;"};
    for (; *text != '\0'; text++) {
        const char *special = strchr(SPECIAL, *text);
        if (special != nullptr)
            grn_put(output, ENTITIES[special - SPECIAL]);
        else if ((unsigned char)*text < ' ')
            grn_put(output, "&#xFFFD;");
        else
            grn_put_bytes(output, text, 1);
    }
}

static void begin_graphml(grn_output *output, const grn_network *network)
{
    static const char *const KEYS[][3] = {
        {"name", "node", "string"},   {"interaction", "edge", "string"},
        {"lag", "edge", "int"},       {"sign", "edge", "int"},
        {"weight", "edge", "double"}, {"delay", "edge", "double"},
        {"directed", "edge", "int"},  {nullptr},
    };
    grn_put(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    for (size_t i = 0; KEYS[i][0] != nullptr; i++)
        grn_put_format(output, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n",
                       KEYS[i][0], KEYS[i][1], KEYS[i][0], KEYS[i][2]);
    grn_put(output, "  <graph id=\"network\" edgedefault=\"directed\">\n");
    for (size_t gene = 0; gene < network->genes->count; gene++) {
        grn_put(output, "    <node id=\"");
        put_xml(output, network->genes->texts[gene]);
        grn_put(output, "\"><data key=\"name\">");
        put_xml(output, network->genes->texts[gene]);
        grn_put(output, "</data></node>\n");
    }
}

static void put_graphml_number(grn_output *output, const char *key, double value)
{
    if (isnan(value))
        return;
    grn_put(output, "<data key=\"");
    grn_put(output, key);
    grn_put(output, "\">");
    if (isinf(value))
        grn_put(output, value > 0 ? "INF" : "-INF");
    else
        grn_put_real(output, value);
    grn_put(output, "</data>");
}

/* Common readers refuse a graph that mixes both kinds of edge, so `directed` is an attribute. */
static void put_graphml_arc(grn_output *output, const grn_network *network, const grn_arc *arc)
{
    grn_put(output, "    <edge source=\"");
    put_xml(output, network->genes->texts[arc->regulator]);
    grn_put(output, "\" target=\"");
    put_xml(output, network->genes->texts[arc->target]);
    grn_put(output, "\"><data key=\"interaction\">");
    grn_put(output, interaction(arc));
    grn_put(output, "</data>");
    if (arc->lag != GRN_LAG_NONE)
        put_graphml_number(output, "lag", arc->lag);
    put_graphml_number(output, "sign", arc->sign);
    put_graphml_number(output, "weight", arc->weight);
    put_graphml_number(output, "delay", rounded_delay(network, arc));
    put_graphml_number(output, "directed", arc->directed);
    grn_put(output, "</edge>\n");
}

static const writer WRITERS[] = {
    [GRN_FORMAT_TSV] = {begin_table, put_table_arc, ""},
    [GRN_FORMAT_CSV] = {begin_table, put_table_arc, ""},
    [GRN_FORMAT_SIF] = {nullptr, put_sif_arc, ""},
    [GRN_FORMAT_GRAPHML] = {begin_graphml, put_graphml_arc, "  </graph>\n</graphml>\n"},
};

grn_status grn_network_write(const grn_network *network, const char *path,
                             const grn_options *options, grn_error **error)
{
    GRN_REQUIRE(network != nullptr && path != nullptr);
    const grn_format format = grn_format_choose(path, options);
    if (format == GRN_FORMAT_DOT)
        return grn_dot_write(network, path, error);
    if (!grn_options_is_set(options, "format") && grn_path_names_picture(path))
        return GRN_FAIL(error, GRN_ERROR_OPTION,
                        "%s: pictures are drawn by the grn command; write .dot for Graphviz", path);
    const writer *write = &WRITERS[format];
    grn_status status = GRN_OK;
    grn_output *output = nullptr;
    grn_job job;
    grn_job_init(&job, options, "writing");
    GRN_TRY(grn_output_open_as(path, format, &output, error));
    if (write->begin != nullptr)
        write->begin(output, network);
    for (size_t i = 0; i < network->arc_count; i++) {
        GRN_TRY(grn_job_advance(&job, (double)i / (double)network->arc_count, error));
        write->arc(output, network, &network->arcs[i]);
    }
    grn_put(output, write->ending);
    status = grn_output_commit(output, error);
cleanup:
    grn_output_free(output);
    return status;
}
