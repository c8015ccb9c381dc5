/* Judging whether labels or numbers are times, where nothing says that they are. */
#include "core/memory.h"
#include "core/order.h"
#include "io/number.h"
#include "io/timeline.h"

#include <math.h>

/* True if at least half of the gaps between different times are the same. */
static bool is_regular(const grn_timeline *timeline, double *gap)
{
    double gaps[GRN_LABELS_TO_JUDGE] = {};
    size_t count = 0, equal = 0, changes = 0;
    for (size_t i = 1; i < timeline->count; i++) {
        const double step = timeline->moments[i].time - timeline->moments[i - 1].time;
        changes += step != 0;
        if (step > 0)
            gaps[count++] = step;
    }
    *gap = grn_median(gaps, count);
    for (size_t i = 0; i < count; i++)
        equal += fabs(gaps[i] - *gap) <= 1e-3 * *gap;
    return equal >= 2 && 2 * equal >= changes;
}

static grn_time_likeness judge(const grn_timeline *timeline)
{
    enum { MOST_UNEVEN = 50 };
    double gap = 0;
    const bool is_even = is_regular(timeline, &gap);
    if (timeline->evidence == GRN_TIME_ABSENT)
        return timeline->exception != nullptr ? GRN_LIKE_INDICES : GRN_UNLIKE_TIMES;
    if (timeline->evidence == GRN_TIME_POSSIBLE)
        return (grn_timeline_has_zero(timeline) && (is_even || grn_timeline_rises(timeline))) ||
                       (is_even && gap != 1)
                   ? GRN_LIKE_TIMES_BY_NUMBERS
                   : GRN_UNLIKE_TIMES;
    if (timeline->unit == 0 && grn_timeline_is_count(timeline))
        return GRN_LIKE_INDICES;
    const bool rises = grn_timeline_rises(timeline);
    if (timeline->unit > 0 || is_even || (rises && grn_timeline_has_zero(timeline)))
        return grn_timeline_has_zero(timeline) ? GRN_LIKE_TIMES_FROM_ZERO : GRN_LIKE_TIMES;
    return grn_timeline_has_zero(timeline) || (rises && timeline->count <= MOST_UNEVEN)
               ? GRN_LIKE_INDICES
               : GRN_UNLIKE_TIMES;
}

grn_status grn_time_likeness_of(const char *const *labels, size_t count,
                                grn_time_likeness *likeness, grn_error **error)
{
    grn_timeline timeline = {};
    const grn_status status = grn_timeline_from_labels(labels, grn_min(count, GRN_LABELS_TO_JUDGE),
                                                       0, nullptr, &timeline, error);
    *likeness = status == GRN_OK ? judge(&timeline) : GRN_UNLIKE_TIMES;
    grn_timeline_clear(&timeline);
    return status;
}

bool grn_behave_as_times(const char *const *cells, size_t count)
{
    double first = 0, previous = 0, step = 0;
    size_t run = 0, rises = 0, repeats = 0, restarts = 0;
    bool are_round = true, are_even = true;
    for (size_t i = 0; i < count; i++, run++) {
        double time = 0;
        if (!grn_parse_number(cells[i], &time))
            return false;
        are_round &= 4 * time == floor(4 * time);
        if (i == 0) {
            first = time;
        } else if (time > previous) {
            step = rises++ == 0 ? time - previous : step;
            are_even &= fabs(time - previous - step) <= 1e-3 * step;
        } else if (time == previous) {
            repeats++;
        } else if (time == first && run >= 2) {
            restarts++;
            run = 0;
        } else {
            return false;
        }
        previous = time;
    }
    /* Two or three levels of a discrete gene may rise and fall by chance. */
    const bool may_be_levels = previous <= 2 && (repeats > 0 || restarts > 0) && step == 1;
    return rises > 0 && run >= 2 && !may_be_levels && (are_round || (are_even && rises >= 3));
}
