/* Reading networks: lists of arcs, SIF, and square matrices. */
#include "core/memory.h"
#include "core/order.h"
#include "core/text.h"
#include "io/arc_table.h"
#include "io/input.h"
#include "io/io.h"
#include "io/number.h"
#include "io/source.h"
#include "io/words.h"
#include "network/network.h"

#include <grn/dataset.h>

#include <math.h>
#include <string.h>

typedef struct reader {
    grn_arc_table table;
    grn_network *network;
    size_t row;
    char decimal;
} reader;

static const grn_arc PLAIN_ARC = {.lag = GRN_LAG_NONE, .directed = true, .weight = 1};

static const char *cell(const reader *work, size_t column)
{
    return grn_grid_cell(work->table.grid, work->row, column);
}

/* "" if the file has no such column. */
static const char *field(const reader *work, grn_arc_field which)
{
    return cell(work, work->table.columns[which]);
}

static size_t line(const reader *work)
{
    return work->table.grid->rows[work->row].line;
}

static grn_status refuse(const reader *work, const char *text, const char *noun, grn_error **error)
{
    return GRN_FAIL(error, GRN_ERROR_DATA, "line %zu: '%s' is not %s", line(work), text, noun);
}

static grn_status read_gene(const reader *work, const char *name, uint32_t *gene, grn_error **error)
{
    size_t index = 0;
    if (*name == '\0')
        return GRN_FAIL(error, GRN_ERROR_DATA, "line %zu does not name a regulator and a target",
                        line(work));
    GRN_CHECK(grn_names_intern(work->network->genes, name, &index, error));
    if (index >= GRN_MAX_GENES)
        return GRN_FAIL(error, GRN_ERROR_LIMIT, "there are more genes than the limit of %d",
                        GRN_MAX_GENES);
    *gene = (uint32_t)index;
    return GRN_OK;
}

/* Leaves *value alone if the cell is empty or missing. */
static grn_status read_number(const reader *work, const char *text, const char *noun, double *value,
                              grn_error **error)
{
    double number = 0;
    if (*text == '\0')
        return GRN_OK;
    const grn_cell_kind kind = grn_parse_cell(text, work->decimal, &number);
    if (kind == GRN_CELL_NUMBER)
        *value = number;
    if (kind == GRN_CELL_INFINITE)
        *value = *text == '-' ? -INFINITY : INFINITY;
    return kind == GRN_CELL_TEXT ? refuse(work, text, noun, error) : GRN_OK;
}

static grn_status read_truth(const reader *work, grn_arc_field which, bool *truth,
                             grn_error **error)
{
    const char *text = field(work, which);
    return *text == '\0' || grn_parse_truth(text, truth) ? GRN_OK
                                                         : refuse(work, text, "1 or 0", error);
}

static grn_status read_timing(const reader *work, grn_arc *arc, grn_error **error)
{
    double lag = NAN, delay = NAN;
    GRN_CHECK(read_number(work, field(work, GRN_ARC_LAG), "a lag", &lag, error));
    GRN_CHECK(read_number(work, field(work, GRN_ARC_DELAY), "a delay", &delay, error));
    if (isnan(lag))
        return GRN_OK;
    if (lag < (double)GRN_LAG_NONE || lag > (double)GRN_MAX_LAG || lag != floor(lag))
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "line %zu: the lag '%s' is not a whole number from 0 to %d", line(work),
                        field(work, GRN_ARC_LAG), GRN_MAX_LAG);
    arc->lag = (int32_t)lag;
    if (lag > 0 && delay > 0 && isfinite(delay) && isnan(work->network->time_step))
        work->network->time_step = delay / lag;
    return GRN_OK;
}

static grn_status read_listed_arc(const reader *work, grn_error **error)
{
    grn_arc arc = PLAIN_ARC;
    bool is_present = true;
    GRN_CHECK(read_gene(work, field(work, GRN_ARC_REGULATOR), &arc.regulator, error));
    GRN_CHECK(read_gene(work, field(work, GRN_ARC_TARGET), &arc.target, error));
    GRN_CHECK(read_timing(work, &arc, error));
    if (work->table.columns[GRN_ARC_WEIGHT] != GRN_NO_COLUMN) {
        arc.weight = NAN;
        GRN_CHECK(read_number(work, field(work, GRN_ARC_WEIGHT), "a weight", &arc.weight, error));
        if (isnan(arc.weight))
            return refuse(work, field(work, GRN_ARC_WEIGHT), "a weight", error);
    }
    GRN_CHECK(read_truth(work, GRN_ARC_DIRECTED, &arc.directed, error));
    GRN_CHECK(read_truth(work, GRN_ARC_PRESENCE, &is_present, error));
    /* An unknown word is some relation without a sign, but a garbled number is a fault. */
    const char *sign = field(work, GRN_ARC_SIGN);
    if (*sign != '\0' && !grn_parse_sign(sign, &arc.sign) && !grn_is_letter(*sign))
        return refuse(work, sign, "a sign", error);
    arc.directed &= !grn_word_in(sign, "undirected");
    return is_present ? grn_network_append(work->network, arc, error) : GRN_OK;
}

