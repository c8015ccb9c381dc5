/* Networks in the DOT language. Colour and head show an arc's sign, dashes and a number its lag,
 * and width its weight; a key below the drawing says so. */
#include "io/dot.h"

#include "core/memory.h"
#include "core/platform.h"
#include "core/text.h"
#include "io/output.h"
#include "io/source.h"
#include "network/network.h"

#include <grn/io.h>

#include <math.h>
#include <string.h>

/* Layers read best while arcs are few. Past that springs do, and then only the fast ones finish. */
enum { MOST_LAYERED_ARCS = 40, MOST_SPRING_GENES = 600 };
/* An arc that passes behind a gene seems to touch it, but steering round genes takes cubic time. */
enum { MOST_ROUTED_GENES = 80, MOST_ROUTED_ARCS = 200 };

typedef struct sign_style {
    const char *colour, *head, *key;
} sign_style;

/* By sign + 1, from Okabe and Ito's palette for colour-blind readers. */
static const sign_style SIGN_STYLES[] = {
    {"#D55E00", "tee", "represses"},
    {"#6B6B6B", "empty", "no sign"},
    {"#0072B2", "normal", "activates"},
};

typedef struct gene_use {
    size_t targets;
    bool has_arc;
} gene_use;

typedef struct drawing {
    /* The text goes to the output if there is one, else to the buffer. */
    grn_output *output;
    char *buffer;
    size_t size, length;

    const grn_network *network;
    gene_use *genes;
    size_t drawn_genes;
    bool is_layered, has_sign[3], has_instant, has_lag_label, has_undirected, weights_differ;
    double full_weight;
} drawing;

static void put_bytes(drawing *dot, const char *bytes, size_t count)
{
    if (dot->output != nullptr)
        grn_put_bytes(dot->output, bytes, count);
    else if (dot->length < dot->size)
        memcpy(dot->buffer + dot->length, bytes, grn_min(count, dot->size - dot->length));
    dot->length += count;
}

/* For short text that holds no name. */
GRN_PRINTF(2) static void put(drawing *dot, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    grn_platform_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_bytes(dot, text, strlen(text));
}

/* Graphviz reads backslashes and entities in text, and passes control characters on to SVG. */
static void put_name(drawing *dot, size_t gene)
{
    put_bytes(dot, "\"", 1);
    for (const char *at = dot->network->genes->texts[gene]; *at != '\0'; at++) {
        if (*at == '"' || *at == '\\')
            put(dot, "\\%c", *at);
        else if (*at == '&')
            put(dot, "&amp;");
        else if ((unsigned char)*at < ' ')
            put(dot, "&#%d;", 0x2400 + *at); /* the character's picture */
        else
            put_bytes(dot, at, 1);
    }
    put_bytes(dot, "\"", 1);
}

/* In a crowd, the usual lag of 1 goes without saying. */
static bool labels_lag(const drawing *dot, const grn_arc *arc)
{
    return arc->lag >= (dot->is_layered ? 1 : 2);
}

static void survey(drawing *dot)
{
    const grn_network *network = dot->network;
    dot->is_layered = network->arc_count <= MOST_LAYERED_ARCS;
    dot->full_weight = 1; /* so that probabilities keep their scale */
    for (size_t i = 0; i < network->arc_count; i++) {
        const grn_arc *arc = &network->arcs[i];
        dot->genes[arc->regulator].targets++;
        dot->genes[arc->regulator].has_arc = dot->genes[arc->target].has_arc = true;
        dot->has_sign[arc->sign + 1] = true;
        dot->has_instant |= arc->lag == 0;
        dot->has_lag_label |= labels_lag(dot, arc);
        dot->has_undirected |= !arc->directed;
        dot->weights_differ |= arc->weight != network->arcs[0].weight;
        if (isfinite(arc->weight))
            dot->full_weight = fmax(dot->full_weight, arc->weight);
    }
    for (size_t gene = 0; gene < network->genes->count; gene++)
        dot->drawn_genes += dot->genes[gene].has_arc;
}

static void put_key(drawing *dot)
{
    static const char GAP[] = "&#160;&#160;&#160;&#160;";
    put(dot, "  label=<&#160;<br/>");
    for (size_t i = GRN_LENGTH(SIGN_STYLES); i-- > 0;)
        if (dot->has_sign[i])
            put(dot, "<font color=\"%s\"><b>%s</b></font>%s", SIGN_STYLES[i].colour,
                SIGN_STYLES[i].key, GAP);
    if (dot->weights_differ)
        put(dot, "wider: stronger%s", GAP);
    put(dot, "&#160;<br/>");
    if (dot->has_lag_label)
        put(dot, "number: lag%s%s", dot->is_layered ? "" : ", if above 1", GAP);
    if (dot->has_instant)
        put(dot, "dashed: lag 0%s", GAP);
    if (dot->has_undirected)
        put(dot, "no head: direction unknown%s", GAP);
    const size_t hidden = dot->network->genes->count - dot->drawn_genes;
    if (hidden > 0)
        put(dot, "&#160;<br/>not shown: %zu gene%s without arcs", hidden, grn_plural(hidden));
    put(dot, "&#160;>;\n");
}

