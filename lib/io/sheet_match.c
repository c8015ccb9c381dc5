/* Matching a sheet's samples to a table's by name. */
#include "core/memory.h"
#include "core/text.h"
#include "io/file.h"
#include "io/label.h"
#include "io/sheet.h"

#include <string.h>

enum { ABSENT = -1, AMBIGUOUS = -2 };

/* Finds labels by their exact text, or else by what survives the usual renaming. */
typedef struct matcher {
    grn_names *exact, *loose;
    int64_t *by_exact, *by_loose;
    grn_job *job;
} matcher;

/* Drops case, punctuation, the X that R puts before a digit, and the path around a BAM file. */
static void loosen(const char *label, char key[GRN_LONGEST_LABEL])
{
    const bool is_path = strstr(label, ".bam") != nullptr;
    size_t length = 0;
    label = is_path ? grn_path_base(label) : label + (*label == 'X' && grn_is_digit(label[1]));
    for (; *label != '\0' && !(is_path && *label == '.') && length + 1 < GRN_LONGEST_LABEL;
         label++) {
        if (strncmp(label, "\xc2\xa0", 2) == 0)
            label++;
        else if (grn_is_alphanumeric(*label))
            key[length++] = (char)(grn_is_letter(*label) ? *label | ' ' : *label);
    }
    key[length] = '\0';
}

static grn_status enter(grn_names *names, int64_t *positions, const char *text, size_t position,
                        grn_error **error)
{
    const size_t known = names->count;
    size_t index = 0;
    GRN_CHECK(grn_names_intern(names, text, &index, error));
    positions[index] = index == known ? (int64_t)position : AMBIGUOUS;
    return GRN_OK;
}

static grn_status matcher_init(matcher *match, const char *const *labels, size_t count,
                               grn_error **error)
{
    GRN_CHECK(grn_names_new(&match->exact, error));
    GRN_CHECK(grn_names_new(&match->loose, error));
    GRN_CHECK(grn_names_reserve(match->exact, count, error));
    GRN_CHECK(grn_names_reserve(match->loose, count, error));
    GRN_CHECK(GRN_ALLOCATE(match->by_exact, count, error));
    GRN_CHECK(GRN_ALLOCATE(match->by_loose, count, error));
    for (size_t i = 0; i < count; i++) {
        char key[GRN_LONGEST_LABEL];
        GRN_CHECK(grn_job_step(match->job, i, error));
        loosen(labels[i], key);
        GRN_CHECK(enter(match->exact, match->by_exact, labels[i], i, error));
        GRN_CHECK(enter(match->loose, match->by_loose, key, i, error));
    }
    return GRN_OK;
}

static void matcher_clear(const matcher *match)
{
    grn_release(match->exact);
    grn_release(match->loose);
    grn_free(match->by_exact);
    grn_free(match->by_loose);
}

static int64_t find_exactly(const matcher *match, const char *label)
{
    const int64_t index = grn_names_find(match->exact, label);
    return index >= 0 ? match->by_exact[index] : ABSENT;
}

static int64_t find_loosely(const matcher *match, const char *label)
{
    char key[GRN_LONGEST_LABEL];
    loosen(label, key);
    const int64_t index = *key != '\0' ? grn_names_find(match->loose, key) : ABSENT;
    return index >= 0 ? match->by_loose[index] : ABSENT;
}

static grn_status count_matches(const matcher *match, const grn_axis *axis, size_t *count,
                                grn_error **error)
{
    for (size_t i = 0; i < axis->count && axis->lines[i].label != nullptr; i++) {
        *count += (size_t)(find_exactly(match, axis->lines[i].label) != ABSENT) +
                  (find_loosely(match, axis->lines[i].label) != ABSENT);
        GRN_CHECK(grn_job_step(match->job, i, error));
    }
    return GRN_OK;
}

grn_status grn_sheet_orient(const grn_sheet *sheet, const grn_axes *axes,
                            grn_orientation *orientation, grn_error **error)
{
    grn_status status = GRN_OK;
    matcher match = {.job = sheet->grid.job};
    size_t across = 0, down = 0;
    GRN_TRY(matcher_init(&match, sheet->facts.of[GRN_ROLE_SAMPLE], sheet->facts.count, error));
    GRN_TRY(count_matches(&match, &axes->columns, &across, error));
    GRN_TRY(count_matches(&match, &axes->rows, &down, error));
    *orientation = across == down ? GRN_GENES_IN_EITHER
                                  : (across > down ? GRN_GENES_IN_ROWS : GRN_GENES_IN_COLUMNS);
cleanup:
    matcher_clear(&match);
    return status;
}

typedef enum claim { UNCLAIMED, CLAIMED_LOOSELY, CLAIMED_EXACTLY } claim;

/* Finds each entry's sample. A loose match cannot take a sample that has an exact one. */
static grn_status match_entries(const grn_facts *sheet, const char *const *names,
                                const matcher *match, int64_t *samples, claim *claims,
                                grn_error **error)
{
    for (size_t i = 0; i < sheet->count; i++) {
        GRN_CHECK(grn_job_step(match->job, i, error));
        samples[i] = find_exactly(match, names[i]);
        if (samples[i] == AMBIGUOUS)
            return GRN_FAIL(error, GRN_ERROR_DATA,
                            "several samples are named '%s', so the sample sheet cannot tell them "
                            "apart",
                            names[i]);
        if (samples[i] >= 0)
            claims[samples[i]] = CLAIMED_EXACTLY;
    }
    for (size_t i = 0; i < sheet->count; i++) {
        GRN_CHECK(grn_job_step(match->job, i, error));
        const int64_t sample = samples[i] == ABSENT ? find_loosely(match, names[i]) : ABSENT;
        if (sample >= 0 && claims[sample] != CLAIMED_EXACTLY) {
            samples[i] = sample;
            claims[sample] = CLAIMED_LOOSELY;
        }
    }
    return GRN_OK;
}

