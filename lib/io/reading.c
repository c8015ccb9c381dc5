#include "io/reading.h"

#include "core/memory.h"
#include "core/text.h"
#include "io/file.h"
#include "io/number.h"
#include "io/words.h"

#include <math.h>
#include <string.h>

void grn_timeline_clear(grn_timeline *timeline)
{
    grn_free(timeline->moments);
    grn_release(timeline->names);
    *timeline = (grn_timeline){.job = timeline->job};
}

/* What is left of a label becomes a name, and no cell could hold one with a blank at its end. */
static const char *trim_spaces(char *text)
{
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';)
        text[--end] = '\0';
    return text + strspn(text, " ");
}

static void drop_digits(char *text)
{
    char *to = text;
    for (; *text != '\0'; text++)
        if (!grn_is_digit(*text))
            *to++ = *text;
    *to = '\0';
}

/* Where the label ends, without the "...3" by which readr and readxl tell repeats apart. */
static size_t unrepaired_length(const char *text)
{
    const char *dots = strstr(text, "...");
    return dots != nullptr && dots > text && dots[3 + grn_count_digits(dots + 3)] == '\0'
               ? (size_t)(dots - text)
               : strlen(text);
}

static void drop_serial(char *text)
{
    for (char *at = text; (at = strstr(at, "_S")) != nullptr; at++)
        if (grn_is_digit(at[2]))
            at[0] = at[1] = '\0';
}

/* The first underscore that stands between a digit and a number with a unit, or NULL. */
static char *find_underscore_in_time(const char *text)
{
    for (char *at = strchr(text, '_'); at != nullptr; at = strchr(at + 1, '_')) {
        const char *unit = at + 1 + grn_count_digits(at + 1);
        if (at > text && grn_is_digit(at[-1]) && unit > at + 1 &&
            grn_unit_seconds(unit, grn_count_letters(unit)) > 0)
            return at;
    }
    return nullptr;
}

/* The label as it would be written plainly, in `room` if it is short enough to be a time's. */
static const char *respell(const char *label, grn_reading how, char room[GRN_LONGEST_LABEL])
{
    if (strlen(label) + 1 >= GRN_LONGEST_LABEL)
        return label;
    char *text = strcpy(room, label);
    text[how.suffix > 0 ? strlen(text) - how.suffix : unrepaired_length(text)] = '\0';
    text += how.suffix > 0 ? grn_path_base(text) - text : 0;
    if (how.drops_serial)
        drop_serial(text);
    if (how.point_is_minus && *text != '\0' && text[1] == '.')
        *++text = '-';
    for (char *point = text; how.point_separates && (point = strchr(point, '.')) != nullptr;)
        *point = '_';
    char *underscore = how.underscore_is_point ? find_underscore_in_time(text) : nullptr;
    if (underscore != nullptr)
        *underscore = '.';
    char *sign = text + grn_count_letters(text);
    if (how.hyphen_is_minus && *sign == '-') {
        memmove(sign + 1, sign, strlen(sign) + 1);
        *sign = '_';
    }
    return text;
}

