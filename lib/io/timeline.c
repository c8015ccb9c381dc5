#include "io/timeline.h"

#include "core/memory.h"
#include "io/reading.h"
#include "io/words.h"

#include <string.h>

constexpr int MOST_REPLICATES = 6;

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
    constexpr int LEAST_ACCESSION = 100000;
    size_t groups = 1;
    for (size_t i = 0; i < timeline->count; i++) {
        const grn_moment *moment = &timeline->moments[i];
        const bool is_new_group = i == 0 || moment->group != moment[-1].group;
        if (moment->time >= LEAST_ACCESSION ||
            (is_new_group &&
             grn_word_in(timeline->names->texts[moment->group],
                         "v|s|g|gene|sample|samples|col|column|var|array|chip|cell|obs|row|unnamed|"
                         "srr|err|drr|srx|gsm|lib|library|run")))
            return false;
        groups += moment->group != timeline->moments[0].group;
    }
    if (groups > 1)
        return has_real_groups(timeline);
    return !grn_timeline_is_count(timeline) &&
           (grn_timeline_has_zero(timeline) || grn_timeline_rises(timeline));
}

/* A time that never changes may be part of a name, as the "47D" of "T47D" is. */
static bool stated_times_agree(const grn_timeline *timeline)
{
    const grn_moment *first = nullptr;
    for (const grn_moment *at = timeline->moments; at < timeline->moments + timeline->count; at++) {
        if (at->evidence != GRN_TIME_STATED)
            continue;
        first = first != nullptr ? first : at;
        if (at->time != first->time || at->unit != first->unit)
            return false;
    }
    return true;
}

/* For labels in which each sample has a number of its own beside its time. */
static grn_status read_without_serials(const char *const *labels, size_t count, grn_reading how,
                                       grn_timeline *timeline, grn_reading_tally *seen,
                                       grn_error **error)
{
    how.drops_serial = true;
    GRN_CHECK(grn_read_labels(labels, count, how, timeline, seen, error));
    if (seen->stated == count && has_real_groups(timeline))
        return GRN_OK;
    how.drops_serial = seen->stated == count;
    how.drops_digits = true;
    return grn_read_labels(labels, count, how, timeline, seen, error);
}

/* True if a label starts as "0_WT" does, or R's "X0_WT". */
static bool has_named_zero(const char *const *labels, size_t count)
{
    for (size_t i = 0; i < grn_min(count, GRN_LABELS_TO_JUDGE); i++) {
        const char *at = labels[i] + (*labels[i] == 'X');
        if (*at == '0' && grn_count_letters(at + 1 + strspn(at + 1, "_-. ")) > 1)
            return true;
    }
    return false;
}

/* True if beside "2h_1" and "2h_2" there are labels such as "ctrl_1", which only count. */
static bool counts_among_times(const grn_timeline *timeline, const grn_reading_tally *seen)
{
    for (const grn_moment *at = timeline->moments; at < timeline->moments + timeline->count; at++)
        if (at->evidence == GRN_TIME_POSSIBLE && (at->time < 1 || at->time > MOST_REPLICATES))
            return false;
    return timeline->has_replicates && seen->stated > 0 && seen->possible > 0;
}

/* Reads the labels in the first way under which they all hold a time. */
static grn_status find_reading(const char *const *labels, size_t count, grn_timeline *timeline,
                               grn_reading_tally *seen, grn_error **error)
{
    const grn_reading plain = grn_plain_reading(labels, count);
    GRN_CHECK(grn_read_labels(labels, count, plain, timeline, seen, error));
    if (seen->stated > 1 && stated_times_agree(timeline)) {
        GRN_CHECK(grn_read_labels(labels, count,
                                  (grn_reading){.ending = GRN_ENDS_IN_TIME, .suffix = plain.suffix},
                                  timeline, seen, error));
        if (seen->possible == count && !ends_in_counts(timeline))
            return GRN_OK;
        GRN_CHECK(grn_read_labels(labels, count, plain, timeline, seen, error));
    }
    if (seen->stated == count && !has_real_groups(timeline))
        return read_without_serials(labels, count, plain, timeline, seen, error);
    if (seen->stated == 0 && has_named_zero(labels, count)) {
        GRN_CHECK(grn_read_labels(labels, count,
                                  (grn_reading){.ending = GRN_ENDS_IN_NAME, .suffix = plain.suffix},
                                  timeline, seen, error));
        if (seen->stated + seen->possible == count && has_real_groups(timeline))
            return GRN_OK;
        GRN_CHECK(grn_read_labels(labels, count, plain, timeline, seen, error));
    }
    if (seen->stated == 0 && grn_has_separating_point(labels, count))
        return grn_read_labels(labels, count,
                               (grn_reading){.point_separates = true, .suffix = plain.suffix},
                               timeline, seen, error);
    if (seen->stated > 0 || seen->colons > 0 || !ends_in_counts(timeline))
        return GRN_OK;
    GRN_CHECK(grn_read_labels(
        labels, count, (grn_reading){.ending = GRN_ENDS_IN_REPLICATE, .suffix = plain.suffix},
        timeline, seen, error));
    if (seen->stated + seen->possible == count && timeline->has_replicates &&
        (grn_timeline_has_zero(timeline) || !ends_in_counts(timeline)) && has_real_groups(timeline))
        return GRN_OK;
    return grn_read_labels(labels, count, plain, timeline, seen, error);
}

grn_status grn_timeline_from_labels(const char *const *labels, size_t count, double unit,
                                    grn_job *job, grn_timeline *timeline, grn_error **error)
{
    grn_reading_tally seen;
    timeline->job = job;
    GRN_CHECK(find_reading(labels, count, timeline, &seen, error));
    /* If only a few labels lack a time, they are more likely a slip than the others' times. */
    const size_t absent = count - seen.stated - seen.possible;
    const bool are_few = 2 * seen.stated > count && seen.stated >= 3;
    if (absent > 0 || (are_few && (seen.possible == 1 || counts_among_times(timeline, &seen)))) {
        for (size_t i = count; are_few && i-- > 0;)
            if (timeline->moments[i].evidence != GRN_TIME_STATED)
                timeline->exception = labels[i];
        return GRN_OK;
    }
    if (count == 0 || (seen.possible > 0 && seen.colons < count && !possible_times_hold(timeline)))
        return GRN_OK;
    GRN_CHECK(grn_number_replicates(timeline, error));
    if (seen.colons < count && !has_real_groups(timeline))
        for (size_t i = 0; i < count; i++)
            timeline->moments[i].group = 0;
    grn_unify_units(labels, unit, &seen, timeline);
    timeline->may_be_replicates = seen.stated == 0 && seen.colons == 0 && ends_in_counts(timeline);
    if (timeline->exception == nullptr)
        timeline->evidence = seen.possible > 0 ? GRN_TIME_POSSIBLE : GRN_TIME_STATED;
    return GRN_OK;
}
