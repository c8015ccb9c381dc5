#include "io/fact_columns.h"

#include "core/memory.h"

#include <string.h>

grn_status grn_fact_columns_add(grn_fact_columns *columns, grn_role role, const char *heading,
                                size_t sample_count, const char ***texts, grn_error **error)
{
    GRN_CHECK(GRN_RESERVE(columns->at, columns->capacity, columns->count + 1, error));
    GRN_CHECK(GRN_ALLOCATE(*texts, sample_count, error));
    columns->at[columns->count++] = (grn_fact_column){role, heading, .texts = *texts};
    if (role < GRN_FACT_COUNT)
        columns->has[role] = true;
    return GRN_OK;
}

static bool are_joined(grn_role role)
{
    return role == GRN_ROLE_CONDITION || role == GRN_ROLE_REPLICATE;
}

bool grn_fact_columns_accept(const grn_fact_columns *columns, grn_role role)
{
    return role < GRN_FACT_COUNT && (!columns->has[role] || are_joined(role));
}

void grn_fact_columns_clear(grn_fact_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        grn_free(columns->at[i].texts);
    grn_free(columns->at);
    *columns = (grn_fact_columns){};
}

void grn_fact_column_move(grn_fact_column *column, grn_facts *facts)
{
    facts->of[column->role] = column->texts;
    column->texts = nullptr;
    column->is_used = true;
}

/* A spreadsheet's merged cells are saved as one text and then blanks. */
static void fill_merged(const char **texts, size_t count)
{
    if (*texts[0] == '\0')
        return;
    size_t last = 0;
    for (size_t i = 1; i < count; i++) {
        if (*texts[i] == '\0')
            continue;
        if (i == last + 1 || strcmp(texts[i], texts[last]) == 0)
            return;
        last = i;
    }
    for (size_t i = 1; i < count && last > 0; i++)
        texts[i] = *texts[i] != '\0' ? texts[i] : texts[i - 1];
}

static grn_status take(grn_fact_column *column, grn_job *job, grn_facts *facts, grn_error **error)
{
    if (facts->of[column->role] == nullptr) {
        grn_fact_column_move(column, facts);
        return GRN_OK;
    }
    column->is_used = are_joined(column->role);
    for (size_t i = 0; i < facts->count && column->is_used; i++) {
        GRN_CHECK(grn_facts_set(facts, column->role, i, column->texts[i], error));
        GRN_CHECK(grn_job_step(job, i, error));
    }
    return GRN_OK;
}

/* How many groups the samples make by their facts from `first` on, and by `more` if it is given. */
static grn_status count_groups(const grn_facts *facts, grn_role first, const char **more,
                               grn_job *job, size_t *count, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *groups = nullptr;
    char *key = nullptr;
    size_t capacity = 0;
    GRN_TRY(grn_names_new(&groups, error));
    for (size_t sample = 0; sample < facts->count; sample++) {
        size_t length = 0;
        for (grn_role role = first; role <= GRN_FACT_COUNT; role++) {
            const char **texts = role < GRN_FACT_COUNT ? facts->of[role] : more;
            const char *text = texts != nullptr ? texts[sample] : "";
            GRN_TRY(GRN_RESERVE(key, capacity, length + strlen(text) + 2, error));
            length = (size_t)(stpcpy(stpcpy(key + length, text), "\t") - key);
        }
        GRN_TRY(grn_names_intern(groups, key, nullptr, error));
        GRN_TRY(grn_job_step(job, sample, error));
    }
    *count = groups->count;
cleanup:
    grn_release(groups);
    grn_free(key);
    return status;
}

/* True if the column tells apart samples that agree in all else, and the series that it makes still
 * run in time. */
static grn_status divides_series(const grn_facts *facts, const char **texts, grn_job *job,
                                 bool *divides, grn_error **error)
{
    size_t before = 0, after = 0, series = 0;
    GRN_CHECK(count_groups(facts, GRN_ROLE_TIME, nullptr, job, &before, error));
    if (before < facts->count)
        GRN_CHECK(count_groups(facts, GRN_ROLE_TIME, texts, job, &after, error));
    if (after > before)
        GRN_CHECK(count_groups(facts, GRN_ROLE_SERIES, texts, job, &series, error));
    *divides = after > before && 2 * series <= after;
    return GRN_OK;
}

/* As the "Experiment" of a sequence archive's run table does, which is then no series. */
static grn_status names_each_sample(const grn_fact_columns *columns, const grn_fact_column *column,
                                    grn_job *job, const grn_facts *facts, bool *does,
                                    grn_error **error)
{
    size_t groups = 0;
    if (!facts->are_literal && facts->count > 2 && !columns->has[GRN_ROLE_KIND] &&
        !columns->has[GRN_ROLE_CLAMPED] && grn_word_in(column->heading, "experiment*"))
        GRN_CHECK(count_groups(facts, GRN_FACT_COUNT, column->texts, job, &groups, error));
    *does = groups == facts->count;
    return GRN_OK;
}

/* A batch may hold whole replicates, or just some of the times. */
static bool must_divide(const grn_fact_column *column)
{
    return column->role == GRN_ROLE_NONE ||
           (column->role == GRN_ROLE_REPLICATE && grn_word_in(column->heading, "batch"));
}

static grn_status take_if_dividing(grn_fact_column *column, grn_job *job, grn_facts *facts,
                                   grn_notes *notes, grn_error **error)
{
    bool divides = column->role == GRN_ROLE_REPLICATE;
    if (facts->of[GRN_ROLE_TIME] != nullptr)
        GRN_CHECK(divides_series(facts, column->texts, job, &divides, error));
    if (!divides)
        return GRN_OK;
    if (column->role == GRN_ROLE_NONE) {
        const bool is_vessel =
            grn_word_in(column->heading, "well*|plate*|flask*|dish|tube|culture|lane|pool|chip");
        column->role = is_vessel ? GRN_ROLE_REPLICATE : GRN_ROLE_CONDITION;
        GRN_CHECK(grn_notes_format(notes, error, "'%s' divides the samples, so it was read as a %s",
                                   column->heading, is_vessel ? "replicate" : "condition"));
    }
    return take(column, job, facts, error);
}

grn_status grn_facts_from_columns(grn_fact_columns *columns, grn_job *job, grn_facts *facts,
                                  grn_mention *unused, grn_notes *notes, grn_error **error)
{
    enum { MOST_TRIALS = 64 };
    GRN_CHECK(grn_take_times(columns, job, facts, notes, error));
    for (size_t i = 0; i < columns->count; i++) {
        grn_fact_column *column = &columns->at[i];
        const grn_role role = column->role;
        if (!facts->are_literal &&
            (role == GRN_ROLE_SERIES || are_joined(role) || role == GRN_ROLE_NONE))
            fill_merged(column->texts, facts->count);
        bool is_idle = role == GRN_ROLE_TIME || column->is_used || must_divide(column);
        if (role == GRN_ROLE_SERIES)
            GRN_CHECK(names_each_sample(columns, column, job, facts, &is_idle, error));
        if (!is_idle)
            GRN_CHECK(take(column, job, facts, error));
    }
    for (size_t i = 0, trials = 0; i < columns->count; i++) {
        grn_fact_column *column = &columns->at[i];
        if (!column->is_used && must_divide(column) && trials++ < MOST_TRIALS)
            GRN_CHECK(take_if_dividing(column, job, facts, notes, error));
        if (!column->is_used)
            grn_mention_add(unused, *column->heading != '\0' ? column->heading : "(unnamed)");
    }
    return GRN_OK;
}