/* Returns true for a time of day. */
static bool parse(const char *text, grn_reading how, char decimal, grn_label *label)
{
    double time = 0;
    if (!grn_is_letter(*text) && grn_parse_cell(text, decimal, &time) == GRN_CELL_NUMBER) {
        grn_label_reset(label, GRN_TIME_STATED, time);
        return false;
    }
    char room[GRN_LONGEST_LABEL];
    text = respell(text, how, room);
    if (how.as_clock && grn_label_parse_clock(text, label))
        return true;
    grn_label_parse(text, how.ending, label);
    if (how.drops_digits)
        drop_digits(label->group);
    return false;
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

/* Times of day run on into the next day where they fall by half a day or more, unless they fall
 * to the first time, and so start over. */
static void pass_midnight(grn_timeline *timeline)
{
    constexpr int DAY = 24 * 60;
    grn_moment *at = timeline->moments;
    for (size_t i = 1; i < timeline->count; i++) {
        const double fall = at[i - 1].time - at[i].time;
        if (at[i].time >= DAY ||
            (fall > 0 && at[i].time != at->time && (2 * fall < DAY || at[i].time > at->time)))
            return;
    }
    double previous = timeline->count > 0 ? at->time : 0, days = 0;
    for (size_t i = 1; i < timeline->count; i++) {
        if (at[i].time < previous)
            days = at[i].time == at->time ? 0 : days + 1;
        previous = at[i].time;
        at[i].time += days * DAY;
    }
}

grn_status grn_read_labels(const char *const *labels, size_t count, grn_reading how,
                           grn_timeline *timeline, grn_reading_tally *seen, grn_error **error)
{
    grn_timeline_clear(timeline);
    *seen = (grn_reading_tally){};
    timeline->count = count;
    GRN_CHECK(GRN_ALLOCATE(timeline->moments, count, error));
    GRN_CHECK(grn_names_new(&timeline->names, error));
    GRN_CHECK(grn_names_intern(timeline->names, "", nullptr, error));
    char decimal = '.';
    for (size_t i = 0; i < count && decimal == '.'; i++) {
        decimal = grn_needs_decimal_comma(labels[i]) ? ',' : '.';
        GRN_CHECK(grn_job_step(timeline->job, i, error));
    }
    for (size_t i = 0; i < count; i++) {
        grn_label label;
        GRN_CHECK(grn_job_step(timeline->job, i, error));
        seen->clocks += parse(labels[i], how, decimal, &label);
        grn_moment *moment = &timeline->moments[i];
        *moment = (grn_moment){.time = NAN, .unit = label.unit, .evidence = label.evidence};
        if (label.evidence == GRN_TIME_ABSENT)
            continue;
        moment->time = label.time;
        GRN_CHECK(intern(timeline, trim_spaces(label.group), &moment->group, error));
        GRN_CHECK(intern(timeline, label.replicate, &moment->replicate, error));
        timeline->has_replicates |= moment->replicate != 0;
        seen->stated += label.evidence == GRN_TIME_STATED;
        seen->possible += label.evidence == GRN_TIME_POSSIBLE;
        seen->colons += label.follows_colon;
        seen->dates += label.is_date;
    }
    if (seen->clocks == count)
        pass_midnight(timeline);
    return GRN_OK;
}

void grn_unify_units(const char *const *labels, double unit, const grn_reading_tally *seen,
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

bool grn_has_separating_point(const char *const *labels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *point = strrchr(labels[i], '.');
        const size_t digits = point != nullptr ? grn_count_digits(point + 1) : 0;
        if (digits > 0 && strcmp(point + digits, "0") == 0 && grn_is_letter(labels[i][0]) &&
            grn_is_letter(labels[i][1]) && grn_is_digit(point[-1]))
            return true;
    }
    return false;
}

/* True if the word that starts the first label has the sign after it in some and not in others. */
static bool has_minus_signs(const char *const *labels, size_t count, char sign)
{
    const size_t letters = count > 0 ? grn_count_letters(labels[0]) : 0;
    bool with = false, without = false;
    for (size_t i = 0; i < count && letters > 0; i++) {
        if (strncmp(labels[i], labels[0], letters) != 0)
            return false;
        with |= labels[i][letters] == sign;
        without |= grn_is_digit(labels[i][letters]) || labels[i][letters] == '+';
    }
    return with && without;
}

/* True if one time is "0_5h" or the like, and every such underscore is before a usual fraction. */
static bool has_underscore_points(const char *const *labels, size_t count)
{
    bool has_zero = false;
    for (size_t i = 0; i < grn_min(count, GRN_LABELS_TO_JUDGE); i++) {
        const char *at = find_underscore_in_time(labels[i]);
        if (at != nullptr && !grn_span_in(at + 1, grn_count_digits(at + 1), "5|25|75"))
            return false;
        has_zero |= at != nullptr && at[-1] == '0';
    }
    return has_zero;
}

/* True for the name or extension of a file, and for what a pipeline adds to a sample's name. */
static bool is_suffix(const char *label, const char *at)
{
    const char *word = at + !grn_is_letter(*at);
    const size_t length = grn_count_letters(word);
    if (length == 0 || strpbrk(at, "0123456789") != nullptr || grn_unit_seconds(word, length) > 0)
        return false;
    return *at == '.' || *at == '/' ||
           (at > label && (*at == '_' || grn_is_digit(at[-1])) &&
            grn_span_in(word, length,
                        "aligned*|sorted|dedup|trimmed|count*|readcount*|reads*|raw|norm*|fpkm|"
                        "rpkm|tpm|cpm"));
}

/* The length of the suffix that ends every label. */
static size_t shared_suffix(const char *const *labels, size_t count)
{
    const char *suffix = count > 1 && strlen(labels[0]) < GRN_LONGEST_LABEL ? labels[0] : "";
    for (size_t i = 1; i < count && *suffix != '\0'; i++) {
        const char *end = labels[i] + strlen(labels[i]), *shared = suffix + strlen(suffix);
        while (shared > suffix && end > labels[i] && shared[-1] == end[-1]) {
            shared--;
            end--;
        }
        suffix = shared;
    }
    while (*suffix != '\0' && !is_suffix(labels[0], suffix))
        suffix++;
    return strlen(suffix);
}

grn_reading grn_plain_reading(const char *const *labels, size_t count)
{
    const bool is_from_r = count > 0 && *labels[0] == 'X' && grn_count_letters(labels[0]) == 1;
    const bool hyphen_is_minus = has_minus_signs(labels, count, '-');
    return (grn_reading){.as_clock = are_clocks(labels, count),
                         .hyphen_is_minus = hyphen_is_minus,
                         .point_is_minus =
                             is_from_r && !hyphen_is_minus && has_minus_signs(labels, count, '.'),
                         .underscore_is_point = has_underscore_points(labels, count),
                         .suffix = shared_suffix(labels, count)};
}

grn_status grn_timeline_from_times(const char *const *cells, size_t count, double unit,
                                   grn_job *job, grn_timeline *timeline, grn_error **error)
{
    grn_reading_tally seen;
    timeline->job = job;
    const grn_reading how = {.as_clock = true,
                             .hyphen_is_minus = has_minus_signs(cells, count, '-')};
    GRN_CHECK(grn_read_labels(cells, count, how, timeline, &seen, error));
    /* "E10.5" is a time among others with an E, but "about 10" is none among numbers. */
    const bool share_a_name = seen.stated == 0 && timeline->names->count <= 2;
    for (size_t i = 0; i < count; i++) {
        grn_moment *moment = &timeline->moments[i];
        if ((moment->evidence == GRN_TIME_POSSIBLE && !share_a_name) || moment->replicate != 0)
            moment->time = NAN;
    }
    timeline->evidence = GRN_TIME_STATED;
    grn_unify_units(cells, unit, &seen, timeline);
    return GRN_OK;
}

/* pandas and R make the repeated headings "4", "4", "4" into "4", "4.1", "4.2". */
static grn_status undo_renamed_repeats(grn_timeline *timeline, grn_error **error)
{
    constexpr int MOST_REPEATS = 7;
    size_t repeats[MOST_REPEATS + 1] = {};
    for (size_t i = 0; i < timeline->count; i++) {
        const double tenths = 10 * fmod(timeline->moments[i].time, 1);
        if (!(tenths >= 0 && tenths < MOST_REPEATS - 0.5) || fabs(tenths - round(tenths)) > 1e-6)
            return GRN_OK;
        repeats[lround(tenths)]++;
        GRN_CHECK(grn_job_step(timeline->job, i, error));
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

grn_status grn_number_replicates(grn_timeline *timeline, grn_error **error)
{
    if (!timeline->has_replicates)
        return undo_renamed_repeats(timeline, error);
    /* As in "4h", "4h.1", "4h.2". */
    for (size_t i = 0; i < timeline->count; i++)
        if (timeline->moments[i].replicate == 0)
            GRN_CHECK(intern(timeline, "0", &timeline->moments[i].replicate, error));
    return GRN_OK;
}
