/* The typed setters, which check each value against its declaration. */
#include "core/memory.h"
#include "core/options.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

#define TYPE(suffix) (1U << GRN_OPTION_##suffix)
#define NUMBER_TYPES (TYPE(FLAG) | TYPE(INTEGER) | TYPE(REAL))

static const char *const TYPE_DESCRIPTIONS[] = {
    [GRN_OPTION_FLAG] = "true or false",
    [GRN_OPTION_INTEGER] = "a whole number",
    [GRN_OPTION_REAL] = "a number",
    [GRN_OPTION_TEXT] = "text",
    [GRN_OPTION_NAMES] = "a list of names",
    [GRN_OPTION_GENES] = "a list of genes",
    [GRN_OPTION_DATASET] = "a dataset",
    [GRN_OPTION_NETWORK] = "a network",
    [GRN_OPTION_PART] = "the name of a component",
    [GRN_OPTION_TABLE] = "a table or its file",
};

static grn_status find_declaration(const grn_options *options, const char *name, unsigned types,
                                   const grn_option **option, grn_error **error)
{
    if (options == nullptr || name == nullptr)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "the options or the option's name is NULL");
    *option = grn_catalog_option(options->catalog, name);
    if (*option == nullptr)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "there is no option '%s'", name);
    if ((types & (1U << (*option)->type)) == 0)
        return GRN_FAIL(error, GRN_ERROR_OPTION, "option '%s' takes %s", name,
                        TYPE_DESCRIPTIONS[(*option)->type]);
    return GRN_OK;
}

grn_status grn_options_set_real(grn_options *options, const char *name, double value,
                                grn_error **error)
{
    const grn_option *option = nullptr;
    GRN_CHECK(find_declaration(options, name, NUMBER_TYPES, &option, error));
    const double maximum = grn_option_maximum(option);
    const bool in_range = value >= option->minimum && value <= maximum;
    if (!in_range || (option->type != GRN_OPTION_REAL && value != floor(value)))
        return GRN_FAIL(
            error, GRN_ERROR_OPTION, "option '%s' takes %s from %.16g to %.16g, not %.16g", name,
            TYPE_DESCRIPTIONS[option->type == GRN_OPTION_FLAG ? GRN_OPTION_INTEGER : option->type],
            option->minimum, maximum, value);
    return grn_options_store(options, (grn_setting){.option = option, .number = value}, error);
}

grn_status grn_options_set_integer(grn_options *options, const char *name, int64_t value,
                                   grn_error **error)
{
    return grn_options_set_real(options, name, (double)value, error);
}

static bool is_among(const char *value, const char *choices)
{
    const size_t length = strlen(value);
    while (*choices != '\0') {
        const size_t span = strcspn(choices, "|");
        if (span == length && strncmp(choices, value, length) == 0)
            return true;
        choices += span + (choices[span] == '|');
    }
    return false;
}

static grn_status parse_number(grn_options *options, const grn_option *option, const char *text,
                               grn_error **error)
{
    double value = 0;
    if (option->type == GRN_OPTION_FLAG && is_among(text, "true|false"))
        value = strcmp(text, "true") == 0;
    else if (!grn_text_to_real(text, &value))
        return GRN_FAIL(error, GRN_ERROR_OPTION, "option '%s' takes %s, not '%s'", option->name,
                        TYPE_DESCRIPTIONS[option->type], text);
    return grn_options_set_real(options, option->name, value, error);
}

grn_status grn_options_set_text(grn_options *options, const char *name, const char *value,
                                grn_error **error)
{
    GRN_REQUIRE(value != nullptr);
    const grn_option *option = nullptr;
    GRN_CHECK(find_declaration(options, name, NUMBER_TYPES | TYPE(TEXT) | TYPE(PART) | TYPE(TABLE),
                               &option, error));
    if (option->type == GRN_OPTION_PART) {
        const grn_component *part = nullptr;
        GRN_CHECK(grn_catalog_lookup(options->catalog, option->choices, value, &part, error));
    } else if ((NUMBER_TYPES & (1U << option->type)) != 0) {
        return parse_number(options, option, value, error);
    } else if (option->choices != nullptr && !is_among(value, option->choices)) {
        return GRN_FAIL(error, GRN_ERROR_OPTION, "option '%s' takes %s, not '%s'", name,
                        option->choices, value);
    }
    char *text = grn_text_copy(value);
    if (text == nullptr)
        return GRN_NO_MEMORY(error);
    return grn_options_store(options, (grn_setting){.option = option, .text = text}, error);
}

static grn_status set_object(grn_options *options, const char *name, unsigned types,
                             const void *object, grn_error **error)
{
    const grn_option *option = nullptr;
    GRN_CHECK(find_declaration(options, name, types, &option, error));
    if (object == nullptr)
        return GRN_FAIL(error, GRN_ERROR_ARGUMENT, "the value of option '%s' is NULL", name);
    const grn_setting setting = {.option = option, .object = grn_retain(object)};
    return grn_options_store(options, setting, error);
}

grn_status grn_options_set_names(grn_options *options, const char *name, const char *const *names,
                                 size_t count, grn_error **error)
{
    GRN_REQUIRE(names != nullptr || count == 0);
    for (size_t i = 0; i < count; i++)
        GRN_REQUIRE(names[i] != nullptr);
    grn_status status = GRN_OK;
    grn_names *list = nullptr;
    GRN_TRY(grn_names_new(&list, error));
    for (size_t i = 0; i < count; i++)
        GRN_TRY(grn_names_intern(list, names[i], nullptr, error));
    status = set_object(options, name, TYPE(NAMES) | TYPE(GENES), list, error);
cleanup:
    grn_release(list);
    return status;
}

grn_status grn_options_set_dataset(grn_options *options, const char *name,
                                   const grn_dataset *dataset, grn_error **error)
{
    return set_object(options, name, TYPE(DATASET), dataset, error);
}

grn_status grn_options_set_network(grn_options *options, const char *name,
                                   const grn_network *network, grn_error **error)
{
    return set_object(options, name, TYPE(NETWORK), network, error);
}

grn_status grn_options_set_discretizer(grn_options *options, const grn_discretizer *discretizer,
                                       grn_error **error)
{
    return set_object(options, "discretize", TYPE(PART), discretizer, error);
}

grn_status grn_options_set_lag_estimator(grn_options *options, const grn_lag_estimator *estimator,
                                         grn_error **error)
{
    return set_object(options, "lag-estimator", TYPE(PART), estimator, error);
}

grn_status grn_options_set_scorer(grn_options *options, const grn_scorer *scorer, grn_error **error)
{
    return set_object(options, "score", TYPE(PART), scorer, error);
}

grn_status grn_options_set_search(grn_options *options, const grn_search *search, grn_error **error)
{
    return set_object(options, "search", TYPE(PART), search, error);
}
