#include "core/component.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

const grn_component *grn_catalog_at(grn_catalog catalog, size_t index)
{
    for (; *catalog != NULL; catalog++)
        for (const grn_component *const *member = *catalog; *member != NULL; member++)
            if (index-- == 0)
                return *member;
    return NULL;
}

const grn_option *grn_catalog_option(grn_catalog catalog, const char *name)
{
    for (; *catalog != NULL; catalog++)
        for (const grn_component *const *member = *catalog; *member != NULL; member++) {
            const grn_option *option = grn_component_find_option(*member, name);
            if (option != NULL)
                return option;
        }
    return NULL;
}

grn_status grn_catalog_lookup(grn_catalog catalog, const char *kind, const char *name,
                              const grn_component **component, grn_error **error)
{
    for (size_t i = 0; (*component = grn_catalog_at(catalog, i)) != NULL; i++)
        if (strcmp((*component)->kind, kind) == 0 && strcmp((*component)->name, name) == 0)
            return GRN_OK;

    char known[512] = "";
    const grn_component *other = NULL;
    for (size_t i = 0; (other = grn_catalog_at(catalog, i)) != NULL; i++) {
        const size_t length = strlen(known);
        if (strcmp(other->kind, kind) == 0)
            grn_text_print(known + length, sizeof known - length, "%s%s", length > 0 ? ", " : "",
                           other->name);
    }
    return GRN_FAIL(error, GRN_ERROR_OPTION, "there is no %s '%s'; choose from %s", kind, name,
                    known);
}

const grn_option *grn_component_find_option(const grn_component *component, const char *name)
{
    for (const grn_option *const *option = component->options; option && *option; option++)
        if (strcmp((*option)->name, name) == 0)
            return *option;
    return NULL;
}

const char *grn_component_kind(const grn_component *component)
{
    return component != NULL ? component->kind : NULL;
}

const char *grn_component_name(const grn_component *component)
{
    return component != NULL ? component->name : NULL;
}

const char *grn_component_help(const grn_component *component)
{
    return component != NULL ? component->help : NULL;
}

size_t grn_component_option_count(const grn_component *component)
{
    size_t count = 0;
    while (component != NULL && component->options != NULL && component->options[count] != NULL)
        count++;
    return count;
}

const grn_option *grn_component_option(const grn_component *component, size_t index)
{
    return index < grn_component_option_count(component) ? component->options[index] : NULL;
}

const char *grn_option_name(const grn_option *option)
{
    return option != NULL ? option->name : NULL;
}

grn_option_type grn_option_value_type(const grn_option *option)
{
    return option != NULL ? option->type : 0;
}

const char *grn_option_help(const grn_option *option)
{
    return option != NULL ? option->help : NULL;
}

const char *grn_option_default(const grn_option *option)
{
    return option != NULL ? option->fallback : NULL;
}

double grn_option_minimum(const grn_option *option)
{
    return option != NULL ? option->minimum : NAN;
}

double grn_option_maximum(const grn_option *option)
{
    if (option == NULL)
        return NAN;
    return option->type == GRN_OPTION_FLAG ? 1 : option->maximum;
}

const char *grn_option_choices(const grn_option *option)
{
    return option != NULL ? option->choices : NULL;
}
