#ifndef GRN_METHOD_METHOD_H
#define GRN_METHOD_METHOD_H

#include "core/component.h"

extern const grn_component grn_infer_call;

#endif