static grn_status read_sif_row(const reader *work, grn_error **error)
{
    const size_t width = work->table.grid->rows[work->row].width;
    grn_arc arc = PLAIN_ARC;
    GRN_CHECK(read_gene(work, cell(work, 0), &arc.regulator, error));
    if (width == 2)
        return GRN_FAIL(error, GRN_ERROR_DATA, "line %zu has a relation but no target", line(work));
    grn_parse_sign(cell(work, 1), &arc.sign);
    arc.directed = !grn_word_in(cell(work, 1), "interacts");
    for (size_t column = 2; column < width; column++) {
        GRN_CHECK(read_gene(work, cell(work, column), &arc.target, error));
        GRN_CHECK(grn_network_append(work->network, arc, error));
    }
    return GRN_OK;
}

static grn_status read_matrix_row(const reader *work, grn_error **error)
{
    const grn_grid *grid = work->table.grid;
    const size_t header = work->table.titles;
    const size_t shift = grid->rows[header].count < grid->rows[work->row].count;
    grn_arc arc = PLAIN_ARC;
    GRN_CHECK(read_gene(work, cell(work, 0), &arc.regulator, error));
    for (size_t column = 1; column < grid->rows[work->row].width; column++) {
        double value = 0;
        GRN_CHECK(read_gene(work, grn_grid_cell(grid, header, column - shift), &arc.target, error));
        GRN_CHECK(read_number(work, cell(work, column), "a weight", &value, error));
        arc.weight = fabs(value);
        arc.sign = value < 0 ? -1 : 0;
        if (value != 0)
            GRN_CHECK(grn_network_append(work->network, arc, error));
    }
    return GRN_OK;
}

static int compare_ends(const grn_arc *a, const grn_arc *b)
{
    if (a->regulator != b->regulator)
        return GRN_COMPARE(a->regulator, b->regulator);
    return a->target != b->target ? GRN_COMPARE(a->target, b->target) : GRN_COMPARE(a->lag, b->lag);
}

static int compare_arcs(const void *left, const void *right, void *)
{
    const grn_arc *a = *(grn_arc *const *)left, *b = *(grn_arc *const *)right;
    const int order = compare_ends(a, b);
    return order != 0 ? order : GRN_COMPARE(a, b);
}

/* Keeps the first of the arcs that share their genes and lag. */
static grn_status drop_repeats(grn_network *network, grn_job *job, grn_error **error)
{
    grn_arc **order = nullptr;
    GRN_CHECK(GRN_ALLOCATE(order, network->arc_count, error));
    for (size_t i = 0; i < network->arc_count; i++)
        order[i] = &network->arcs[i];
    grn_status status = grn_sort_in_job(order, network->arc_count, sizeof *order, compare_arcs,
                                        nullptr, job, error);
    for (size_t i = 1; i < network->arc_count && status == GRN_OK; i++) {
        if (compare_ends(order[i - 1], order[i]) == 0)
            order[i]->weight = NAN;
        status = grn_job_step(job, i, error);
    }
    grn_free(order);
    GRN_CHECK(status);
    size_t kept = 0;
    for (size_t i = 0; i < network->arc_count; i++)
        if (!isnan(network->arcs[i].weight))
            network->arcs[kept++] = network->arcs[i];
    const size_t dropped = network->arc_count - kept;
    network->arc_count = kept;
    if (dropped == 0)
        return GRN_OK;
    return grn_notes_format(&network->notes, error, "dropped %zu repeated arc%s", dropped,
                            grn_plural(dropped));
}

static bool is_footer(const reader *work)
{
    const grn_grid *grid = work->table.grid;
    const char *start = cell(work, 0);
    if (grid->is_from_table)
        return false;
    const bool is_last = work->row + 1 == grid->row_count && work->row > work->table.first;
    if (grid->rows[work->row].width == 1)
        return strncmp(start, "```", 3) == 0 || (is_last && strchr(start, ' ') != nullptr);
    return is_last && grn_word_in(start, "total|grandtotal") && *cell(work, 1) == '\0';
}

