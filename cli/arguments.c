/* From the words of a command line to operands and library options. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 63 };

/* An option as typed: "--name value" or "--name=value". */
typedef struct word_pair {
    char name[LONGEST_NAME + 1];
    const char *value;
} word_pair;

typedef struct parser {
    cli_call *call;
    char **words;
    size_t count, next;
    word_pair *pairs; /* those for the library */
    size_t pair_count;
} parser;

static bool is_listed(const char *const *list, const char *name)
{
    while (list != nullptr && *list != nullptr && strcmp(*list, name) != 0)
        list++;
    return list != nullptr && *list != nullptr;
}

const grn_component *cli_next_component(const cli_command *command, size_t *index)
{
    const grn_component *component = nullptr;
    while ((component = grn_catalog_component((*index)++)) != nullptr) {
        const char *kind = grn_component_kind(component);
        if (strcmp(kind, "call") == 0 ? is_listed(command->calls, grn_component_name(component))
                                      : is_listed(command->kinds, kind))
            break;
    }
    return component;
}

static bool applies(const cli_command *command, const char *name)
{
    const grn_component *component = nullptr;
    for (size_t index = 0; (component = cli_next_component(command, &index)) != nullptr;)
        for (size_t i = 0; i < grn_component_option_count(component); i++)
            if (strcmp(grn_option_name(grn_component_option(component, i)), name) == 0)
                return true;
    /* A part is chosen by an option whose choices name its kind. */
    const grn_option *option = grn_catalog_find_option(name);
    if (grn_option_value_type(option) == GRN_OPTION_PART)
        return is_listed(command->kinds, grn_option_choices(option));
    return is_listed(CLI_LIST("threads", "seed"), name);
}

static grn_status split_word(const char *word, word_pair *pair, grn_error **error)
{
    static const char *const SHORT[][2] = {{"-o", "output"}, {"-q", "quiet"}, {"-h", "help"}};
    const char *name = word[1] == '-' ? word + 2 : nullptr;
    for (size_t i = 0; i < sizeof SHORT / sizeof *SHORT; i++)
        if (strcmp(word, SHORT[i][0]) == 0)
            name = SHORT[i][1];
    const size_t length = name != nullptr ? strcspn(name, "=") : 0;
    if (length == 0 || length > LONGEST_NAME)
        return cli_fail(error, GRN_ERROR_OPTION, "there is no option '%s'", word);
    *pair = (word_pair){.value = name[length] == '=' ? name + length + 1 : nullptr};
    memcpy(pair->name, name, length);
    return GRN_OK;
}

static grn_status take_value(parser *from, word_pair *pair, grn_error **error)
{
    if (pair->value == nullptr && from->next == from->count)
        return cli_fail(error, GRN_ERROR_OPTION, "--%s needs a value", pair->name);
    if (pair->value == nullptr)
        pair->value = from->words[from->next++];
    return GRN_OK;
}

static grn_status take_option(parser *from, word_pair pair, grn_error **error)
{
    cli_call *call = from->call;
    const bool is_help = strcmp(pair.name, "help") == 0, is_quiet = strcmp(pair.name, "quiet") == 0;
    call->wants_help |= is_help;
    call->is_quiet |= is_quiet;
    if (is_help || is_quiet)
        return GRN_OK;

    const char **place = strcmp(pair.name, "output") == 0 ? &call->output : nullptr;
    for (size_t i = 0; i < CLI_MOST_OWN_OPTIONS && call->command->own[i].name != nullptr; i++)
        if (strcmp(call->command->own[i].name, pair.name) == 0) {
            place = &call->own[i];
            if (call->command->own[i].value_name == nullptr)
                pair.value = "";
        }
    if (place == nullptr) {
        const grn_option *option = grn_catalog_find_option(pair.name);
        if (option == nullptr)
            return cli_fail(error, GRN_ERROR_OPTION, "there is no option '--%s'", pair.name);
        if (grn_option_value_type(option) == GRN_OPTION_FLAG && pair.value == nullptr)
            pair.value = "true";
    }
    const grn_status status = take_value(from, &pair, error);
    if (place != nullptr)
        *place = pair.value;
    else
        from->pairs[from->pair_count++] = pair;
    return status;
}

