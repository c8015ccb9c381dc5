/* What the commands of grn share. They use the public API only. */
#ifndef GRN_CLI_CLI_H
#define GRN_CLI_CLI_H

#include <grn/grn.h>

#include <stdio.h>

/* Stores a failure in `status` and jumps to the function's one `cleanup` label. */
#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        status = (call);                                                                           \
        if (status != GRN_OK)                                                                      \
            goto cleanup;                                                                          \
    } while (0)

#define CLI_LIST(...) ((const char *const[]){__VA_ARGS__, nullptr})

/* Whose options a command takes if it reads data and infers a network. */
#define CLI_INFER_CALLS "infer", "table", "problem", "lags", "arcs", "read", "prepare", "confidence"
#define CLI_INFER_KINDS "method", "discretizer", "lag-estimator", "scorer", "search"

enum { CLI_MOST_OWN_OPTIONS = 6 };

/* An option of the command itself. Those of the library come from its catalog. */
typedef struct cli_option {
    const char *name;
    const char *value_name; /* NULL for a flag */
    const char *help;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name, *operands, *summary;
    const char *description; /* may be NULL */
    size_t fewest_operands, most_operands;
    cli_option own[CLI_MOST_OWN_OPTIONS];

    /* Whose options apply: the catalog's calls by name, and all components of some kinds. */
    const char *const *calls, *const *kinds;

    /* GRN_ERROR_OPTION counts as bad usage, and any other failure as bad input. */
    grn_status (*run)(const cli_call *call, grn_error **error);
} cli_command;

/* One parsed command line. */
struct cli_call {
    const cli_command *command;
    const char **operands;
    size_t operand_count;
    grn_options *options;
    const char *own[CLI_MOST_OWN_OPTIONS]; /* NULL if absent; "" for a flag that is present */
    const char *output;                    /* "-" by default */
    bool is_quiet, wants_help;
};

/* arguments.c */
grn_status cli_parse(cli_call *call, int count, char **words, grn_error **error);
void cli_call_clear(cli_call *call);
/* The next component from `*index` on whose options apply to the command, or NULL. */
const grn_component *cli_next_component(const cli_command *command, size_t *index);

/* help.c */
void cli_print_overview(FILE *stream, const cli_command *const *commands);
void cli_print_help(const cli_command *command);

/* report.c */
grn_status cli_fail(grn_error **error, grn_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void cli_note(const cli_call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cli_print_notes(const cli_call *call, const grn_notes *notes);
void cli_show_progress(const cli_call *call);
void cli_hide_progress();
/* Reads the operands as one dataset, and prints its notes. */
grn_status cli_read_dataset(const cli_call *call, grn_dataset **dataset, grn_error **error);

#endif
