/* Pictures. Graphviz is loaded only when one is asked for: linking to it would slow every start,
 * and would make it a requirement. */
#include "analysis.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Past this, a layout takes minutes and shows nothing. */
enum { MOST_DRAWN_ARCS = 20000 };

/* The calls of libgvc and libcgraph that are needed. Their handles are opaque. */
typedef struct graphviz {
    void *(*new_context)();
    void *(*read_graph)(const char *text);
    int (*lay_out)(void *context, void *graph, const char *engine);
    int (*render)(void *context, void *graph, const char *format, FILE *stream);
    int (*free_layout)(void *context, void *graph);
    int (*free_graph)(void *graph);
    int (*free_context)(void *context);
} graphviz;

static const char *picture_format(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const char *const *format = CLI_LIST("svg", "png", "pdf"); dot && *format; format++)
        if (strcasecmp(dot + 1, *format) == 0)
            return *format;
    return nullptr;
}

static bool load_call(void *library, const char *name, void *call)
{
    void *address = dlsym(library, name);
    memcpy(call, &address, sizeof address);
    return address != nullptr;
}

static grn_status load_graphviz(graphviz *calls, grn_error **error)
{
    void *library = dlopen("libgvc.so.6", RTLD_LAZY);
    if (library == nullptr)
        library = dlopen("libgvc.so.7", RTLD_LAZY);
    if (library != nullptr && load_call(library, "gvContext", &calls->new_context) &&
        load_call(library, "agmemread", &calls->read_graph) &&
        load_call(library, "gvLayout", &calls->lay_out) &&
        load_call(library, "gvRender", &calls->render) &&
        load_call(library, "gvFreeLayout", &calls->free_layout) &&
        load_call(library, "agclose", &calls->free_graph) &&
        load_call(library, "gvFreeContext", &calls->free_context))
        return GRN_OK;
    cli_fail(error, GRN_ERROR_IO,
             "pictures need Graphviz (%s); install it, or write a .dot file to draw elsewhere",
             dlerror());
    return GRN_ERROR_IO;
}

grn_status cli_check_network_path(const char *path, grn_error **error)
{
    graphviz calls;
    return picture_format(path) != nullptr ? load_graphviz(&calls, error) : GRN_OK;
}

/* The text names its own layout engine, which overrides the one given here. */
static grn_status render(const char *dot, const char *format, FILE *stream, grn_error **error)
{
    graphviz calls;
    const grn_status status = load_graphviz(&calls, error);
    if (status != GRN_OK)
        return status;
    void *context = calls.new_context(), *graph = calls.read_graph(dot);
    const bool is_laid_out = graph != nullptr && calls.lay_out(context, graph, "dot") == 0;
    const bool is_drawn = is_laid_out && calls.render(context, graph, format, stream) == 0;
    if (is_laid_out)
        calls.free_layout(context, graph);
    if (graph != nullptr)
        calls.free_graph(graph);
    calls.free_context(context);
    if (!is_drawn || fflush(stream) != 0)
        return cli_fail(error, GRN_ERROR_IO, "Graphviz could not draw the network as %s", format);
    return GRN_OK;
}

static grn_status draw(const grn_network *network, const char *format, const char *path,
                       grn_error **error)
{
    grn_status status = GRN_OK;
    char *dot = nullptr, *picture = nullptr;
    size_t length = 0, size = 0;
    FILE *stream = nullptr;
    grn_output *output = nullptr;
    CLI_TRY(grn_network_to_dot(network, nullptr, 0, &length, error));
    dot = malloc(length + 1);
    stream = open_memstream(&picture, &size);
    if (dot == nullptr || stream == nullptr)
        CLI_TRY(cli_fail(error, GRN_ERROR_MEMORY, "out of memory"));
    CLI_TRY(grn_network_to_dot(network, dot, length + 1, &length, error));
    CLI_TRY(render(dot, format, stream, error));
    CLI_TRY(grn_output_open(path, &output, error));
    grn_output_write(output, picture, size, nullptr);
    status = grn_output_commit(output, error);
cleanup:
    grn_output_free(output);
    if (stream != nullptr)
        fclose(stream);
    free(picture);
    free(dot);
    return status;
}

grn_status cli_write_network(const cli_call *call, const grn_network *network, const char *path,
                             grn_error **error)
{
    const char *format = picture_format(path);
    if (format == nullptr || grn_options_is_set(call->options, "format"))
        return grn_network_write(network, path, call->options, error);
    if (grn_network_arc_count(network) > MOST_DRAWN_ARCS)
        return cli_fail(error, GRN_ERROR_LIMIT,
                        "%zu arcs are past the limit of %d for a picture; keep fewer, or write "
                        ".graphml for Cytoscape",
                        grn_network_arc_count(network), MOST_DRAWN_ARCS);
    return draw(network, format, path, error);
}