static grn_status take_words(parser *from, grn_error **error)
{
    cli_call *call = from->call;
    grn_status status = GRN_OK;
    for (bool options_ended = false; status == GRN_OK && from->next < from->count;) {
        const char *word = from->words[from->next++];
        word_pair pair = {.value = nullptr};
        if (options_ended || word[0] != '-' || word[1] == '\0')
            call->operands[call->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if ((status = split_word(word, &pair, error)) == GRN_OK)
            status = take_option(from, pair, error);
    }
    return status;
}

static grn_status check_operands(const cli_call *call, grn_error **error)
{
    const cli_command *command = call->command;
    if (call->operand_count < command->fewest_operands)
        return cli_fail(error, GRN_ERROR_OPTION, "usage: grn %s %s", command->name,
                        command->operands);
    if (call->operand_count > command->most_operands)
        return cli_fail(error, GRN_ERROR_OPTION, "'%s' is one argument too many for grn %s %s",
                        call->operands[command->most_operands], command->name, command->operands);
    return GRN_OK;
}

static grn_status set_names(grn_options *options, const word_pair *pair, grn_error **error)
{
    char *copy = strdup(pair->value), *rest = nullptr;
    const char **names = calloc(strlen(pair->value) + 1, sizeof *names);
    grn_status status = GRN_OK;
    if (copy != nullptr && names != nullptr) {
        size_t count = 0;
        for (char *name = strtok_r(copy, ",", &rest); name; name = strtok_r(nullptr, ",", &rest))
            names[count++] = name;
        status = grn_options_set_names(options, pair->name, names, count, error);
    } else {
        status = cli_fail(error, GRN_ERROR_MEMORY, "out of memory");
    }
    free(copy);
    free(names);
    return status;
}

/* Files come last, since other options say how to read them. */
static grn_status set_options(const parser *from, bool files, grn_error **error)
{
    const cli_call *call = from->call;
    grn_status status = GRN_OK;
    for (size_t i = 0; i < from->pair_count && status == GRN_OK; i++) {
        const word_pair *pair = &from->pairs[i];
        const grn_option_type type = grn_option_value_type(grn_catalog_find_option(pair->name));
        if (files != (type == GRN_OPTION_GENES || type == GRN_OPTION_DATASET ||
                      type == GRN_OPTION_NETWORK || type == GRN_OPTION_TABLE))
            continue;
        if (files)
            status = grn_options_read(call->options, pair->name, pair->value, error);
        else if (type == GRN_OPTION_NAMES)
            status = set_names(call->options, pair, error);
        else
            status = grn_options_set_text(call->options, pair->name, pair->value, error);
        if (status == GRN_OK && !applies(call->command, pair->name))
            cli_note(call, "--%s has no effect on grn %s", pair->name, call->command->name);
    }
    return status;
}

grn_status cli_parse(cli_call *call, int count, char **words, grn_error **error)
{
    grn_status status = GRN_OK;
    parser from = {.call = call, .words = words, .count = (size_t)count};
    call->output = "-";
    call->operands = calloc(from.count + 1, sizeof *call->operands);
    from.pairs = calloc(from.count + 1, sizeof *from.pairs);
    if (call->operands == nullptr || from.pairs == nullptr) {
        status = cli_fail(error, GRN_ERROR_MEMORY, "out of memory");
        goto cleanup;
    }
    CLI_TRY(take_words(&from, error));
    if (call->wants_help)
        goto cleanup;

    CLI_TRY(check_operands(call, error));
    CLI_TRY(grn_options_new(&call->options, error));
    CLI_TRY(grn_options_set_integer(call->options, "threads", (int64_t)grn_cpu_count(), error));
    CLI_TRY(set_options(&from, false, error));
    status = set_options(&from, true, error);
cleanup:
    free(from.pairs);
    return status;
}

void cli_call_clear(cli_call *call)
{
    free(call->operands);
    grn_options_free(call->options);
}
