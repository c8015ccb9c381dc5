/* Telling which axis of a wide table holds the genes. */
#include "core/memory.h"
#include "io/layout.h"

/* True if one of the lines is plainly headed as the times. */
static bool has_time_line(const grn_axis *axis, bool anywhere)
{
    for (size_t i = 0; i < axis->count; i++) {
        const grn_line *line = &axis->lines[i];
        if (line->role == GRN_ROLE_TIME && !grn_heading_is_doubtful(line->label))
            return true;
        if (!anywhere && !line->is_text && line->role == GRN_ROLE_NONE)
            break;
    }
    return false;
}

static bool starts_with_times(const grn_axis *axis)
{
    size_t stated = 0;
    const size_t count = grn_min(axis->count, GRN_LABELS_TO_JUDGE);
    for (size_t i = 0; i < count; i++) {
        grn_label label;
        grn_label_parse(axis->lines[i].label, GRN_ENDS_AS_IT_SEEMS, &label);
        stated += label.evidence == GRN_TIME_STATED || label.follows_colon ||
                  grn_is_digit(*axis->lines[i].label);
    }
    return 2 * stated >= count;
}

/* True for labels that name samples for certain, such as accessions. */
static bool names_samples(const grn_axis *axis)
{
    return axis->count > 0 && axis->lines[axis->count - 1].label != nullptr &&
           grn_word_in(axis->lines[axis->count - 1].label, "sample*|gsm*|srr*");
}

grn_status grn_axes_orient(const grn_axes *axes, grn_orientation *orientation, grn_error **error)
{
    const grn_line *corner = &axes->label_column;
    grn_time_likeness across = GRN_UNLIKE_TIMES, down = GRN_UNLIKE_TIMES;
    GRN_CHECK(grn_axis_judge(&axes->columns, &across, error));
    GRN_CHECK(grn_axis_judge(&axes->rows, &down, error));
    bool in_columns = down > across;
    const bool labels_are_facts = axes->has_row_labels && corner->role > GRN_ROLE_TIME &&
                                  corner->role < GRN_FACT_COUNT &&
                                  grn_axis_repeats_first(&axes->rows);
    if (axes->fact_rows.count > 0 || axes->frame->annotation_columns > 0 ||
        has_time_line(&axes->rows, false))
        in_columns = false;
    else if (across <= GRN_LIKE_INDICES && has_time_line(&axes->columns, true))
        in_columns = true;
    else if (!axes->has_row_labels || labels_are_facts)
        in_columns = across == GRN_UNLIKE_TIMES;
    else if (corner->role == GRN_ROLE_TIME)
        in_columns = down >= across && (down > GRN_UNLIKE_TIMES || starts_with_times(&axes->rows));

    else if (down == GRN_LIKE_INDICES && in_columns)
        in_columns = !names_samples(&axes->columns) &&
                     (corner->role != GRN_ROLE_GENE || grn_word_in(corner->label, "gene|genes"));
    *orientation = in_columns ? GRN_GENES_IN_COLUMNS : GRN_GENES_IN_ROWS;
    return GRN_OK;
}
