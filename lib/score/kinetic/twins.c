/* Twins are genes or probes with all but the same profile. One predicts the other perfectly, yet is
 * no more its regulator than a second measurement would be. */
#include "score/kinetic/model.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"

#include <math.h>

constexpr double TWIN_CORRELATION = 0.98;
/* Shorter profiles match by chance, and must match more closely. */
constexpr double ENOUGH_SAMPLES = 32;

/* The search for the note compares each gene with at most this many. */
enum { MOST_COMPARISONS = 4096 };

/* The squared distance of standardised profiles is 2 n (1 - correlation). */
static double twin_distance(const grn_course *course)
{
    const double count = (double)course->sample_count;
    return 2 * (1 - TWIN_CORRELATION) * count *
           (count < ENOUGH_SAMPLES ? count / ENOUGH_SAMPLES : 1);
}

/* A smooth profile is also near its own delayed copy, which is just what regulation makes. */
static bool is_simultaneous(const grn_course *course, const double *x, const double *y)
{
    double together = 0, x_leads = 0, y_leads = 0;
    for (const grn_row *row = course->rows; row < course->rows + course->row_count; row++) {
        together += pow(x[row->now] - y[row->now], 2);
        x_leads += pow(x[row->before] - y[row->now], 2);
        y_leads += pow(x[row->now] - y[row->before], 2);
    }
    return together <= fmin(x_leads, y_leads);
}

static bool profiles_match(const grn_course *course, size_t a, size_t b)
{
    const double *x = grn_course_values(course, a), *y = grn_course_values(course, b);
    const double limit = twin_distance(course);
    double distance = 0;
    for (size_t i = 0; i < course->sample_count && distance <= limit; i++)
        distance += (x[i] - y[i]) * (x[i] - y[i]);
    return a != b && distance <= limit && is_simultaneous(course, x, y);
}

/* Sketches stay in the cache, and rule out nearly every pair. */
bool grn_genes_are_twins(const grn_kinetic_model *model, size_t a, size_t b)
{
    const float *x = model->sketches[a].parts, *y = model->sketches[b].parts;
    float distance = 0;
    for (size_t i = 0; i < GRN_SKETCH_SIZE; i++)
        distance += (x[i] - y[i]) * (x[i] - y[i]);
    return distance <= twin_distance(&model->course) && profiles_match(&model->course, a, b);
}

static grn_sketch sketch_gene(const grn_course *course, size_t gene)
{
    grn_sketch made = {};
    const size_t stretch = (course->sample_count + GRN_SKETCH_SIZE - 1) / GRN_SKETCH_SIZE;
    for (size_t i = 0; i < course->sample_count; i++)
        made.parts[i / stretch] +=
            (float)(grn_course_values(course, gene)[i] / sqrt((double)stretch));
    return made;
}

typedef struct suspect {
    size_t gene;
    bool has_twin;
} suspect;

static int compare_suspects(const void *left, const void *right, void *sketches)
{
    const size_t a = ((const suspect *)left)->gene, b = ((const suspect *)right)->gene;
    const float x = ((grn_sketch *)sketches)[a].parts[0], y = ((grn_sketch *)sketches)[b].parts[0];
    return x != y ? GRN_COMPARE(x, y) : GRN_COMPARE(a, b);
}

/* Mentions the later twins of one gene that are not yet known as twins. */
static void mention_twins(const grn_kinetic_model *model, suspect *first, suspect *end,
                          grn_mention *pairs)
{
    for (suspect *other = first + 1; other < end; other++) {
        if (other->has_twin || !grn_genes_are_twins(model, first->gene, other->gene))
            continue;
        other->has_twin = true;
        char text[128];
        grn_text_print(text, sizeof text, "%s = %s",
                       model->dataset->genes->texts[grn_min(first->gene, other->gene)],
                       model->dataset->genes->texts[grn_max(first->gene, other->gene)]);
        grn_mention_add(pairs, text);
    }
}

grn_status grn_kinetic_find_twins(grn_kinetic_model *model, grn_job *job, grn_notes *notes,
                                  grn_error **error)
{
    const grn_course *course = &model->course;
    grn_status status = GRN_OK;
    suspect *suspects = nullptr;
    size_t count = 0;
    GRN_TRY(GRN_ALLOCATE(model->sketches, course->gene_count, error));
    GRN_TRY(GRN_ALLOCATE(suspects, course->gene_count, error));
    for (size_t gene = 0; gene < course->gene_count; gene++) {
        model->sketches[gene] = sketch_gene(course, gene);
        if (!grn_gene_is_constant(course->dataset, gene))
            suspects[count++].gene = gene;
    }
    grn_sort(suspects, count, sizeof *suspects, compare_suspects, model->sketches);

    grn_mention pairs = {};
    for (size_t i = 0; i < count; i++) {
        GRN_TRY(grn_job_poll(job, 0, error));
        mention_twins(model, suspects + i, suspects + grn_min(count, i + MOST_COMPARISONS), &pairs);
    }
    if (pairs.count > 0)
        status =
            grn_notes_format(notes, error,
                             "near-duplicate genes get no arc between them, and cannot be told "
                             "apart as regulators: %s",
                             pairs.text);
cleanup:
    grn_free(suspects);
    return status;
}
