/* The comments with which BNFinder's input clamps genes. */
#include "core/memory.h"
#include "io/layout.h"
#include "io/timeline.h"

#include <string.h>

static const char DIRECTIVE[] = "#perturbed";

/* Adds the genes that a row lists to those of the series that it names. */
static grn_status read_directive(const grn_grid *grid, size_t row, const grn_names *series,
                                 grn_facts *clamps, grn_error **error)
{
    char *line = grn_grid_join_row(grid, row), *rest = nullptr;
    if (line == nullptr)
        return GRN_NO_MEMORY(error);
    grn_status status = GRN_OK;
    const int64_t named = grn_names_find(series, strtok_r(line + strlen(DIRECTIVE), " ", &rest));
    const char *genes = rest != nullptr ? rest : "";
    if (named >= 0) {
        GRN_TRY(grn_facts_keep(clamps, &genes, error));
        status = grn_facts_set(clamps, GRN_ROLE_CLAMPED, (size_t)named, genes, error);
    }
cleanup:
    grn_free(line);
    return status;
}

grn_status grn_read_perturbations(const grn_frame *frame, grn_facts *facts, grn_error **error)
{
    const char *const *labels = facts->of[GRN_ROLE_SAMPLE];
    grn_status status = GRN_OK;
    grn_timeline timeline = {};
    grn_facts clamps = {}; /* by series */
    for (size_t row = 0; row < frame->header && labels != nullptr; row++) {
        if (strncmp(grn_grid_cell(frame->grid, row, 0), DIRECTIVE, strlen(DIRECTIVE)) != 0)
            continue;
        if (timeline.names == nullptr)
            GRN_TRY(grn_timeline_from_labels(labels, facts->count, 0, frame->grid->job, &timeline,
                                             error));
        clamps.count = timeline.names->count;
        GRN_TRY(read_directive(frame->grid, row, timeline.names, &clamps, error));
    }
    for (size_t i = 0; i < timeline.count && clamps.of[GRN_ROLE_CLAMPED] != nullptr; i++) {
        const char *genes = clamps.of[GRN_ROLE_CLAMPED][timeline.moments[i].group];
        genes = genes != nullptr ? genes : "";
        GRN_TRY(grn_facts_keep(facts, &genes, error));
        GRN_TRY(grn_facts_set(facts, GRN_ROLE_CLAMPED, i, genes, error));
    }
cleanup:
    grn_timeline_clear(&timeline);
    grn_facts_clear(&clamps);
    return status;
}
