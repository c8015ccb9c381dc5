#include "search/arc_list.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"

#include <math.h>

static int compare_arcs(const void *left, const void *right, void *)
{
    const grn_arc *a = left, *b = right;
    if (a->target != b->target)
        return GRN_COMPARE(a->target, b->target);
    return a->regulator != b->regulator ? GRN_COMPARE(a->regulator, b->regulator)
                                        : GRN_COMPARE(a->lag, b->lag);
}

static double add(double a, double b)
{
    return a + b;
}

static void put_in_order(grn_arc_list *list, double (*combine)(double, double))
{
    if (list->count == 0)
        return;
    grn_sort(list->arcs, list->count, sizeof *list->arcs, compare_arcs, nullptr);
    grn_arc *last = list->arcs;
    for (size_t i = 1; i < list->count; i++)
        if (compare_arcs(last, &list->arcs[i], nullptr) == 0)
            last->weight = combine(last->weight, list->arcs[i].weight);
        else
            *++last = list->arcs[i];
    list->count = (size_t)(last - list->arcs) + 1;
}

/* Each of the network's genes is looked up once, and mentioned once if it is absent. */
typedef struct matcher {
    const grn_names *theirs, *ours;
    int64_t *found; /* an index + 1; 0 before the look-up, and -1 if there is none */
    grn_mention absent;
} matcher;

static bool renumber(matcher *names, uint32_t *gene)
{
    int64_t *found = &names->found[*gene];
    if (*found == 0) {
        const int64_t index = grn_names_match(names->ours, names->theirs->texts[*gene]);
        *found = index >= 0 ? index + 1 : -1;
        if (index < 0)
            grn_mention_add(&names->absent, names->theirs->texts[*gene]);
    }
    *gene = (uint32_t)(*found - 1);
    return *found > 0;
}

grn_status grn_arc_list_match(grn_arc_list *list, const grn_network *network,
                              const grn_dataset *dataset, const char *noun, grn_notes *notes,
                              grn_error **error)
{
    matcher names = {.theirs = network->genes, .ours = dataset->genes};
    GRN_CHECK(GRN_RESERVE(list->arcs, list->capacity, list->count + network->arc_count, error));
    GRN_CHECK(GRN_ALLOCATE(names.found, network->genes->count, error));
    size_t dropped = 0;
    for (size_t i = 0; i < network->arc_count; i++) {
        grn_arc arc = network->arcs[i];
        const bool has_regulator = renumber(&names, &arc.regulator);
        if (renumber(&names, &arc.target) && has_regulator)
            list->arcs[list->count++] = arc;
        else
            dropped++;
    }
    grn_free(names.found);
    put_in_order(list, fmax);
    if (dropped == 0)
        return GRN_OK;
    if (dropped == network->arc_count)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "none of the %s arcs joins two genes of the data, which has names like "
                        "'%s' and lacks %s",
                        noun, dataset->genes->texts[0], names.absent.text);
    return grn_notes_format(notes, error,
                            "left out %zu %s arc%s with a gene that is not analysed: %s", dropped,
                            noun, grn_plural(dropped), names.absent.text);
}

grn_status grn_arc_list_merge(grn_arc_list *list, const grn_arc_list *more, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(list->arcs, list->capacity, list->count + more->count, error));
    for (size_t i = 0; i < more->count; i++)
        list->arcs[list->count++] = more->arcs[i];
    put_in_order(list, add);
    return GRN_OK;
}

size_t grn_arc_list_seek(const grn_arc_list *list, size_t target, size_t regulator)
{
    const grn_arc wanted = {(uint32_t)regulator, (uint32_t)target, .lag = GRN_LAG_NONE};
    size_t first = 0;
    for (size_t count = list->count; count > 0;) {
        const size_t half = count / 2;
        const bool is_before = compare_arcs(&list->arcs[first + half], &wanted, nullptr) < 0;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}
