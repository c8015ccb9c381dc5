/* How many time points a method needs. */
#ifndef GRN_STUDY_H
#define GRN_STUDY_H

#include <grn/report.h>

GRN_BEGIN_DECLS

/* Runs grn_infer on ever longer beginnings of each series, and compares each network with `gold`.
 * If that is NULL, the network from all the data stands in, and the report shows how soon the
 * result settles, not how right it is. Takes the options of the calls "study" and "evaluate", and
 * those of grn_infer. The report has a row for each length, and a note with the answer:
 *   time_points samples arcs
 *   precision recall recall_over_precision f_score aupr
 *   entropy conditional_entropy mutual_information
 *                means in bits, at lag 1, over at most 200 genes, on the method's levels or else
 *                on a split at the median
 *   saturated    1 once f_score stays within "f-tolerance" of its last value */
GRN_API grn_status grn_study(const grn_dataset *dataset, const grn_network *gold,
                             const grn_options *options, grn_report **report, grn_error **error);

GRN_END_DECLS

#endif
