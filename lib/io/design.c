/* From the facts about samples to the series of a dataset. */
#include "core/memory.h"
#include "core/text.h"
#include "data/dataset.h"
#include "io/grouping.h"
#include "io/number.h"
#include "io/timeline.h"

#include <math.h>
#include <string.h>

/* Ways to read the facts, tried in turn while most series come out with a single sample. */
typedef enum reading {
    AS_GIVEN,
    WITHOUT_REPLICATES,      /* each sample has its own, such as a mouse that was killed for it */
    WITH_TIMELESS_CONDITIONS /* conditions such as "heat_10min" repeat the time */
} reading;

typedef struct designer {
    const grn_facts *facts;
    const grn_names *genes;
    grn_timeline timeline;
    grn_names *texts;
    grn_member *members;
    uint32_t *spellings; /* by text, the first that differs from it only in typing; or NULL */
    grn_notes *notes;
    grn_job *job;
} designer;

static const char *fact(const designer *work, grn_role role, size_t sample)
{
    return work->facts->of[role] != nullptr ? work->facts->of[role][sample] : "";
}

static bool has_times(const designer *work)
{
    return work->timeline.evidence != GRN_TIME_ABSENT;
}

static grn_status read_times(designer *work, grn_error **error)
{
    const grn_facts *facts = work->facts;
    if (facts->of[GRN_ROLE_TIME] != nullptr)
        GRN_CHECK(grn_timeline_from_times(facts->of[GRN_ROLE_TIME], facts->count, facts->time_unit,
                                          work->job, &work->timeline, error));
    else if (facts->of[GRN_ROLE_SAMPLE] != nullptr)
        GRN_CHECK(grn_timeline_from_labels(facts->of[GRN_ROLE_SAMPLE], facts->count,
                                           facts->time_unit, work->job, &work->timeline, error));
    if (work->timeline.exception != nullptr)
        return GRN_FAIL(error, GRN_ERROR_DATA,
                        "'%s' lacks the time or the unit that the other samples have; correct it, "
                        "or give the times in a sample sheet (option 'samples')",
                        work->timeline.exception);
    return GRN_OK;
}

static grn_status read_kind(const designer *work, size_t sample, grn_series_kind *kind,
                            grn_error **error)
{
    static const char *const WORDS[] = {"timecourse|timeseries", "periodic", "steady*|ss", "cell*"};
    const char *text = fact(work, GRN_ROLE_KIND, sample), *time = fact(work, GRN_ROLE_TIME, sample);
    *kind = grn_is_letter(*time) && grn_word_in(time, WORDS[GRN_SERIES_STEADY_STATES])
                ? GRN_SERIES_STEADY_STATES
                : (work->facts->are_cells ? GRN_SERIES_CELLS : GRN_SERIES_TIME_COURSE);
    if (*text == '\0')
        return GRN_OK;
    for (*kind = 0; *kind < (grn_series_kind)GRN_LENGTH(WORDS); ++*kind)
        if (grn_word_in(text, WORDS[*kind]))
            return GRN_OK;
    return GRN_FAIL(error, GRN_ERROR_DATA,
                    "'%s' is no kind of sample; use time-course, periodic, steady-state or cells",
                    text);
}

static grn_status intern(designer *work, const char *text, uint32_t *index, grn_error **error)
{
    size_t found = 0;
    if (*text != '\0')
        GRN_CHECK(grn_names_intern(work->texts, text, &found, error));
    *index = (uint32_t)found;
    return GRN_OK;
}

static const char *clamped_genes(const designer *work, size_t sample)
{
    const char *text = fact(work, GRN_ROLE_CLAMPED, sample);
    double value = 0;
    if (*text == '\0' || grn_names_find(work->genes, text) >= 0)
        return text;
    return grn_means_unperturbed(text) || grn_classify_cell(text, &value) == GRN_CELL_MISSING
               ? ""
               : text;
}

