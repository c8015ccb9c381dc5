/* Naming the series that were found, and clamping their genes. */
#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"
#include "io/grouping.h"

#include <string.h>

typedef struct labeller {
    grn_dataset *dataset;
    char *const *texts;
    const char *stem;
    size_t *uses; /* how many series have each text as their name in the file */
    grn_names *taken;
    grn_mention unmeasured, lone;
} labeller;

/* Joins the parts that are not empty with '_'. */
static char *join(const char *first, const char *second, const char *third)
{
    const char *const parts[] = {first, second, third};
    char *text =
        grn_allocate(strlen(first) + strlen(second) + strlen(third) + GRN_LENGTH(parts), 1);
    char *end = text;
    for (size_t i = 0; text != nullptr && i < GRN_LENGTH(parts); i++)
        if (*parts[i] != '\0')
            end = stpcpy(end > text ? stpcpy(end, "_") : end, parts[i]);
    return text;
}

/* "WT", "WT_rep2", "WT_3", or just a number. */
static char *make_name(const labeller *work, const grn_series_key *key, const char *replicate,
                       size_t series)
{
    const char *given = work->texts[key->series], *condition = work->texts[key->condition];
    if (*given != '\0' && work->uses[key->series] == 1)
        return grn_text_copy(given);
    if (*given == '\0' && *condition == '\0')
        given = work->stem;
    char ending[64] = "";
    if (*replicate != '\0')
        grn_text_print(ending, sizeof ending, "%s%.*s", grn_is_digit(*replicate) ? "rep" : "",
                       (int)(strlen(replicate) < sizeof ending / 2 ? strlen(replicate) : 0),
                       replicate);
    else if (key->part > 0)
        grn_text_from_count(key->part, ending);
    else if (*given == '\0' && *condition == '\0')
        grn_text_from_count(series + 1, ending);
    return join(given, condition, ending);
}

static grn_status set_labels(labeller *work, const grn_series_key *key, size_t series,
                             grn_error **error)
{
    char part[GRN_COUNT_TEXT_SIZE];
    const char *condition = work->texts[key->condition], *replicate = work->texts[key->replicate];
    if (key->part_is_replicate && *replicate == '\0')
        replicate = grn_text_from_count(key->part, part);
    /* Replicates are known as such by the condition that they share. */
    if (*condition == '\0' && *replicate != '\0' && work->uses[key->series] > 1)
        condition = key->series != 0 ? work->texts[key->series]
                                     : (*work->stem != '\0' ? work->stem : "all");

    char *name = make_name(work, key, replicate, series);
    while (name != nullptr && (*name == '\0' || grn_names_find(work->taken, name) >= 0)) {
        char *numbered = grn_text_format("%s.%zu", name, series + 1);
        grn_free(name);
        name = numbered;
    }
    grn_status status = GRN_OK;
    GRN_TRY(name != nullptr ? grn_names_intern(work->taken, name, nullptr, error)
                            : GRN_NO_MEMORY(error));
    status = grn_dataset_set_series_labels(work->dataset, series, name,
                                           *condition != '\0' ? condition : nullptr,
                                           *replicate != '\0' ? replicate : nullptr, error);
cleanup:
    grn_free(name);
    return status;
}

static grn_status clamp_gene(labeller *work, size_t series, const char *name, grn_error **error)
{
    const int64_t gene = grn_names_match(work->dataset->genes, name);
    if (gene >= 0)
        return grn_dataset_clamp(work->dataset, series, (size_t)gene, error);

    grn_mention_add(&work->unmeasured, name);
    return GRN_OK;
}

/* The list is one gene's name, or several between semicolons, or else commas, pluses or spaces. */
static grn_status clamp_genes(labeller *work, size_t series, const char *list, grn_error **error)
{
    if (grn_names_match(work->dataset->genes, list) >= 0)
        return clamp_gene(work, series, list, error);
    const char *separators = strchr(list, ';') != nullptr ? ";" : ",+ ";
    char *copy = grn_text_copy(list), *rest = nullptr;
    if (copy == nullptr)
        return GRN_NO_MEMORY(error);
    grn_status status = GRN_OK;
    for (char *name = strtok_r(copy, separators, &rest); name != nullptr && status == GRN_OK;
         name = strtok_r(nullptr, separators, &rest))
        status = clamp_gene(work, series, name + strspn(name, " "), error);
    grn_free(copy);
    return status;
}

grn_status grn_label_series(grn_dataset *dataset, const grn_member *members, const grn_names *texts,
                            const char *stem, grn_job *job, grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    labeller work = {.dataset = dataset, .texts = texts->texts, .stem = stem};
    GRN_TRY(GRN_ALLOCATE(work.uses, texts->count, error));
    GRN_TRY(grn_names_new(&work.taken, error));
    GRN_TRY(grn_names_reserve(work.taken, dataset->series_count, error));
    for (size_t series = 0; series < dataset->series_count; series++)
        work.uses[members[dataset->series_starts[series]].key.series]++;
    for (size_t series = 0; series < dataset->series_count; series++) {
        const grn_series_key *key = &members[dataset->series_starts[series]].key;
        GRN_TRY(grn_dataset_set_series_kind(dataset, series, key->kind, error));
        GRN_TRY(grn_job_step(job, series, error));
        GRN_TRY(set_labels(&work, key, series, error));
        if (key->kind == GRN_SERIES_TIME_COURSE && grn_series_length(dataset, series) == 1)
            grn_mention_add(&work.lone, dataset->series[series].name);
        if (key->clamped != 0)
            GRN_TRY(clamp_genes(&work, series, texts->texts[key->clamped], error));
    }
    if (work.lone.count > 0)
        GRN_TRY(grn_notes_format(notes, error, "these series have only one sample: %s",
                                 work.lone.text));
    if (work.unmeasured.count > 0)
        status = grn_notes_format(notes, error, "these clamped genes are not in the data: %s",
                                  work.unmeasured.text);
cleanup:
    grn_free(work.uses);
    grn_release(work.taken);
    return status;
}

grn_status grn_first_spellings(const grn_names *texts, grn_job *job, uint32_t **firsts,
                               bool *have_variants, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_names *folded = nullptr;
    uint32_t *by_folded = nullptr;
    char *key = nullptr;
    size_t capacity = 0;
    GRN_TRY(grn_names_new(&folded, error));
    GRN_TRY(GRN_ALLOCATE(by_folded, texts->count, error));
    GRN_TRY(GRN_ALLOCATE(*firsts, texts->count, error));
    for (size_t i = 0, index = 0; i < texts->count; i++) {
        const size_t known = folded->count;
        GRN_TRY(GRN_RESERVE(key, capacity, strlen(texts->texts[i]) + 1, error));
        GRN_TRY(grn_job_step(job, i, error));
        grn_fold_typing(texts->texts[i], key);
        GRN_TRY(grn_names_intern(folded, key, &index, error));
        if (index == known)
            by_folded[index] = (uint32_t)i;
        (*firsts)[i] = by_folded[index];
    }
    *have_variants = folded->count < texts->count;
cleanup:
    grn_release(folded);
    grn_free(by_folded);
    grn_free(key);
    return status;
}
