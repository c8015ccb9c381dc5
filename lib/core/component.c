#include "core/component.h"

#include "core/memory.h"
#include "core/text.h"

#include <math.h>
#include <string.h>

const grn_component *grn_catalog_at(grn_catalog catalog, size_t index)
{
    for (; *catalog != nullptr; catalog++)
        for (const grn_component *const *member = *catalog; *member != nullptr; member++)
            if (index-- == 0)
                return *member;
    return nullptr;
}

const grn_option *grn_catalog_option(grn_catalog catalog, const char *name)
{
    for (; *catalog != nullptr; catalog++)
        for (const grn_component *const *member = *catalog; *member != nullptr; member++) {
            const grn_option *option = grn_component_find_option(*member, name);
            if (option != nullptr)
                return option;
        }
    return nullptr;
}

grn_status grn_catalog_lookup(grn_catalog catalog, const char *kind, const char *name,
                              const grn_component **component, grn_error **error)
{
    for (size_t i = 0; (*component = grn_catalog_at(catalog, i)) != nullptr; i++)
        if (strcmp((*component)->kind, kind) == 0 && strcmp((*component)->name, name) == 0)
            return GRN_OK;

    char known[512] = "";
    const grn_component *other = nullptr;
    for (size_t i = 0; (other = grn_catalog_at(catalog, i)) != nullptr; i++) {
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
    return nullptr;
}

const char *grn_component_kind(const grn_component *component)
{
    return component != nullptr ? component->kind : nullptr;
}

const char *grn_component_name(const grn_component *component)
{
    return component != nullptr ? component->name : nullptr;
}

const char *grn_component_help(const grn_component *component)
{
    return component != nullptr ? component->help : nullptr;
}

size_t grn_component_option_count(const grn_component *component)
{
    size_t count = 0;
    while (component != nullptr && component->options != nullptr &&
           component->options[count] != nullptr)
        count++;
    return count;
}

const grn_option *grn_component_option(const grn_component *component, size_t index)
{
    return index < grn_component_option_count(component) ? component->options[index] : nullptr;
}

const char *grn_option_name(const grn_option *option)
{
    return option != nullptr ? option->name : nullptr;
}

grn_option_type grn_option_value_type(const grn_option *option)
{
    return option != nullptr ? option->type : 0;
}

const char *grn_option_help(const grn_option *option)
{
    return option != nullptr ? option->help : nullptr;
}

const char *grn_option_default(const grn_option *option)
{
    return option != nullptr ? option->fallback : nullptr;
}

double grn_option_minimum(const grn_option *option)
{
    return option != nullptr ? option->minimum : NAN;
}

double grn_option_maximum(const grn_option *option)
{
    if (option == nullptr)
        return NAN;
    return option->type == GRN_OPTION_FLAG ? 1 : option->maximum;
}

const char *grn_option_choices(const grn_option *option)
{
    return option != nullptr ? option->choices : nullptr;
}