/* What the facts leave open, the sample's label may tell. */
static grn_status read_key(designer *work, size_t sample, reading how, grn_series_key *key,
                           grn_error **error)
{
    const char *series = fact(work, GRN_ROLE_SERIES, sample);
    const char *condition = fact(work, GRN_ROLE_CONDITION, sample);
    const char *replicate = fact(work, GRN_ROLE_REPLICATE, sample);
    if (has_times(work) && work->facts->of[GRN_ROLE_TIME] == nullptr) {
        const grn_moment *moment = &work->timeline.moments[sample];
        if (*replicate == '\0')
            replicate = work->timeline.names->texts[moment->replicate];
        if (*series == '\0' && *condition == '\0')
            *(*replicate != '\0' ? &condition : &series) =
                work->timeline.names->texts[moment->group];
    }
    grn_label label;
    if (how == WITH_TIMELESS_CONDITIONS) {
        grn_label_parse(condition, GRN_ENDS_AS_IT_SEEMS, &label);
        condition = label.evidence != GRN_TIME_ABSENT ? label.group : condition;
    }
    GRN_CHECK(intern(work, series, &key->series, error));
    GRN_CHECK(intern(work, condition, &key->condition, error));
    if (work->spellings != nullptr) {
        key->series = work->spellings[key->series];
        key->condition = work->spellings[key->condition];
    }
    GRN_CHECK(intern(work, how == WITHOUT_REPLICATES ? "" : replicate, &key->replicate, error));
    GRN_CHECK(intern(work, clamped_genes(work, sample), &key->clamped, error));
    return read_kind(work, sample, &key->kind, error);
}

static grn_status refuse_time(const designer *work, size_t sample, grn_error **error)
{
    const char *name = fact(work, GRN_ROLE_SAMPLE, sample);
    if (*name != '\0')
        return GRN_FAIL(error, GRN_ERROR_DATA, "sample '%s' has '%s' for its time", name,
                        fact(work, GRN_ROLE_TIME, sample));
    return GRN_FAIL(error, GRN_ERROR_DATA, "sample %zu has '%s' for its time", sample + 1,
                    fact(work, GRN_ROLE_TIME, sample));
}

static grn_status group(designer *work, reading how, bool *is_sound, grn_error **error)
{
    const grn_facts *facts = work->facts;
    for (size_t sample = 0; sample < facts->count; sample++) {
        grn_member *member = &work->members[sample];
        *member = (grn_member){
            .sample = (uint32_t)sample,
            .time = has_times(work) ? work->timeline.moments[sample].time : (double)NAN,
            .follows_blank = facts->follows_blank != nullptr && facts->follows_blank[sample],
        };
        GRN_CHECK(read_key(work, sample, how, &member->key, error));
        GRN_CHECK(grn_job_step(work->job, sample, error));
        member->key.part = facts->are_separate ? (uint32_t)sample + 1 : 0;
        if (has_times(work) && !isfinite(member->time)) {
            if (member->key.kind != GRN_SERIES_STEADY_STATES)
                return refuse_time(work, sample, error);
            member->time = 0;
        }
    }
    size_t lone = 0;
    GRN_CHECK(grn_group_members(work->members, facts->count, work->job, &lone, error));
    *is_sound = 2 * lone <= facts->count;
    return GRN_OK;
}

static bool starts_series(const designer *work, size_t member)
{
    return member == 0 || work->members[member].leader != work->members[member - 1].leader;
}

static size_t count_series(const designer *work)
{
    size_t count = 0;
    for (size_t i = 0; i < work->facts->count; i++)
        count += starts_series(work, i);
    return count;
}

/* Takes "Heat" and "heat" as one if their samples fit together, as those of "Aa" and "aa" do not.
 */
static grn_status mend_typing(designer *work, bool *is_sound, grn_error **error)
{
    bool have_variants = false;
    GRN_CHECK(grn_first_spellings(work->texts, work->job, &work->spellings, &have_variants, error));
    const size_t before = have_variants ? count_series(work) : 0;
    if (have_variants)
        GRN_CHECK(group(work, AS_GIVEN, is_sound, error));
    grn_free(work->spellings);
    work->spellings = nullptr;
    if (have_variants && count_series(work) < before)
        return grn_notes_add(work->notes, "labels that differ only in case were read as one",
                             error);
    return have_variants ? group(work, AS_GIVEN, is_sound, error) : GRN_OK;
}

static grn_status find_series(designer *work, grn_error **error)
{
    static const reading READINGS[] = {WITHOUT_REPLICATES, WITH_TIMELESS_CONDITIONS, AS_GIVEN};
    /* Series that the file names are taken at its word. */
    const size_t attempts = work->facts->of[GRN_ROLE_SERIES] != nullptr ? 0 : GRN_LENGTH(READINGS);
    bool is_sound = false;
    GRN_CHECK(group(work, AS_GIVEN, &is_sound, error));
    if (has_times(work) && !work->facts->are_literal)
        GRN_CHECK(mend_typing(work, &is_sound, error));
    for (size_t i = 0; i < attempts && !is_sound; i++)
        GRN_CHECK(group(work, READINGS[i], &is_sound, error));
    return GRN_OK;
}

