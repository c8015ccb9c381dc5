#ifndef GRN_METHOD_CATALOG_H
#define GRN_METHOD_CATALOG_H

#include "core/component.h"

/* Finds a built-in component, or fails with the names that there are. */
grn_status grn_builtin_lookup(const char *kind, const char *name, const grn_component **component,
                              grn_error **error);

#endif
