/* Measures and curves of a comparison. */
#include "analysis/comparison.h"
#include "analysis/report.h"
#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"

#include <grn/evaluate.h>

#include <math.h>

static const grn_heading MEASURES[] = {
    {"tp", GRN_COLUMN_INTEGER},       {"fp", GRN_COLUMN_INTEGER},
    {"fn", GRN_COLUMN_INTEGER},       {"tn", GRN_COLUMN_INTEGER},
    {"sensitivity", GRN_COLUMN_REAL}, {"specificity", GRN_COLUMN_REAL},
    {"precision", GRN_COLUMN_REAL},   {"f_score", GRN_COLUMN_REAL},
    {"auroc", GRN_COLUMN_REAL},       {"aupr", GRN_COLUMN_REAL},
    {"aupr_dream", GRN_COLUMN_REAL},  {0},
};

static const grn_heading CURVES[] = {
    {"weight", GRN_COLUMN_REAL},
    {"tp", GRN_COLUMN_INTEGER},
    {"fp", GRN_COLUMN_INTEGER},
    {"precision", GRN_COLUMN_REAL},
    {"recall", GRN_COLUMN_REAL},
    {"false_positive_rate", GRN_COLUMN_REAL},
    {0},
};

static int compare_positions(const void *left, const void *right, void *)
{
    const grn_claim *a = left, *b = right;
    return GRN_COMPARE(a->position, b->position);
}

static int compare_weights(const void *left, const void *right, void *)
{
    const grn_claim *a = left, *b = right;
    return GRN_COMPARE(b->weight, a->weight);
}

/* The counts once every pair down to some weight is called. */
typedef struct curve_point {
    double weight, tp, fp;
    size_t claims;
} curve_point;

/* Takes in the next block of ties, of which the unlisted pairs are the last. False at the end. */
static bool advance(const grn_comparison *ranked, curve_point *point)
{
    if (point->claims == ranked->claim_count) {
        const bool pairs_remain = point->tp + point->fp < ranked->positives + ranked->negatives;
        *point = (curve_point){NAN, ranked->positives, ranked->negatives, point->claims};
        return pairs_remain;
    }
    point->weight = ranked->claims[point->claims].weight;
    while (point->claims < ranked->claim_count &&
           ranked->claims[point->claims].weight == point->weight) {
        const bool correct = ranked->claims[point->claims++].correct;
        point->tp += correct;
        point->fp += !correct;
    }
    return true;
}

/* Precision integrated over recall, with one pair a step. The pairs that
 * are not listed follow in random order. */
static double dream_area(const grn_comparison *listed)
{
    double area = 0, wrong = 0;
    for (size_t i = 0; i < listed->claim_count; i++) {
        if (!listed->claims[i].correct)
            wrong++;
        else
            area += i == 0 ? 1 : 1 - wrong * log1p(1 / (double)i);
    }
    const double count = (double)listed->claim_count, right = count - wrong;
    const double total = listed->positives + listed->negatives;
    if (right < listed->positives) {
        const double density = (listed->positives - right) / (total - count);
        area += density * (listed->positives - right);
        if (count > 0)
            area += density * (right - count * density) * log(total / count);
    }
    return area / listed->positives;
}

static grn_status add_measures(grn_comparison *comparison, grn_report *report, grn_error **error)
{
    grn_claim *claims = comparison->claims;
    const size_t count = comparison->claim_count;
    const double positives = comparison->positives, negatives = comparison->negatives;
    grn_sort(claims, count, sizeof *claims, compare_positions, nullptr);
    const double aupr_dream = dream_area(comparison);

    grn_sort(claims, count, sizeof *claims, compare_weights, nullptr);
    double roc_area = 0, precision_sum = 0;
    for (curve_point point = {}, last = {}; advance(comparison, &point); last = point) {
        roc_area += (point.fp - last.fp) * (point.tp + last.tp) / 2;
        precision_sum += (point.tp - last.tp) * point.tp / (point.tp + point.fp);
    }

    double tp = 0;
    for (size_t i = 0; i < count; i++)
        tp += claims[i].correct;
    const double called = (double)count, fp = called - tp;
    const grn_report_cell row[] = {
        {tp},
        {fp},
        {positives - tp},
        {negatives - fp},
        {tp / positives},
        {(negatives - fp) / negatives},
        {count > 0 ? tp / called : 0},
        {2 * tp / (called + positives)},
        {roc_area / (positives * negatives)},
        {precision_sum / positives},
        {aupr_dream},
    };
    report->is_summary = true;
    return grn_report_add_row(report, row, error);
}

static grn_status add_curves(grn_comparison *comparison, grn_report *report, grn_error **error)
{
    grn_sort(comparison->claims, comparison->claim_count, sizeof(grn_claim), compare_weights,
             nullptr);
    for (curve_point point = {}; advance(comparison, &point);) {
        const grn_report_cell row[] = {
            {point.weight},
            {point.tp},
            {point.fp},
            {point.tp / (point.tp + point.fp)},
            {point.tp / comparison->positives},
            {point.fp / comparison->negatives},
        };
        GRN_CHECK(grn_report_add_row(report, row, error));
    }
    return GRN_OK;
}

typedef grn_status (*report_filler)(grn_comparison *comparison, grn_report *report,
                                    grn_error **error);

static grn_status compare(const grn_network *network, const grn_network *gold,
                          const grn_options *options, const grn_heading *headings,
                          report_filler fill, grn_report **report, grn_error **error)
{
    GRN_OUTPUT(report);
    GRN_REQUIRE(network != nullptr && gold != nullptr);
    grn_status status = GRN_OK;
    grn_report *made = nullptr;
    grn_comparison comparison = {};
    GRN_TRY(grn_report_create(headings, &made, error));
    GRN_TRY(grn_compare_networks(network, gold, options, &comparison, &made->notes, error));
    status = fill(&comparison, made, error);
cleanup:
    grn_free(comparison.claims);
    *report = grn_keep_if_ok(made, status);
    return status;
}

grn_status grn_network_evaluate(const grn_network *network, const grn_network *gold,
                                const grn_options *options, grn_report **report, grn_error **error)
{
    return compare(network, gold, options, MEASURES, add_measures, report, error);
}

grn_status grn_network_curves(const grn_network *network, const grn_network *gold,
                              const grn_options *options, grn_report **report, grn_error **error)
{
    return compare(network, gold, options, CURVES, add_curves, report, error);
}
