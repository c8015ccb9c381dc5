/* Help text, made from the commands' descriptions and the library's catalog. */
#include "cli.h"

#include <string.h>

enum { WIDTH = 100, HELP_COLUMN = 28 };

/* Prints a term, and its text wrapped in the column beside it. */
static void print_entry(FILE *stream, int indent, const char *term, const char *text)
{
    int column = fprintf(stream, "%*s%s", indent, "", term);
    for (bool is_first = true; *text != '\0'; is_first = false) {
        const int length = (int)strcspn(text, " ");
        if (is_first ? column >= HELP_COLUMN - 1 : column + 1 + length > WIDTH) {
            fputc('\n', stream);
            column = 0;
        }
        column += fprintf(stream, "%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "",
                          length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stream);
}

static const char *value_name(const grn_option *option)
{
    switch (grn_option_value_type(option)) {
    case GRN_OPTION_FLAG:
        return "";
    case GRN_OPTION_INTEGER:
        return "N";
    case GRN_OPTION_REAL:
        return "X";
    case GRN_OPTION_TEXT:
        return grn_option_choices(option) != nullptr ? grn_option_choices(option) : "TEXT";
    case GRN_OPTION_NAMES:
        return "A,B,...";
    case GRN_OPTION_PART:
        return "NAME";
    default:
        return "FILE";
    }
}

static void print_option(FILE *stream, int indent, const grn_option *option)
{
    const char *name = grn_option_name(option);
    const char *fallback = strcmp(name, "threads") == 0 ? "all CPUs" : grn_option_default(option);
    char term[256], text[1024];
    snprintf(term, sizeof term, "--%s %s", name, value_name(option));
    if (fallback != nullptr && grn_option_value_type(option) != GRN_OPTION_FLAG)
        snprintf(text, sizeof text, "%s (default: %s)", grn_option_help(option), fallback);
    else
        snprintf(text, sizeof text, "%s", grn_option_help(option));
    print_entry(stream, indent, term, text);
}

static void print_component(FILE *stream, const grn_component *component)
{
    print_entry(stream, 2, grn_component_name(component), grn_component_help(component));
    for (size_t i = 0; i < grn_component_option_count(component); i++)
        print_option(stream, 4, grn_component_option(component, i));
}

void cli_print_overview(FILE *stream, const cli_command *const *commands)
{
    fputs("Infers gene regulatory networks from expression time series.\n\n"
          "Usage: grn COMMAND [ARGUMENT...] [OPTION...]\n\nCommands:\n",
          stream);
    for (; *commands != nullptr; commands++)
        fprintf(stream, "  %-12s%s\n", (*commands)->name, (*commands)->summary);
    fputs(
        "\nStart with 'grn infer expression.tsv'. 'grn COMMAND --help' lists a command's options.\n"
        "Results go to standard output and notes to standard error. The file '-' is standard\n"
        "input. The exit status is 0 for success, 1 for bad input or failure, 2 for bad usage.\n",
        stream);
}

static void print_own_options(const cli_command *command)
{
    puts("\nOptions:");
    for (size_t i = 0; i < CLI_MOST_OWN_OPTIONS && command->own[i].name != nullptr; i++) {
        const cli_option *option = &command->own[i];
        char term[256];
        snprintf(term, sizeof term, "--%s %s", option->name,
                 option->value_name != nullptr ? option->value_name : "");
        print_entry(stdout, 2, term, option->help);
    }
    print_entry(stdout, 2, "-o, --output FILE", "write here, and only once the result is whole");
    print_entry(stdout, 2, "-q, --quiet", "print no notes or progress");
}

static void print_call_options(const cli_command *command)
{
    for (const char *const *name = command->calls; name != nullptr && *name != nullptr; name++) {
        const grn_component *call = grn_catalog_find("call", *name);
        if (grn_component_option_count(call) > 0)
            printf("\nFor %s:\n", grn_component_help(call));
        for (size_t i = 0; i < grn_component_option_count(call); i++)
            print_option(stdout, 2, grn_component_option(call, i));
    }
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: grn %s %s [OPTION...]\n\n%s.\n", command->name, command->operands,
           command->summary);
    if (command->description != nullptr)
        printf("%s\n", command->description);
    print_own_options(command);
    print_call_options(command);

    for (const char *const *kind = command->kinds; kind != nullptr && *kind != nullptr; kind++) {
        printf("\nEach %s, with its options:\n", *kind);
        const grn_component *component = nullptr;
        for (size_t index = 0; (component = cli_next_component(command, &index)) != nullptr;)
            if (strcmp(grn_component_kind(component), *kind) == 0)
                print_component(stdout, component);
    }
}
