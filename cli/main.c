#include "cli.h"

#include <string.h>

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_BAD_USAGE = 2 };

/* One entry a line, in the order that help shows them. */
// clang-format off
extern const cli_command
    cli_infer,
    cli_score,
    cli_inspect,
    cli_discretize,
    cli_matrix,
    cli_evaluate,
    cli_draw,
    cli_topology,
    cli_enrich,
    cli_simulate,
    cli_study,
    cli_list;

static const cli_command *const COMMANDS[] = {
    &cli_infer,
    &cli_score,
    &cli_inspect,
    &cli_discretize,
    &cli_matrix,
    &cli_evaluate,
    &cli_draw,
    &cli_topology,
    &cli_enrich,
    &cli_simulate,
    &cli_study,
    &cli_list,
    nullptr,
};
// clang-format on

static const cli_command *find_command(const char *name)
{
    for (const cli_command *const *command = COMMANDS; *command != nullptr; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return nullptr;
}

static int run_command(const cli_command *command, int count, char **words)
{
    grn_error *error = nullptr;
    cli_call call = {.command = command};
    grn_status status = cli_parse(&call, count, words, &error);
    if (status == GRN_OK && call.wants_help) {
        cli_print_help(command);
    } else if (status == GRN_OK) {
        cli_show_progress(&call);
        status = command->run(&call, &error);
        cli_hide_progress();
    }
    if (status != GRN_OK)
        fprintf(stderr, "grn: %s\n", grn_error_message(error));
    if (status == GRN_ERROR_OPTION)
        fprintf(stderr, "See 'grn %s --help'.\n", command->name);
    grn_error_free(error);
    cli_call_clear(&call);
    return status == GRN_OK ? EXIT_OK : status == GRN_ERROR_OPTION ? EXIT_BAD_USAGE : EXIT_FAILED;
}

static int dispatch(int count, char **words)
{
    if (count == 0) {
        cli_print_overview(stderr, COMMANDS);
        return EXIT_BAD_USAGE;
    }
    const char *first = words[0];
    if (strcmp(first, "--version") == 0) {
        const char *simd = grn_simd_name();
        printf("grn %s (%s kernels)\n", grn_version(), simd != nullptr ? simd : "no");
        return EXIT_OK;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        const cli_command *topic = count > 1 ? find_command(words[1]) : nullptr;
        if (topic != nullptr)
            cli_print_help(topic);
        else
            cli_print_overview(stdout, COMMANDS);
        return EXIT_OK;
    }
    const cli_command *command = find_command(first);
    if (command != nullptr)
        return run_command(command, count - 1, words + 1);
    fprintf(stderr, "grn: there is no command '%s'\nSee 'grn --help'.\n", first);
    return EXIT_BAD_USAGE;
}

int main(int argc, char **argv)
{
    const int outcome = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return outcome;
    perror("grn: standard output");
    return EXIT_FAILED;
}
