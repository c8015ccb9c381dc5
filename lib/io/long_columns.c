#include "io/long_columns.h"

#include "core/memory.h"
#include "io/timeline.h"

#include <string.h>

static size_t count_role(const grn_frame *frame, const grn_long_columns *columns, grn_role role)
{
    size_t count = 0;
    for (size_t column = 0; column < frame->width; column++)
        count += columns->roles[column] == role;
    return count;
}

/* A plain word such as "gene" outranks a vague one such as "id", and that any column of text. */
static int rank_as_genes(const grn_frame *frame, size_t column, grn_role role)
{
    if (role == GRN_ROLE_GENE)
        return grn_word_in(grn_frame_heading(frame, column), "id|name|names|rownames") ? 2 : 3;
    return role == GRN_ROLE_NONE && grn_frame_column_is_text(frame, column);
}

static bool has_plain_times(const grn_frame *frame)
{
    for (size_t column = 0; column < frame->width; column++)
        if (grn_heading_role(grn_frame_heading(frame, column)) == GRN_ROLE_TIME &&
            !grn_heading_is_doubtful(grn_frame_heading(frame, column)))
            return true;
    return false;
}

/* In a qPCR machine's export, "CT" is the cycle threshold and no circadian time. */
static bool lists_targets(const grn_frame *frame)
{
    for (size_t column = 0; column < frame->width; column++)
        if (grn_word_in(grn_frame_heading(frame, column), "target|targetname|detector"))
            return true;
    return false;
}

/* Some words mean one thing in a wide table, and another in a long one. */
static grn_role column_role(const grn_frame *frame, size_t column)
{
    const char *heading = grn_frame_heading(frame, column);
    if (grn_word_in(heading, "logfc|log2fc|log2foldchange|foldchange|mean|average|logcpm") ||
        (grn_word_in(heading, "ct|cq") && (has_plain_times(frame) || lists_targets(frame))))
        return GRN_ROLE_VALUE;
    if (grn_word_in(heading, "target|targetname|detector|assay") &&
        grn_frame_column_is_text(frame, column))
        return GRN_ROLE_GENE;
    if (grn_word_in(heading, "se|std|n|ci|error|lower|upper"))
        return GRN_ROLE_ANNOTATION;
    const grn_role role = grn_heading_role(heading);
    return role == GRN_ROLE_NONE && !has_plain_times(frame) && grn_heading_mentions_time(heading) &&
                   strpbrk(heading, "0123456789") == nullptr
               ? GRN_ROLE_TIME
               : role;
}

/* Wide tables one under another: a row for each gene in each condition, and times across. */
static bool is_stacked(const grn_frame *frame, const grn_long_columns *columns)
{
    for (size_t i = 0; i < columns->value_count; i++)
        if (!grn_label_states_time(grn_frame_heading(frame, columns->values[i])))
            return false;
    for (size_t column = 0; column < frame->width && columns->value_count > 1; column++) {
        const grn_role role = columns->roles[column];
        if (role < GRN_ROLE_SERIES || role > GRN_ROLE_REPLICATE)
            continue;
        const size_t copies = grn_frame_count_first(frame, columns->gene, SIZE_MAX);
        const size_t peers = grn_frame_count_first(frame, column, SIZE_MAX);
        return copies > 1 && 2 * peers <= frame->row_count + 1 &&
               4 * copies * peers >= 3 * frame->row_count;
    }
    return false;
}

static bool find_by_headings(const grn_frame *frame, grn_long_columns *columns)
{
    int best = 0;
    for (size_t column = 0; column < frame->width; column++) {
        const grn_role role = column_role(frame, column);
        const int rank = rank_as_genes(frame, column, role);
        columns->roles[column] =
            grn_frame_column_is_index(frame, column) ? GRN_ROLE_ANNOTATION : role;
        if (rank > best) {
            best = rank;
            columns->gene = column;
        }
    }
    const grn_role wanted =
        count_role(frame, columns, GRN_ROLE_VALUE) > 0 ? GRN_ROLE_VALUE : GRN_ROLE_NONE;
    for (size_t column = 0; column < frame->width; column++) {
        if (column == columns->gene)
            continue;
        if (columns->roles[column] == wanted && !grn_frame_column_is_text(frame, column) &&
            (wanted == GRN_ROLE_NONE || columns->value_count == 0))
            columns->values[columns->value_count++] = column;
        else if (grn_word_in(grn_frame_heading(frame, column), "id"))
            columns->roles[column] = GRN_ROLE_SERIES;
    }

    if (wanted == GRN_ROLE_NONE && !grn_frame_column_is_text(frame, columns->gene))
        return false;
    if (best == 0)
        return false;
    if (count_role(frame, columns, GRN_ROLE_TIME) + count_role(frame, columns, GRN_ROLE_SAMPLE) ==
        0) {
        columns->is_stacked = is_stacked(frame, columns);
        return columns->is_stacked;
    }
    /* Beside several columns of numbers, one headed "d" or "T" is more likely another sample. */
    return columns->value_count == 1 ||
           (columns->value_count > 1 && best == 3 && has_plain_times(frame));
}

