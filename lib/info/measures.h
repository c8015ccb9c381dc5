#ifndef GRN_INFO_MEASURES_H
#define GRN_INFO_MEASURES_H

#include "info/gauge.h"

/* The details of a measure's component. */
typedef struct grn_measure {
    grn_question question;
    bool takes_given;  /* and without any, looks for a third gene */
    bool adds_entropy; /* of the regulator */
    bool joins_steps;  /* of the regulator */
    bool is_lag;
    bool is_symmetric; /* at lag 0 */
    bool estimates_lags;
} grn_measure;

extern grn_family grn_measures;
extern const grn_component grn_measure_call;
extern const grn_option grn_measure_option, grn_given_option, grn_third_lag_option;

/* Fails if there are genes to condition on, and the measure takes none. */
grn_status grn_measure_find(const char *name, bool has_given, const grn_measure **measure,
                            grn_error **error);

#endif
