#include "io/timeline.h"

#include "core/memory.h"
#include "io/number.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

/* Ways to read labels, which are tried in turn. */
typedef struct reading {
    bool as_clock;
    bool ends_in_replicate;
    bool point_separates; /* as in "cdc28.10" */
    bool drops_digits;    /* of groups, as in "GSM123_WT_0h", where each sample has its own */
} reading;

typedef struct tally {
    size_t stated, possible, colons, dates;
} tally;

void grn_timeline_clear(grn_timeline *timeline)
{
    grn_free(timeline->moments);
    grn_release(timeline->names);
    *timeline = (grn_timeline){0};
}

static void drop_digits(char *text)
{
    char *to = text;
    for (; *text != '\0'; text++)
        if (!grn_is_digit(*text))
            *to++ = *text;
    *to = '\0';
}

static void parse(const char *text, reading how, char decimal, grn_label *label)
{
    double time = 0;
    if (grn_parse_cell(text, decimal, &time) == GRN_CELL_NUMBER) {
        *label = (grn_label){.evidence = GRN_TIME_STATED, .time = time};
        return;
    }
    char respelt[GRN_LONGEST_LABEL];
    if (how.point_separates && strlen(text) < sizeof respelt) {
        text = strcpy(respelt, text);
        for (char *point = respelt; (point = strchr(point, '.')) != NULL;)
            *point = '_';
    }
    if (!how.as_clock || !grn_label_parse_clock(text, label))
        grn_label_parse(text, how.ends_in_replicate, label);
    if (how.drops_digits)
        drop_digits(label->group);
}

static grn_status intern(grn_timeline *timeline, const char *text, uint32_t *index,
                         grn_error **error)
{
    size_t found = 0;
    if (*text != '\0')
        GRN_CHECK(grn_names_intern(timeline->names, text, &found, error));
    *index = (uint32_t)found;
    return GRN_OK;
}

static grn_status read_labels(const char *const *labels, size_t count, reading how,
                              grn_timeline *timeline, tally *seen, grn_error **error)
{
    grn_timeline_clear(timeline);
    *seen = (tally){0};
    timeline->count = count;
    GRN_CHECK(GRN_ALLOCATE(timeline->moments, count, error));
    GRN_CHECK(grn_names_new(&timeline->names, error));
    GRN_CHECK(grn_names_intern(timeline->names, "", NULL, error));
    char decimal = '.';
    for (size_t i = 0; i < count && decimal == '.'; i++)
        decimal = grn_needs_decimal_comma(labels[i]) ? ',' : '.';
    for (size_t i = 0; i < count; i++) {
        grn_label label;
        parse(labels[i], how, decimal, &label);
        grn_moment *moment = &timeline->moments[i];
        *moment = (grn_moment){.time = NAN, .unit = label.unit, .evidence = label.evidence};
        if (label.evidence == GRN_TIME_ABSENT)
            continue;
        moment->time = label.time;
        GRN_CHECK(intern(timeline, label.group, &moment->group, error));
        GRN_CHECK(intern(timeline, label.replicate, &moment->replicate, error));
        timeline->has_replicates |= moment->replicate != 0;
        seen->stated += label.evidence == GRN_TIME_STATED;
        seen->possible += label.evidence == GRN_TIME_POSSIBLE;
        seen->colons += label.follows_colon;
        seen->dates += label.is_date;
    }
    return GRN_OK;
}

/* Converts to the smallest unit. A time without one is ambiguous if the others have several. */
static void unify_units(const char *const *labels, double unit, const tally *seen,
                        grn_timeline *timeline)
{
    double smallest = unit, largest = unit, earliest = INFINITY;
    for (size_t i = 0; i < timeline->count; i++) {
        const double own = timeline->moments[i].unit;
        smallest = own > 0 && (smallest == 0 || own < smallest) ? own : smallest;
        largest = own > largest ? own : largest;
    }
    timeline->unit = smallest;
    for (size_t i = 0; i < timeline->count && smallest < largest; i++) {
        grn_moment *moment = &timeline->moments[i];
        const double own = moment->unit > 0 ? moment->unit : unit;
        if (own == 0 && fabs(moment->time) > 0) {
            timeline->exception = labels[i];
            moment->time = NAN;
        }
        moment->time *= own / smallest;
    }
    for (size_t i = 0; i < timeline->count && seen->dates > 0; i++)
        earliest = fmin(earliest, timeline->moments[i].time);
    for (size_t i = 0; i < timeline->count && seen->dates > 0; i++)
        timeline->moments[i].time -= earliest;
}

