#include "io/facts.h"

#include "core/memory.h"
#include "core/text.h"

#include <string.h>

enum { LONGEST_JOINED = 256 };

const char *const grn_series_kind_words[] = {
    [GRN_SERIES_TIME_COURSE] = "time-course",
    [GRN_SERIES_PERIODIC] = "periodic",
    [GRN_SERIES_STEADY_STATES] = "steady-state",
    [GRN_SERIES_CELLS] = "cells",
};

grn_status grn_facts_keep(grn_facts *facts, const char **text, grn_error **error)
{
    size_t index = 0;
    if (facts->kept == nullptr)
        GRN_CHECK(grn_names_new(&facts->kept, error));
    GRN_CHECK(grn_names_intern(facts->kept, *text, &index, error));
    *text = facts->kept->texts[index];
    return GRN_OK;
}

static grn_status join(grn_facts *facts, const char **fact, char link, const char *text,
                       grn_error **error)
{
    char *both = grn_text_format("%s%c%s", *fact, link, text);
    const char *kept = both;
    const grn_status status =
        both != nullptr ? grn_facts_keep(facts, &kept, error) : GRN_NO_MEMORY(error);
    if (status == GRN_OK)
        *fact = kept;
    grn_free(both);
    return status;
}

grn_status grn_facts_set(grn_facts *facts, grn_role role, size_t sample, const char *text,
                         grn_error **error)
{
    if (facts->of[role] == nullptr)
        GRN_CHECK(GRN_ALLOCATE(facts->of[role], facts->count, error));
    const char **fact = &facts->of[role][sample];
    if (*fact == nullptr || **fact == '\0')
        *fact = text;
    else if (*text != '\0' && strnlen(*fact, LONGEST_JOINED) < LONGEST_JOINED)
        return join(facts, fact, role == GRN_ROLE_CLAMPED ? ' ' : '_', text, error);
    return GRN_OK;
}

void grn_facts_head_times(grn_facts *facts, const char *heading)
{
    facts->time_unit = grn_heading_unit(heading);
    facts->are_cells = grn_heading_is_pseudotime(heading);
}

void grn_facts_clear(grn_facts *facts)
{
    for (size_t role = 0; role < GRN_FACT_COUNT; role++)
        grn_free(facts->of[role]);
    grn_free(facts->follows_blank);
    grn_free(facts->sources);
    grn_release(facts->kept);
    *facts = (grn_facts){};
}
