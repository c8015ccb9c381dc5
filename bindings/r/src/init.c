#include "session.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

static const R_CallMethodDef ROUTINES[] = {
    {"open_session", (DL_FUNC)open_session, 1},
    {"close_session", (DL_FUNC)close_session, 1},
    {"list_catalog", (DL_FUNC)list_catalog, 0},
    {"set_option", (DL_FUNC)set_option, 3},
    {"read_option", (DL_FUNC)read_option, 3},
    {"set_scorer", (DL_FUNC)set_scorer, 4},
    {"infer", (DL_FUNC)infer, 2},
    {"simulate", (DL_FUNC)simulate, 1},
    {"evaluate", (DL_FUNC)evaluate, 3},
    {"write_network", (DL_FUNC)write_network, 3},
    {nullptr, nullptr, 0},
};

attribute_visible void R_init_grn(DllInfo *library)
{
    R_registerRoutines(library, nullptr, ROUTINES, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
}
