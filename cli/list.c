#include "cli.h"

#include <string.h>

/* Accepts the plural too. */
static bool is_wanted(const cli_call *call, const char *kind)
{
    if (call->operand_count == 0)
        return strcmp(kind, "call") != 0;
    const char *wanted = call->operands[0];
    const size_t length = strlen(kind);
    return strncmp(wanted, kind, length) == 0 &&
           (wanted[length] == '\0' || strcmp(wanted + length, "s") == 0 ||
            strcmp(wanted + length, "es") == 0);
}

static bool is_first_of_its_kind(size_t index)
{
    const char *kind = grn_component_kind(grn_catalog_component(index));
    while (index-- > 0)
        if (strcmp(grn_component_kind(grn_catalog_component(index)), kind) == 0)
            return false;
    return true;
}

static void write_kind(grn_output *output, const char *kind)
{
    const grn_component *component = nullptr;
    for (size_t i = 0; (component = grn_catalog_component(i)) != nullptr; i++)
        if (strcmp(grn_component_kind(component), kind) == 0) {
            grn_output_write_text(output, kind, '\t', nullptr);
            grn_output_write_text(output, grn_component_name(component), '\t', nullptr);
            grn_output_write_text(output, grn_component_help(component), '\n', nullptr);
        }
}

static grn_status run(const cli_call *call, grn_error **error)
{
    grn_output *output = nullptr;
    grn_status status = grn_output_open(call->output, &output, error);
    if (status != GRN_OK)
        return status;
    bool found = false;
    for (size_t i = 0; i < grn_catalog_size(); i++) {
        const char *kind = grn_component_kind(grn_catalog_component(i));
        if (is_wanted(call, kind) && is_first_of_its_kind(i)) {
            write_kind(output, kind);
            found = true;
        }
    }
    status = found ? grn_output_commit(output, error)
                   : cli_fail(error, GRN_ERROR_OPTION, "no component is of the kind '%s'",
                              call->operands[0]);
    grn_output_free(output);
    return status;
}

const cli_command cli_list = {
    .name = "list",
    .operands = "[KIND]",
    .summary = "List the built-in methods and their parts",
    .description = "Each row has a kind, such as method, discretizer, scorer or search, a name and "
                   "what it does.\n'grn infer --help' shows their options.",
    .most_operands = 1,
    .run = run,
};
