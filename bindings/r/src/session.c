#include "session.h"

#include <R_ext/Utils.h>
#include <setjmp.h>
#include <stdlib.h>

session *session_of(SEXP pointer)
{
    session *call = R_ExternalPtrAddr(pointer);
    if (call == nullptr)
        Rf_error("the session is closed");
    return call;
}

static void stop_jump(void *landing, Rboolean is_jumping)
{
    if (is_jumping)
        longjmp(*(jmp_buf *)landing, 1);
}

bool session_guard(session *call, SEXP (*body)(void *), void *data)
{
    jmp_buf landing;
    if (call->has_jumped)
        return false;
    if (setjmp(landing) == 0)
        R_UnwindProtect(body, data, stop_jump, &landing, call->jump);
    else
        call->has_jumped = true;
    return !call->has_jumped;
}

SEXP session_tell(const session *call, const char *function, SEXP argument)
{
    PROTECT(argument);
    SEXP expression = PROTECT(Rf_lang2(Rf_install(function), argument));
    SEXP result = Rf_eval(expression, call->host);
    UNPROTECT(2);
    return result;
}

void session_check(session *call, grn_status status)
{
    if (call->has_jumped)
        R_ContinueUnwind(call->jump);
    if (status != GRN_OK)
        session_tell(call, "fail", Rf_ScalarString(to_string(grn_error_message(call->error))));
}

SEXP session_show(const session *call, const grn_notes *notes)
{
    SEXP texts = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)grn_notes_count(notes)));
    for (R_xlen_t i = 0; i < XLENGTH(texts); i++)
        SET_STRING_ELT(texts, i, to_string(grn_notes_text(notes, (size_t)i)));
    session_tell(call, "note", texts);
    UNPROTECT(1);
    return texts;
}

typedef struct progress {
    const session *call;
    const char *stage;
    double done;
} progress;

static SEXP show_progress(void *data)
{
    const progress *now = data;
    R_CheckUserInterrupt();
    SEXP state = PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"stage", "done", ""}));
    SET_VECTOR_ELT(state, 0, Rf_mkString(now->stage));
    SET_VECTOR_ELT(state, 1, Rf_ScalarReal(now->done));
    UNPROTECT(1);
    return session_tell(now->call, "progress", state);
}

static int32_t report_progress(void *call, const char *stage, double done)
{
    return !session_guard(call, show_progress, &(progress){call, stage, done});
}

static void free_session(SEXP pointer)
{
    session *call = R_ExternalPtrAddr(pointer);
    if (call == nullptr)
        return;
    R_ClearExternalPtr(pointer);
    grn_error_free(call->error);
    grn_options_free(call->options);
    grn_scorer_free(call->scorer);
    for (size_t i = 0; i < call->table_count; i++)
        grn_table_free(call->tables[i]);
    free(call->tables);
    grn_dataset_free(call->dataset);
    grn_network_free(call->network);
    grn_network_free(call->gold);
    grn_report_free(call->report);
    free(call);
}

SEXP open_session(SEXP host)
{
    SEXP jump = PROTECT(R_MakeUnwindCont());
    SEXP pointer = PROTECT(R_MakeExternalPtr(nullptr, host, jump));
    R_RegisterCFinalizer(pointer, free_session);
    session *call = malloc(sizeof *call);
    if (call == nullptr)
        Rf_error("out of memory");
    *call = (session){.host = host, .jump = jump};
    R_SetExternalPtrAddr(pointer, call);

    CHECKED(call, grn_options_new, &call->options);
    CHECKED(call, grn_options_set_integer, call->options, "threads", (int64_t)grn_cpu_count());
    grn_options_set_progress(call->options, report_progress, call);
    UNPROTECT(2);
    return pointer;
}

SEXP close_session(SEXP pointer)
{
    free_session(pointer);
    return R_NilValue;
}
