/* Reversing a lag-0 arc often leaves the score as it is, and which way a climb drew it was chance.
 * From a local optimum this tries such reversals, and chains of them, and climbs on wherever one
 * opens a better move. Those that open none are undone. */
#ifndef GRN_SEARCH_LOCAL_SIDESTEP_H
#define GRN_SEARCH_LOCAL_SIDESTEP_H

#include "search/local/climber.h"

/* Follows grn_climb. */
grn_status grn_climb_sideways(grn_climber *climber, grn_error **error);

#endif
