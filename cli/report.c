/* What goes to standard error: notes, the progress bar and failures. */
#include "cli.h"

#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

constexpr int BAR_WIDTH = 30;
constexpr int REPORTS_BEFORE_BAR = 5;

static size_t progress_reports;
static bool bar_is_shown;

grn_status cli_fail(grn_error **error, grn_status status, const char *format, ...)
{
    char *message = nullptr;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0)
        message = nullptr;
    va_end(arguments);
    grn_error_set(error, status, message);
    free(message);
    return status;
}

void cli_hide_progress()
{
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

static int32_t draw_progress(void *, const char *stage, double done)
{
    static const char FULL[BAR_WIDTH + 1] = "##############################";
    /* Quick runs end before a bar could be read. */
    if (++progress_reports > REPORTS_BEFORE_BAR) {
        fprintf(stderr, "\r\033[K%s [%-*.*s] %3.0f%%", stage, BAR_WIDTH, (int)(done * BAR_WIDTH),
                FULL, 100 * done);
        bar_is_shown = true;
    }
    return 0;
}

void cli_show_progress(const cli_call *call)
{
    if (!call->is_quiet && isatty(STDERR_FILENO))
        grn_options_set_progress(call->options, draw_progress, nullptr);
}

void cli_note(const cli_call *call, const char *format, ...)
{
    if (call->is_quiet)
        return;
    cli_hide_progress();
    va_list arguments;
    va_start(arguments, format);
    fputs("note: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void cli_print_notes(const cli_call *call, const grn_notes *notes)
{
    cli_hide_progress();
    for (size_t i = 0; i < grn_notes_count(notes); i++)
        cli_note(call, "%s", grn_notes_text(notes, i));
}

grn_status cli_read_dataset(const cli_call *call, grn_dataset **dataset, grn_error **error)
{
    const grn_status status =
        grn_dataset_read_files(call->operands, call->operand_count, call->options, dataset, error);
    cli_print_notes(call, grn_dataset_notes(*dataset));
    return status;
}