static bool has_match(const int64_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (samples[i] >= 0)
            return true;
    return false;
}

/* A sheet may name each sample in several ways, such as by run, accession and title. If the table
 * knows none of the sheet's own names, this tries the others. */
static grn_status match_other_columns(const grn_sheet *sheet, const matcher *match,
                                      int64_t *samples, claim *claims, grn_notes *notes,
                                      grn_error **error)
{
    const grn_frame *frame = &sheet->frame;
    const size_t count = sheet->facts.count;
    grn_status status = GRN_OK;
    const char **names = nullptr;
    grn_names *distinct = nullptr;
    GRN_TRY(GRN_ALLOCATE(names, count, error));
    for (size_t column = 0; column < frame->width && !has_match(samples, count); column++) {
        if (!grn_frame_column_is_text(frame, column))
            continue;
        grn_release(distinct);
        GRN_TRY(grn_names_new(&distinct, error));
        for (size_t i = 0; i < count; i++) {
            names[i] = grn_frame_cell(frame, sheet->rows[i], column);
            GRN_TRY(grn_names_intern(distinct, names[i], nullptr, error));
            GRN_TRY(grn_job_step(match->job, i, error));
        }
        if (distinct->count == frame->row_count)
            GRN_TRY(match_entries(&sheet->facts, names, match, samples, claims, error));
        if (has_match(samples, count))
            GRN_TRY(grn_notes_format(notes, error,
                                     "samples were matched by the sheet's column '%s'",
                                     grn_frame_heading(frame, column)));
    }
cleanup:
    grn_free(names);
    grn_release(distinct);
    return status;
}

static grn_status copy_matched(const grn_facts *sheet, const int64_t *samples,
                               const char *const *labels, grn_job *job, grn_facts *facts,
                               grn_error **error)
{
    for (size_t i = 0; i < sheet->count; i++)
        facts->count += samples[i] >= 0;
    if (facts->count == 0)
        return GRN_FAIL(
            error, GRN_ERROR_DATA,
            "none of its samples, such as '%s', is in the sample sheet, which has names "
            "like '%s'",
            labels[0], sheet->of[GRN_ROLE_SAMPLE][0]);
    facts->time_unit = sheet->time_unit;
    GRN_CHECK(GRN_ALLOCATE(facts->sources, facts->count, error));
    for (size_t i = 0, entry = 0; i < sheet->count; i++) {
        GRN_CHECK(grn_job_step(job, i, error));
        if (samples[i] < 0)
            continue;
        GRN_CHECK(grn_facts_set(facts, GRN_ROLE_SAMPLE, entry, labels[samples[i]], error));
        for (grn_role role = GRN_ROLE_TIME; role < GRN_FACT_COUNT; role++)
            if (sheet->of[role] != nullptr)
                GRN_CHECK(grn_facts_set(facts, role, entry, sheet->of[role][i], error));
        facts->sources[entry++] = (size_t)samples[i];
    }
    return GRN_OK;
}

static grn_status note_unmatched(const char *const *labels, const claim *claims, size_t count,
                                 grn_notes *notes, grn_error **error)
{
    grn_mention unmatched = {};
    for (size_t sample = 0; sample < count; sample++)
        if (claims[sample] == UNCLAIMED)
            grn_mention_add(&unmatched, labels[sample]);
    if (unmatched.count == 0)
        return GRN_OK;
    return grn_notes_format(notes, error, "left out %zu sample%s that the sample sheet lacks: %s",
                            unmatched.count, grn_plural(unmatched.count), unmatched.text);
}

grn_status grn_sheet_match(const grn_sheet *sheet, const grn_table_layout *layout, grn_facts *facts,
                           grn_notes *notes, grn_error **error)
{
    const char *const *labels = layout->facts.of[GRN_ROLE_SAMPLE];
    if (labels == nullptr)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "its samples have no names, so the sample sheet cannot be matched to them");
    grn_status status = GRN_OK;
    matcher match = {.job = sheet->grid.job};
    int64_t *samples = nullptr;
    claim *claims = nullptr;
    GRN_TRY(matcher_init(&match, labels, layout->facts.count, error));
    GRN_TRY(GRN_ALLOCATE(samples, sheet->facts.count, error));
    GRN_TRY(GRN_ALLOCATE(claims, layout->facts.count, error));
    GRN_TRY(match_entries(&sheet->facts, sheet->facts.of[GRN_ROLE_SAMPLE], &match, samples, claims,
                          error));
    GRN_TRY(match_other_columns(sheet, &match, samples, claims, notes, error));
    GRN_TRY(copy_matched(&sheet->facts, samples, labels, match.job, facts, error));
    GRN_TRY(grn_notes_append(notes, &sheet->notes, error));
    status = note_unmatched(labels, claims, layout->facts.count, notes, error);
cleanup:
    matcher_clear(&match);
    grn_free(samples);
    grn_free(claims);
    return status;
}