static bool are_clocks(const char *const *labels, size_t count)
{
    grn_label label;
    size_t clocks = 0;
    while (clocks < count && grn_label_parse_clock(labels[clocks], &label))
        clocks++;
    return clocks == count;
}

grn_status grn_timeline_from_times(const char *const *cells, size_t count, double unit,
                                   grn_timeline *timeline, grn_error **error)
{
    tally seen;
    GRN_CHECK(read_labels(cells, count, (reading){.as_clock = true}, timeline, &seen, error));
    /* "E10.5" is a time among others with an E, but "about 10" is none among numbers. */
    const bool share_a_name = seen.stated == 0 && timeline->names->count <= 2;
    for (size_t i = 0; i < count; i++) {
        grn_moment *moment = &timeline->moments[i];
        if ((moment->evidence == GRN_TIME_POSSIBLE && !share_a_name) || moment->replicate != 0)
            moment->time = NAN;
    }
    timeline->evidence = GRN_TIME_STATED;
    unify_units(cells, unit, &seen, timeline);
    return GRN_OK;
}

/* True if the groups have two samples each, on average. */
static bool has_real_groups(const grn_timeline *timeline)
{
    uint32_t groups = 0, highest = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        groups += i == 0 || timeline->moments[i].group > highest;
        highest = (uint32_t)grn_max(highest, timeline->moments[i].group);
    }
    return groups == 1 || 2 * (size_t)groups <= timeline->count + 1;
}

/* True if the last numbers are small enough to count replicates. */
static bool ends_in_counts(const grn_timeline *timeline)
{
    enum { MOST_REPLICATES = 6 };
    for (size_t i = 0; i < timeline->count; i++)
        if (timeline->moments[i].time < 1 || timeline->moments[i].time > MOST_REPLICATES)
            return false;
    return true;
}

bool grn_timeline_has_zero(const grn_timeline *timeline)
{
    for (size_t i = 0; i < timeline->count; i++)
        if (timeline->moments[i].time == 0)
            return true;
    return false;
}

bool grn_timeline_is_count(const grn_timeline *timeline)
{
    const grn_moment *at = timeline->moments;
    for (size_t i = 1; i < timeline->count; i++)
        if (at[i].time != at[i - 1].time + 1 || at[i].group != at[0].group)
            return false;
    return true;
}

bool grn_timeline_rises(const grn_timeline *timeline)
{
    const grn_moment *at = timeline->moments;
    for (size_t i = 1; i < timeline->count; i++)
        if (at[i].group == at[i - 1].group && at[i].time < at[i - 1].time)
            return false;
    return true;
}

/* Whether numbers after names are times, and not what numbers genes, samples or accessions. */
static bool possible_times_hold(const grn_timeline *timeline)
{
    enum { LEAST_ACCESSION = 100000 };
    size_t groups = 1;
    for (size_t i = 0; i < timeline->count; i++) {
        const grn_moment *moment = &timeline->moments[i];
        if (moment->time >= LEAST_ACCESSION ||
            grn_word_in(timeline->names->texts[moment->group],
                        "v|s|g|gene|sample|samples|col|column|var|array|chip|cell|obs|row|unnamed"))
            return false;
        groups += moment->group != timeline->moments[0].group;
    }
    if (groups > 1)
        return has_real_groups(timeline);
    return !grn_timeline_is_count(timeline) &&
           (grn_timeline_has_zero(timeline) || grn_timeline_rises(timeline));
}