static grn_status set_lengths(const designer *work, grn_dataset *dataset, grn_error **error)
{
    size_t *lengths = nullptr, count = 0;
    GRN_CHECK(GRN_ALLOCATE(lengths, dataset->sample_count, error));
    for (size_t i = 0; i < dataset->sample_count; i++) {
        count += starts_series(work, i);
        lengths[count - 1]++;
    }
    const grn_status status = grn_dataset_set_series(dataset, lengths, count, error);
    grn_free(lengths);
    return status;
}

/* Labels that are only the times name nothing. */
static bool has_names(const grn_facts *facts)
{
    const char *const *labels = facts->of[GRN_ROLE_SAMPLE];
    double time = 0;
    for (size_t i = 0; labels != nullptr && i < facts->count; i++)
        if (facts->of[GRN_ROLE_TIME] != nullptr || !grn_parse_number(labels[i], &time))
            return true;
    return false;
}

static grn_status set_samples(const designer *work, grn_design *design, grn_error **error)
{
    grn_dataset *dataset = design->dataset;
    const size_t *sources = work->facts->sources;
    for (size_t i = 0; i < dataset->sample_count; i++) {
        const size_t sample = work->members[i].sample;
        design->sources[i] = sources != nullptr ? sources[sample] : sample;
        if (has_times(work))
            dataset->times[i] = work->members[i].time;
        GRN_CHECK(grn_job_step(work->job, i, error));
    }
    if (has_times(work))
        GRN_CHECK(grn_dataset_set_times(dataset, dataset->times, error));
    GRN_CHECK(grn_job_check(work->job, error));
    if (!has_names(work->facts))
        return GRN_OK;
    const char **names = nullptr;
    GRN_CHECK(GRN_ALLOCATE(names, dataset->sample_count, error));
    for (size_t i = 0; i < dataset->sample_count; i++)
        names[i] = fact(work, GRN_ROLE_SAMPLE, work->members[i].sample);
    const grn_status status = grn_dataset_set_sample_names(dataset, names, error);
    grn_free(names);
    return status;
}

static grn_status explain(const designer *work, const grn_dataset *dataset, grn_error **error)
{
    bool has_repeats = false, is_steady = true;
    for (size_t i = 0; i < dataset->sample_count; i++) {
        has_repeats |= work->members[i].key.part_is_replicate;
        is_steady &= work->members[i].key.kind == GRN_SERIES_STEADY_STATES;
    }
    if (has_repeats)
        return grn_notes_add(work->notes,
                             "samples with the same time were read as replicates, in file order",
                             error);
    if (work->timeline.may_be_replicates)
        return grn_notes_format(work->notes, error,
                                "the number in '%s' was read as a time; if it counts replicates, "
                                "give the times in a sample sheet (option 'samples')",
                                fact(work, GRN_ROLE_SAMPLE, 0));
    if (has_times(work) || is_steady)
        return GRN_OK;
    return grn_notes_format(work->notes, error,
                            "no times were found, so the samples are %s in file order; a sample "
                            "sheet (option 'samples') can give times",
                            dataset->series_count == 1 ? "one series" : "steps of their series");
}

grn_status grn_design_make(const grn_facts *facts, const grn_names *genes, const char *stem,
                           grn_job *job, grn_design *design, grn_notes *notes, grn_error **error)
{
    grn_status status = GRN_OK;
    designer work = {.facts = facts, .genes = genes, .notes = notes, .job = job};
    GRN_TRY(grn_dataset_create(genes, facts->count, &design->dataset, error));
    GRN_TRY(GRN_ALLOCATE(design->sources, facts->count, error));
    GRN_TRY(GRN_ALLOCATE(work.members, facts->count, error));
    GRN_TRY(grn_names_new(&work.texts, error));
    GRN_TRY(grn_names_intern(work.texts, "", nullptr, error));
    GRN_TRY(read_times(&work, error));
    GRN_TRY(find_series(&work, error));
    GRN_TRY(grn_job_check(job, error));
    GRN_TRY(set_lengths(&work, design->dataset, error));
    GRN_TRY(grn_label_series(design->dataset, work.members, work.texts, stem, job, notes, error));
    GRN_TRY(set_samples(&work, design, error));
    design->time_unit = has_times(&work) ? work.timeline.unit : 0;
    GRN_TRY(grn_job_check(job, error));
    status = explain(&work, design->dataset, error);
cleanup:
    grn_timeline_clear(&work.timeline);
    grn_release(work.texts);
    grn_free(work.members);
    grn_free(work.spellings);
    return status;
}

void grn_design_clear(grn_design *design)
{
    grn_dataset_free(design->dataset);
    grn_free(design->sources);
    *design = (grn_design){};
}
