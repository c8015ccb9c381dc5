/* One thread's means to measure a target against many regulators. The regulators fill the first
 * lanes of a counter, and every array here has one entry for each of those lanes. */
#ifndef GRN_INFO_GAUGE_H
#define GRN_INFO_GAUGE_H

#include "core/job.h"
#include "count/tally.h"
#include "info/matrix.h"

static inline uint64_t grn_first_lanes(size_t count)
{
    return count < GRN_LANES ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* Lanes by the lag at which to read them. */
typedef struct grn_lag_groups {
    size_t block_count;
    uint64_t *lanes; /* [lag][block] */
    bool *is_used;   /* per lag */
    size_t end;      /* no lag from here on is used */
} grn_lag_groups;

/* Free the groups even on failure. */
grn_status grn_lag_groups_init(grn_lag_groups *groups, size_t lane_count, size_t max_lag,
                               grn_error **error);
void grn_lag_groups_free(grn_lag_groups *groups);
void grn_lag_groups_clear(grn_lag_groups *groups);
/* Adds the lanes below `count`, all at one lag. */
void grn_lag_groups_add_all(grn_lag_groups *groups, size_t count, size_t lag);

static inline void grn_lag_groups_add(grn_lag_groups *groups, size_t lane, size_t lag)
{
    groups->lanes[lag * groups->block_count + lane / GRN_LANES] |= UINT64_C(1) << lane % GRN_LANES;
    groups->is_used[lag] = true;
    groups->end = lag < groups->end ? groups->end : lag + 1;
}

typedef struct grn_thirds grn_thirds;

typedef struct grn_gauge {
    grn_tally *tally;
    size_t lane_count;
    grn_lag_groups wanted; /* the pairs to measure, which the caller fills */

    grn_thirds *thirds; /* NULL until needed */
    grn_parent *conditions;
    size_t condition_capacity;

    grn_job *job; /* set by grn_gauges_new, and needed to look for third genes */
    size_t worker;
} grn_gauge;

grn_status grn_gauge_new(const grn_counter *counter, size_t lane_count, grn_gauge **gauge,
                         grn_error **error);
void grn_gauge_free(grn_gauge *gauge);

/* One for each of the job's threads, in a list that ends in NULL. Free it even on failure. */
grn_status grn_gauges_new(const grn_counter *counter, size_t lane_count, grn_job *job,
                          grn_gauge ***gauges, grn_error **error);
void grn_gauges_free(grn_gauge **gauges);

/* Puts in tally->sums, for a lag's lanes, the exact sums of entropy terms with each as a further
 * parent. */
grn_status grn_gauge_sweep(grn_gauge *gauge, const grn_lag_groups *groups, size_t lag,
                           grn_error **error);

/* What to measure of the target Y and a regulator X, given Z. */
typedef struct grn_question {
    enum { GRN_ASK_ENTROPY, GRN_ASK_CONDITIONAL_ENTROPY, GRN_ASK_INFORMATION } kind;
    const size_t *given; /* genes in Z, read with X */
    size_t given_count;
    bool gives_past; /* Y(t - 1) is in Z */
} grn_question;

/* Writes the values of the wanted lanes, in bits: NaN if there are no samples. */
grn_status grn_gauge_measure(grn_gauge *gauge, size_t target, const grn_question *question,
                             double *values, grn_error **error);

/* The search for the third gene Z that leaves the least of I(X; Y | Z). Z is any lane but X, Y and
 * constant genes; if there is none, the value is I(X; Y). */
typedef struct grn_third_search {
    const int16_t *lags; /* at which to read each Z, if not with X */
    double low_enough;   /* any value below this will do for the least */
    bool needs_value;    /* else so will any other value for one that is not below it */
} grn_third_search;

/* Writes the values of the wanted lanes, and uses up their list. */
grn_status grn_gauge_least_information(grn_gauge *gauge, size_t target,
                                       const grn_third_search *search, double *values,
                                       grn_error **error);

static inline size_t grn_lane_gene(const grn_counter *counter, size_t lane)
{
    return grn_source_of(counter->blocks[lane / GRN_LANES].genes[lane % GRN_LANES]);
}

/* No measure is negative, and one that is 0 should not come out as rounding noise. */
static inline double grn_settle_bits(double bits)
{
    return bits < GRN_MEASURE_NOISE ? 0 : bits;
}

/* The factor from a sum of terms over the tally's rows to bits. */
double grn_bits_per_sum(const grn_tally *tally);

#endif