static void put_settings(drawing *dot)
{
    const double key_size = dot->is_layered ? 11 : fmax(12, 1.5 * sqrt((double)dot->drawn_genes));
    if (dot->is_layered)
        put(dot, "  layout=dot; rankdir=LR; nodesep=0.3; ranksep=0.45;\n");
    else
        put(dot, "  layout=%s; overlap=prism; sep=\"+13\"; pack=20; outputorder=edgesfirst;\n",
            dot->drawn_genes <= MOST_SPRING_GENES ? "neato" : "sfdp");
    if (dot->drawn_genes <= MOST_ROUTED_GENES && dot->network->arc_count <= MOST_ROUTED_ARCS)
        put(dot, "  splines=true;\n");
    put(dot,
        "  size=\"60,60\"; pad=0.2; fontname=Helvetica; fontsize=%.0f; fontcolor=\"#555555\";\n",
        key_size);
    put_key(dot);
    put(dot,
        "  node [shape=box, style=\"rounded,filled\", color=\"#8C96A0\", fillcolor=white, "
        "fontname=Helvetica, fontsize=12, width=0, height=0, margin=\"%s\"];\n",
        dot->is_layered ? "0.14,0.09" : "0.06,0.03");
    put(dot, "  edge [fontname=Helvetica, fontsize=11, arrowsize=0.8];\n");
}

/* Regulators are shaded, and in a crowd they grow with their targets. */
static void put_gene(drawing *dot, size_t gene)
{
    const size_t targets = dot->genes[gene].targets;
    put(dot, "  ");
    put_name(dot, gene);
    put(dot, " [label=");
    put_name(dot, gene);
    if (targets > 0)
        put(dot, ", fillcolor=\"#FBF0CF\"");
    if (targets > 1 && !dot->is_layered)
        put(dot, ", fontsize=%.0f", 12 + 2.5 * log2((double)targets));
    put(dot, "];\n");
}

static void put_arc(drawing *dot, const grn_arc *arc)
{
    const sign_style *style = &SIGN_STYLES[arc->sign + 1];
    const double strength = fmin(fmax(arc->weight / dot->full_weight, 0), 1);
    const double widest = dot->weights_differ ? 2.1 : 0.9;
    put(dot, "  ");
    put_name(dot, arc->regulator);
    put(dot, " -> ");
    put_name(dot, arc->target);
    put(dot, " [color=\"%s%02X\", penwidth=%.2f, arrowhead=%s, tooltip=\"weight %.3g\"",
        style->colour, (unsigned)(130 + 125 * strength), 0.7 + widest * strength * strength,
        arc->directed ? style->head : "none", arc->weight);
    if (arc->lag == 0)
        put(dot, ", style=dashed");
    if (labels_lag(dot, arc))
        put(dot, ", label=\"%d\", fontcolor=\"%s\"", arc->lag, style->colour);
    put(dot, "];\n");
}

static grn_status draw(drawing *dot, grn_error **error)
{
    const grn_network *network = dot->network;
    GRN_CHECK(GRN_ALLOCATE(dot->genes, network->genes->count, error));
    survey(dot);
    put(dot, "digraph network {\n");
    put_settings(dot);
    for (size_t gene = 0; gene < network->genes->count; gene++)
        if (dot->genes[gene].has_arc)
            put_gene(dot, gene);
    for (size_t i = 0; i < network->arc_count; i++)
        put_arc(dot, &network->arcs[i]);
    put(dot, "}\n");
    grn_free(dot->genes);
    return GRN_OK;
}

grn_status grn_dot_write(const grn_network *network, const char *path, grn_error **error)
{
    grn_status status = GRN_OK;
    drawing dot = {.network = network};
    GRN_TRY(grn_output_open_as(path, GRN_FORMAT_DOT, &dot.output, error));
    GRN_TRY(draw(&dot, error));
    status = grn_output_commit(dot.output, error);
cleanup:
    grn_output_free(dot.output);
    return status;
}

bool grn_path_names_picture(const char *path)
{
    return grn_path_has_extension(path, "svg") || grn_path_has_extension(path, "png") ||
           grn_path_has_extension(path, "pdf");
}

grn_status grn_network_to_dot(const grn_network *network, char *buffer, size_t size, size_t *length,
                              grn_error **error)
{
    GRN_REQUIRE(network != nullptr && length != nullptr && (buffer != nullptr || size == 0));
    drawing dot = {.buffer = buffer, .size = size, .network = network};
    GRN_CHECK(draw(&dot, error));
    if (size > 0)
        buffer[grn_min(dot.length, size - 1)] = '\0';
    *length = dot.length;
    return GRN_OK;
}
