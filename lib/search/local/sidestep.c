#include "search/local/sidestep.h"

#include "core/memory.h"

/* A depth-first walk among graphs that tie. An arc keeps its number when it is reversed. */
typedef struct sidewalk {
    grn_climber *climber;
    bool *is_tried;  /* for each arc, since its genes last gained anything */
    uint32_t *trail; /* the arcs that now stand reversed */
    size_t depth;
    bool has_gained;
} sidewalk;

static grn_status weigh_reversal(const grn_climber *climber, uint32_t arc, grn_offer *offer,
                                 grn_error **error)
{
    *offer = (grn_offer){.move = grn_reversal_of(&climber->dag, arc)};
    return grn_move_weigh(climber->mover, &offer->move, climber->graph, error);
}

static void try_again_around(sidewalk *walk, size_t gene)
{
    const grn_dag *dag = &walk->climber->dag;
    for (size_t end = GRN_TAIL; end <= GRN_HEAD; end++)
        for (uint32_t arc = dag->genes[gene].first[end]; arc != 0; arc = dag->arcs[arc].next[end])
            walk->is_tried[arc] = false;
}

/* Any gain makes the reversals on the trail final. */
static grn_status climb_on(sidewalk *walk, grn_error **error)
{
    for (;;) {
        grn_offer offer;
        bool found = false;
        GRN_CHECK(grn_climber_next(walk->climber, &offer, &found, error));
        if (!found)
            return GRN_OK;
        GRN_CHECK(grn_climber_take(walk->climber, &offer, error));
        try_again_around(walk, offer.move.target);
        if (offer.move.reverses)
            try_again_around(walk, grn_source_of(offer.move.removed));
        walk->depth = 0;
        walk->has_gained = true;
    }
}

/* Steps along the first of a gene's arcs that is untried and ties. */
static grn_status step_from(sidewalk *walk, size_t gene, bool *stepped, grn_error **error)
{
    grn_dag *dag = &walk->climber->dag;
    *stepped = false;
    if (grn_climber_is_weary(walk->climber))
        return GRN_OK;
    for (uint32_t arc = dag->genes[gene].first[GRN_TAIL]; arc != 0;
         arc = dag->arcs[arc].next[GRN_TAIL]) {
        if (walk->is_tried[arc])
            continue;
        grn_offer offer;
        GRN_CHECK(weigh_reversal(walk->climber, arc, &offer, error));
        if (!grn_move_ties(&offer.move) || grn_move_closes_cycle(&offer.move, dag))
            continue;
        *stepped = walk->is_tried[arc] = true;
        walk->trail[walk->depth++] = arc;
        GRN_CHECK(grn_climber_take(walk->climber, &offer, error));
        return climb_on(walk, error);
    }
    return GRN_OK;
}

static grn_status walk_from(sidewalk *walk, size_t origin, grn_error **error)
{
    const grn_dag *dag = &walk->climber->dag;
    for (;;) {
        const uint32_t last = walk->depth > 0 ? walk->trail[walk->depth - 1] : 0;
        bool stepped = false;
        GRN_CHECK(
            step_from(walk, last != 0 ? dag->arcs[last].genes[GRN_TAIL] : origin, &stepped, error));
        if (stepped)
            continue;
        if (last == 0)
            return GRN_OK;
        grn_offer back;
        GRN_CHECK(weigh_reversal(walk->climber, last, &back, error));
        GRN_CHECK(grn_climber_take(walk->climber, &back, error));
        walk->depth--;
    }
}

grn_status grn_climb_sideways(grn_climber *climber, grn_error **error)
{
    if (!climber->has_dag)
        return GRN_OK;
    grn_status status = GRN_OK;
    sidewalk walk = {climber, .has_gained = true};
    GRN_TRY(GRN_ALLOCATE(walk.is_tried, climber->dag.arc_room, error));
    GRN_TRY(GRN_ALLOCATE(walk.trail, climber->dag.arc_room, error));
    while (walk.has_gained) {
        walk.has_gained = false;
        for (size_t gene = 0; gene < climber->dag.gene_count; gene++)
            GRN_TRY(walk_from(&walk, gene, error));
    }
cleanup:
    grn_free(walk.is_tried);
    grn_free(walk.trail);
    return status;
}
