#include "io/grouping.h"

#include "core/order.h"

#include <math.h>

typedef int comparison(const grn_member *a, const grn_member *b);

static int by_sample(const grn_member *a, const grn_member *b)
{
    return GRN_COMPARE(a->sample, b->sample);
}

static int by_time(const grn_member *a, const grn_member *b)
{
    const int order = a->key.kind == GRN_SERIES_STEADY_STATES ? 0 : GRN_COMPARE(a->time, b->time);
    return order != 0 ? order : by_sample(a, b);
}

static int compare_keys(const grn_series_key *a, const grn_series_key *b)
{
    const int orders[] = {
        GRN_COMPARE(a->series, b->series),       GRN_COMPARE(a->condition, b->condition),
        GRN_COMPARE(a->replicate, b->replicate), GRN_COMPARE(a->clamped, b->clamped),
        GRN_COMPARE(a->kind, b->kind),           GRN_COMPARE(a->part, b->part),
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i] != 0)
            return orders[i];
    return 0;
}

static int by_key(const grn_member *a, const grn_member *b)
{
    const int order = compare_keys(&a->key, &b->key);
    return order != 0 ? order : by_sample(a, b);
}

static int by_leader(const grn_member *a, const grn_member *b)
{
    return a->leader != b->leader ? GRN_COMPARE(a->leader, b->leader) : by_time(a, b);
}

static int call_comparison(const void *a, const void *b, void *context)
{
    return (*(comparison **)context)(a, b);
}

/* Most files are in order already. */
static grn_status sort(grn_member *members, size_t count, comparison *compare, grn_job *job,
                       grn_error **error)
{
    size_t sorted = 1;
    for (; sorted < count && compare(&members[sorted - 1], &members[sorted]) < 0; sorted++)
        GRN_CHECK(grn_job_step(job, sorted, error));
    return sorted >= count ? GRN_OK
                           : grn_sort_in_job(members, count, sizeof *members, call_comparison,
                                             &compare, job, error);
}

static size_t run_length(const grn_member *members, size_t count)
{
    size_t length = 1;
    while (length < count && compare_keys(&members[0].key, &members[length].key) == 0)
        length++;
    return length;
}

/* Where times do not start over, a blank line may be a stray one. It separates series only if all
 * the blocks are equally long; where the times run on, there must also be three of them. */
static void split_at_blanks(grn_member *run, size_t count)
{
    size_t length = 1;
    while (length < count && !run[length].follows_blank)
        length++;
    if (length < 2 || count % length != 0 || count / length < (isnan(run->time) ? 2U : 3U))
        return;
    for (size_t i = 1; i < count; i++)
        if (run[i].follows_blank != (i % length == 0))
            return;
    for (size_t i = 0; i < count; i++)
        run[i].key.part = (uint32_t)(i / length + 1);
}

typedef struct restarts {
    size_t count;
    bool are_plausible; /* each is at a blank line, or between stretches of rising times */
    bool are_at_blanks, repeat_the_first;
} restarts;

static restarts split_at_restarts(grn_member *run, size_t count)
{
    restarts found = {.are_plausible = true, .are_at_blanks = true};
    for (size_t i = 1; i < count; i++) {
        if (run[i].time <= run[i - 1].time) {
            const bool rose = i >= 2 && run[i - 1].time > run[i - 2].time;
            const bool rises = i + 1 < count && run[i + 1].time > run[i].time;
            found.count++;
            found.are_plausible &= run[i].time < run[i - 1].time &&
                                   (run[i].follows_blank ? rose || rises : rose && rises);
            found.are_at_blanks &= run[i].follows_blank;
            found.repeat_the_first |= run[i].time == run->time;
        }
        run[i].key.part = (uint32_t)found.count + 1;
    }
    run->key.part = 1;
    return found;
}

/* Splits samples that share their labels, and come in the file's order. If their times repeat, they
 * either start over for each series, or the nth sample at each time belongs to replicate n. */
static grn_status split_run(grn_member *run, size_t count, grn_job *job, grn_error **error)
{
    const restarts found = split_at_restarts(run, count);
    if (found.are_plausible && found.repeat_the_first)
        return GRN_OK;
    GRN_CHECK(sort(run, count, by_time, job, error));
    bool repeats = false;
    for (size_t i = 1; i < count; i++)
        repeats |= run[i].time == run[i - 1].time;
    if (found.count > 0 && found.are_plausible && (repeats || found.are_at_blanks))
        return GRN_OK;
    for (size_t i = 0; i < count; i++) {
        const bool is_repeat = i > 0 && run[i].time == run[i - 1].time;
        run[i].key.part = is_repeat ? run[i - 1].key.part + 1 : repeats;
        run[i].key.part_is_replicate = repeats;
    }
    if (found.count == 0)
        split_at_blanks(run, count);
    return GRN_OK;
}

static bool runs_in_time(const grn_member *member)
{
    return member->key.kind == GRN_SERIES_TIME_COURSE || member->key.kind == GRN_SERIES_PERIODIC;
}

grn_status grn_group_members(grn_member *members, size_t count, grn_job *job, size_t *lone,
                             grn_error **error)
{
    GRN_CHECK(sort(members, count, by_key, job, error));
    for (size_t start = 0, length = 0; start < count; start += length) {
        length = run_length(members + start, count - start);
        GRN_CHECK(grn_job_check(job, error));
        if (runs_in_time(&members[start]))
            GRN_CHECK(split_run(members + start, length, job, error));
    }
    GRN_CHECK(sort(members, count, by_key, job, error));
    *lone = 0;
    for (size_t start = 0, length = 0; start < count; start += length) {
        length = run_length(members + start, count - start);
        GRN_CHECK(grn_job_check(job, error));
        *lone += length == 1 && runs_in_time(&members[start]);
        for (size_t i = start; i < start + length; i++)
            members[i].leader = members[start].sample;
    }
    return sort(members, count, by_leader, job, error);
}
