/* How a component declares itself and its options, once, for validation, help and bindings. */
#ifndef GRN_CORE_COMPONENT_H
#define GRN_CORE_COMPONENT_H

#include "core/error.h"

#include <grn/catalog.h>

/* Declarations that share a name must agree in all but default and help. */
struct grn_option {
    const char *name;
    grn_option_type type;
    const char *fallback; /* the default as text, or NULL */
    double minimum, maximum;
    const char *choices; /* "a|b|c" for text; the component kind for a part */
    const char *help;
};

struct grn_component {
    const char *kind, *name, *help;
    const grn_option *const *options; /* ends in NULL; write it with GRN_OPTIONS */

    /* For a part: makes its handle, of the type that goes with `kind`. */
    grn_status (*create)(const grn_component *component, const grn_options *options, void **handle,
                         grn_error **error);
    /* Whatever tells apart components that share their code. */
    const void *details;
};

#define GRN_OPTIONS(...) ((const grn_option *const[]){__VA_ARGS__, nullptr})

/* A catalog is a list of families, and a family a list of components. Both end in NULL. */
typedef const grn_component *const grn_family[];
typedef const grn_component *const *const grn_catalog[];

/* NULL past the end. */
const grn_component *grn_catalog_at(grn_catalog catalog, size_t index);
const grn_option *grn_catalog_option(grn_catalog catalog, const char *name);
/* Fails with the names that there are. */
grn_status grn_catalog_lookup(grn_catalog catalog, const char *kind, const char *name,
                              const grn_component **component, grn_error **error);

/* NULL if the component does not declare it. */
const grn_option *grn_component_find_option(const grn_component *component, const char *name);

#endif
