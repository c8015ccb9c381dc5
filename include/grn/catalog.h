/* The catalog lists every built-in component with the options that it declares. Help text and the
 * keyword arguments of bindings are made from it. Its entries are static: none is freed. */
#ifndef GRN_CATALOG_H
#define GRN_CATALOG_H

#include <grn/base.h>

GRN_BEGIN_DECLS

typedef struct grn_component grn_component;
typedef struct grn_option grn_option;

typedef int32_t grn_option_type;
enum {
    GRN_OPTION_FLAG = 1,
    GRN_OPTION_INTEGER = 2,
    GRN_OPTION_REAL = 3,
    GRN_OPTION_TEXT = 4,
    GRN_OPTION_NAMES = 5,   /* a short list of labels, such as series */
    GRN_OPTION_GENES = 6,   /* a list of gene names */
    GRN_OPTION_DATASET = 7, /* a dataset handle */
    GRN_OPTION_NETWORK = 8, /* a network handle */
    GRN_OPTION_PART = 9,    /* the name of a component, or a handle */
    GRN_OPTION_TABLE = 10   /* a table handle, or the path of a file as text */
};

GRN_API size_t grn_catalog_size(void);
GRN_API const grn_component *grn_catalog_component(size_t index);
/* NULL if there is none. */
GRN_API const grn_component *grn_catalog_find(const char *kind, const char *name);
/* The first declaration of an option, or NULL. Others of that name differ only in default. */
GRN_API const grn_option *grn_catalog_find_option(const char *name);

/* "method", "discretizer", "lag-estimator", "scorer", "search", "measure", or "call" for the
 * options of a library call itself. */
GRN_API const char *grn_component_kind(const grn_component *component);
GRN_API const char *grn_component_name(const grn_component *component);
GRN_API const char *grn_component_help(const grn_component *component);
GRN_API size_t grn_component_option_count(const grn_component *component);
GRN_API const grn_option *grn_component_option(const grn_component *component, size_t index);

GRN_API const char *grn_option_name(const grn_option *option);
GRN_API grn_option_type grn_option_value_type(const grn_option *option);
GRN_API const char *grn_option_help(const grn_option *option);
/* As text; NULL where the default is nothing or depends on the data, as the help then says. */
GRN_API const char *grn_option_default(const grn_option *option);
/* The inclusive range of a number. */
GRN_API double grn_option_minimum(const grn_option *option);
GRN_API double grn_option_maximum(const grn_option *option);
/* The values that a text option takes, as "a|b|c", or NULL for any. For a part, its kind. */
GRN_API const char *grn_option_choices(const grn_option *option);

GRN_END_DECLS

#endif