/* pandas and R make the repeated headings "4", "4", "4" into "4", "4.1", "4.2". */
static grn_status undo_renamed_repeats(grn_timeline *timeline, grn_error **error)
{
    enum { MOST_REPEATS = 7 };
    size_t repeats[MOST_REPEATS + 1] = {0};
    for (size_t i = 0; i < timeline->count; i++) {
        const double tenths = 10 * fmod(timeline->moments[i].time, 1);
        if (!(tenths >= 0 && tenths < MOST_REPEATS - 0.5) || fabs(tenths - round(tenths)) > 1e-6)
            return GRN_OK;
        repeats[lround(tenths)]++;
    }
    bool fits = repeats[1] >= 2 && (repeats[0] == 0 ? repeats[2] > 0 : repeats[0] == repeats[1]);
    for (size_t copy = 2; copy <= MOST_REPEATS; copy++)
        fits &= repeats[copy] == 0 || repeats[copy] == repeats[copy - 1];
    for (size_t i = 0; i < timeline->count && fits; i++) {
        grn_moment *moment = &timeline->moments[i];
        const long copy = lround(10 * fmod(moment->time, 1)) + (repeats[0] > 0);
        GRN_CHECK(intern(timeline, (char[]){(char)('0' + copy), '\0'}, &moment->replicate, error));
        moment->time = floor(moment->time);
        timeline->has_replicates = true;
    }
    return GRN_OK;
}

/* True if a name ends in what would be a fraction with a final zero, which no time has. */
static bool has_separating_point(const char *const *labels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *point = strrchr(labels[i], '.');
        const size_t digits = point != NULL ? grn_count_digits(point + 1) : 0;
        if (digits > 0 && strcmp(point + digits, "0") == 0 && grn_is_letter(labels[i][0]) &&
            grn_is_letter(labels[i][1]) && grn_is_digit(point[-1]))
            return true;
    }
    return false;
}

/* Reads the labels in the first way under which they all hold a time. */
static grn_status find_reading(const char *const *labels, size_t count, grn_timeline *timeline,
                               tally *seen, grn_error **error)
{
    const reading plain = {.as_clock = are_clocks(labels, count)};
    GRN_CHECK(read_labels(labels, count, plain, timeline, seen, error));
    if (seen->stated == count && !has_real_groups(timeline))
        return read_labels(labels, count, (reading){.drops_digits = true}, timeline, seen, error);
    if (seen->stated == 0 && has_separating_point(labels, count))
        return read_labels(labels, count, (reading){.point_separates = true}, timeline, seen,
                           error);
    if (seen->stated > 0 || seen->colons > 0 || !ends_in_counts(timeline))
        return GRN_OK;
    GRN_CHECK(
        read_labels(labels, count, (reading){.ends_in_replicate = true}, timeline, seen, error));
    if (seen->stated + seen->possible == count && timeline->has_replicates &&
        (grn_timeline_has_zero(timeline) || !ends_in_counts(timeline)) && has_real_groups(timeline))
        return GRN_OK;
    return read_labels(labels, count, plain, timeline, seen, error);
}

grn_status grn_timeline_from_labels(const char *const *labels, size_t count, double unit,
                                    grn_timeline *timeline, grn_error **error)
{
    tally seen;
    GRN_CHECK(find_reading(labels, count, timeline, &seen, error));
    /* If only a few labels lack a time, they are more likely a slip than the others' times. */
    const size_t absent = count - seen.stated - seen.possible;
    const bool are_few = 4 * seen.stated >= 3 * count;
    if (absent > 0 || (are_few && seen.possible == 1)) {
        for (size_t i = count; are_few && i-- > 0;)
            if (timeline->moments[i].evidence != GRN_TIME_STATED)
                timeline->exception = labels[i];
        return GRN_OK;
    }
    if (count == 0 || (seen.possible > 0 && seen.colons < count && !possible_times_hold(timeline)))
        return GRN_OK;
    if (!timeline->has_replicates)
        GRN_CHECK(undo_renamed_repeats(timeline, error));
    /* As in "4h", "4h.1", "4h.2". */
    for (size_t i = 0; i < count && timeline->has_replicates; i++)
        if (timeline->moments[i].replicate == 0)
            GRN_CHECK(intern(timeline, "0", &timeline->moments[i].replicate, error));
    if (seen.colons < count && !has_real_groups(timeline))
        for (size_t i = 0; i < count; i++)
            timeline->moments[i].group = 0;
    unify_units(labels, unit, &seen, timeline);
    if (timeline->exception == NULL)
        timeline->evidence = seen.possible > 0 ? GRN_TIME_POSSIBLE : GRN_TIME_STATED;
    return GRN_OK;
}
