#ifndef GRN_PREPARE_PREPARE_H
#define GRN_PREPARE_PREPARE_H

#include "core/component.h"

#include <grn/prepare.h>

extern const grn_component grn_prepare_call;
extern const grn_option grn_permute_option;

/* grn_dataset_prepare, but data that needs nothing comes back as a reference and not a copy. */
grn_status grn_dataset_prepare_shared(const grn_dataset *dataset, uint64_t scorer_flags,
                                      const grn_options *options, grn_dataset **prepared,
                                      grn_error **error);

#endif