static char choose_decimal(const grn_arc_table *table)
{
    const grn_grid *grid = table->grid;
    for (size_t row = table->first; row < grid->row_count && grid->has_comma; row++)
        for (size_t column = table->form == GRN_ARCS_AS_MATRIX ? 1 : 2;
             column < grid->rows[row].width; column++)
            if (grn_needs_decimal_comma(grn_grid_cell(grid, row, column)))
                return ',';
    return '.';
}

static grn_status read_rows(reader *work, grn_error **error)
{
    const grn_arc_table *table = &work->table;
    size_t skipped = 0;
    work->decimal = choose_decimal(table);
    for (work->row = 0; work->row < table->grid->row_count; work->row++) {
        GRN_CHECK(grn_job_check(table->grid->job, error));
        if (table->grid->rows[work->row].is_comment)
            continue;
        if (work->row < table->first || is_footer(work))
            skipped += work->row < table->titles || work->row >= table->first;
        else if (table->form == GRN_ARCS_AS_LIST)
            GRN_CHECK(read_listed_arc(work, error));
        else if (table->form == GRN_ARCS_AS_SIF)
            GRN_CHECK(read_sif_row(work, error));
        else
            GRN_CHECK(read_matrix_row(work, error));
    }
    if (skipped == 0)
        return GRN_OK;
    return grn_notes_format(&work->network->notes, error, "skipped %zu line%s around the arcs",
                            skipped, grn_plural(skipped));
}

/* These would otherwise pass for rows of odd genes. */
static grn_status refuse_drawings(const char *text, grn_error **error)
{
    if (strncmp(text, "<?xml", strlen("<?xml")) == 0 ||
        strncmp(text, "digraph ", strlen("digraph ")) == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "GraphML and DOT are not read; save the network as TSV, CSV or SIF");
    return GRN_OK;
}

static grn_status read_grid(grn_input input, bool is_sif, const grn_options *options,
                            grn_grid *grid, grn_error **error)
{
    if (input.table != nullptr)
        return grn_input_read(input, false, options, grid, error);
    GRN_CHECK(grn_source_read(input.name, options, &grid->text, &grid->size, error));
    GRN_CHECK(refuse_drawings(grid->text, error));
    /* SIF's own rule: tabs if there is one, and else spaces. */
    const char separator = strchr(grid->text, '\t') != nullptr ? '\t' : GRN_SEPARATOR_BLANKS;
    return grn_grid_split(grid, (char)(is_sif ? separator : GRN_SEPARATOR_DETECT), options, error);
}

grn_status grn_network_from_input(grn_input input, const grn_options *options,
                                  grn_network **network, grn_error **error)
{
    const bool is_sif = input.table == nullptr && grn_path_has_extension(input.name, "sif");
    grn_status status = GRN_OK;
    grn_grid grid = {};
    grn_names *genes = nullptr;
    reader work = {};
    GRN_TRY(grn_names_new(&genes, error));
    GRN_TRY(grn_network_create(genes, &work.network, error));
    GRN_TRY(read_grid(input, is_sif, options, &grid, error));
    /* SIF has no header, so a network without arcs is an empty file. */
    if (is_sif && grid.row_count == 0)
        goto cleanup;
    GRN_TRY(grn_arc_table_find(&grid, is_sif, &work.table, error));
    GRN_TRY(read_rows(&work, error));
    work.network->lacks_weights = work.table.form == GRN_ARCS_AS_SIF ||
                                  (work.table.form == GRN_ARCS_AS_LIST &&
                                   work.table.columns[GRN_ARC_WEIGHT] == GRN_NO_COLUMN &&
                                   work.table.columns[GRN_ARC_PRESENCE] == GRN_NO_COLUMN);
    status = drop_repeats(work.network, grid.job, error);
cleanup:
    grn_grid_clear(&grid);
    grn_release(genes);
    *network = grn_keep_if_ok(work.network, status);
    return grn_input_blame(input, status, error);
}

grn_status grn_network_read(const char *path, const grn_options *options, grn_network **network,
                            grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(path != nullptr);
    return grn_network_from_input((grn_input){path, nullptr}, options, network, error);
}

grn_status grn_network_from_table(const grn_table *table, const grn_options *options,
                                  grn_network **network, grn_error **error)
{
    GRN_OUTPUT(network);
    GRN_REQUIRE(table != nullptr);
    return grn_network_from_input(grn_table_input(table), options, network, error);
}