/* Without a header: gene, time, value and perhaps series, where the genes are seen to repeat. */
static bool find_by_position(const grn_frame *frame, grn_long_columns *columns)
{
    *columns = (grn_long_columns){
        .roles = {GRN_ROLE_GENE, GRN_ROLE_TIME, GRN_ROLE_VALUE, GRN_ROLE_SERIES},
        .values = {2},
        .value_count = 1,
    };
    return frame->width <= 4 && grn_frame_column_is_text(frame, 0) &&
           grn_frame_count_first(frame, 0, 3) == 3;
}

/* Judges the labels of a column, along the rows where the other has its first label. */
static grn_status judge_labels(const grn_frame *frame, size_t column, size_t other,
                               grn_time_likeness *likeness, grn_error **error)
{
    const char *labels[GRN_LABELS_TO_JUDGE] = {nullptr};
    size_t count = 0;
    for (size_t row = 0; row < frame->row_count && count < GRN_LENGTH(labels); row++)
        if (strcmp(grn_frame_cell(frame, row, other), grn_frame_cell(frame, 0, other)) == 0)
            labels[count++] = grn_frame_cell(frame, row, column);
    return grn_time_likeness_of(labels, count, likeness, error);
}

/* A melted matrix, under any headings: two columns of labels that cross, and one of numbers. */
static grn_status find_by_shape(const grn_frame *frame, grn_long_columns *columns,
                                grn_error **error)
{
    *columns = (grn_long_columns){.roles = {GRN_ROLE_ANNOTATION}};
    const size_t first = frame->width - 3, second = first + 1;
    if (grn_label_states_time(grn_frame_heading(frame, first + 2)))
        return GRN_OK;
    if (first > 1 || (first == 1 && !grn_frame_column_is_index(frame, 0)) ||
        grn_frame_column_is_text(frame, first + 2))
        return GRN_OK;
    const bool is_text[] = {grn_frame_column_is_text(frame, first),
                            grn_frame_column_is_text(frame, second)};
    const size_t across =
        is_text[0] || is_text[1] ? grn_frame_count_first(frame, first, SIZE_MAX) : 0;
    const size_t down = across > 1 ? grn_frame_count_first(frame, second, SIZE_MAX) : 0;
    if (down < 2 || across + down < 5 || 4 * across * down < 3 * frame->row_count)
        return GRN_OK;
    grn_time_likeness likeness[] = {GRN_UNLIKE_TIMES, GRN_UNLIKE_TIMES};
    GRN_CHECK(judge_labels(frame, first, second, &likeness[0], error));
    GRN_CHECK(judge_labels(frame, second, first, &likeness[1], error));
    const bool is_second =
        is_text[1] && (!is_text[0] || likeness[0] > likeness[1] ||
                       grn_heading_is_plainly_of_genes(grn_frame_heading(frame, second)));
    columns->gene = first + is_second;
    if (grn_heading_role(grn_frame_heading(frame, columns->gene)) < GRN_FACT_COUNT)
        return GRN_OK;
    columns->roles[columns->gene] = GRN_ROLE_GENE;
    columns->roles[second - is_second] = is_text[!is_second] ? GRN_ROLE_SAMPLE : GRN_ROLE_TIME;
    columns->roles[first + 2] = GRN_ROLE_VALUE;
    columns->values[columns->value_count++] = first + 2;
    return GRN_OK;
}

grn_status grn_long_columns_find(const grn_frame *frame, grn_long_columns *columns,
                                 grn_error **error)
{
    *columns = (grn_long_columns){};
    if (frame->width < 3 || frame->width > GRN_MOST_LONG_COLUMNS ||
        (frame->has_header ? find_by_headings : find_by_position)(frame, columns))
        return GRN_OK;
    return find_by_shape(frame, columns, error);
}
