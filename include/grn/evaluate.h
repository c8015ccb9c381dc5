/* Comparing a network with a known one. Both calls take the options of the call "evaluate".
 *
 * What is compared is ordered pairs of distinct genes. The genes are those of the option "genes",
 * or else those of either network; arcs outside them are dropped, with a note. Every pair that
 * `network` lists counts as called, once, at its highest weight. The others tie for last. */
#ifndef GRN_EVALUATE_H
#define GRN_EVALUATE_H

#include <grn/report.h>

GRN_BEGIN_DECLS

/* A summary with these columns. Fails if `gold` has no arc among the pairs.
 *   tp fp fn tn
 *   sensitivity specificity precision f_score   precision is 0 if nothing is called
 *   auroc        ties get half credit
 *   aupr         average precision, with ties taken as one block
 *   aupr_dream   the area of the DREAM challenges, which ranks by order and ignores weights */
GRN_API grn_status grn_network_evaluate(const grn_network *network, const grn_network *gold,
                                        const grn_options *options, grn_report **report,
                                        grn_error **error);

/* The precision-recall and ROC curves: a row for each distinct weight, from the highest down, with
 * the columns weight, tp, fp, precision, recall and false_positive_rate. A last row, whose weight
 * is NaN, adds the pairs that are not listed. */
GRN_API grn_status grn_network_curves(const grn_network *network, const grn_network *gold,
                                      const grn_options *options, grn_report **report,
                                      grn_error **error);

GRN_END_DECLS

#endif
