/* Twins are genes or probes with all but the same profile. One predicts the other perfectly, yet is
 * no more its regulator than a second measurement would be. */
#include "score/kinetic/model.h"

#include "core/memory.h"
#include "core/order.h"
#include "core/platform.h"
#include "core/text.h"

#include <math.h>

static const double TWIN_CORRELATION = 0.98;
/* Shorter profiles match by chance, and must match more closely. */
static const double ENOUGH_SAMPLES = 32;

/* The search for the note compares each gene with at most this many, and first on a few samples. */
enum { MOST_COMPARISONS = 4096, SKETCH_SIZE = 8 };

/* The squared distance of standardised profiles is 2 n (1 - correlation). */
static double twin_distance(const grn_course *course)
{
    const double count = (double)course->sample_count;
    return 2 * (1 - TWIN_CORRELATION) * count * fmin(count / ENOUGH_SAMPLES, 1);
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

bool grn_genes_are_twins(const grn_course *course, size_t a, size_t b)
{
    const double *x = grn_course_values(course, a), *y = grn_course_values(course, b);
    const double limit = twin_distance(course);
    double distance = 0;
    for (size_t i = 0; i < course->sample_count; i++) {
        distance += (x[i] - y[i]) * (x[i] - y[i]);
        if (distance > limit)
            return false;
    }
    return a != b && is_simultaneous(course, x, y);
}

/* A profile's sums over stretches of samples, scaled so that distances can only shrink. */
typedef struct sketch {
    float parts[SKETCH_SIZE];
    size_t gene;
    bool has_twin;
} sketch;

static sketch sketch_gene(const grn_course *course, size_t gene)
{
    sketch made = {.gene = gene};
    const size_t stretch = (course->sample_count + SKETCH_SIZE - 1) / SKETCH_SIZE;
    for (size_t i = 0; i < course->sample_count; i++)
        made.parts[i / stretch] +=
            (float)(grn_course_values(course, gene)[i] / sqrt((double)stretch));
    return made;
}

static int compare_sketches(const void *left, const void *right, void *context)
{
    (void)context;
    const sketch *a = left, *b = right;
    return a->parts[0] != b->parts[0] ? GRN_COMPARE(a->parts[0], b->parts[0])
                                      : GRN_COMPARE(a->gene, b->gene);
}

/* Mentions the later twins of one gene that are not yet known as twins. */
static void find_twins(const grn_course *course, sketch *first, sketch *end, grn_mention *pairs)
{
    const float limit = (float)twin_distance(course);
    for (sketch *other = first + 1; other < end; other++) {
        float distance = 0;
        for (size_t i = 0; i < SKETCH_SIZE; i++)
            distance += (first->parts[i] - other->parts[i]) * (first->parts[i] - other->parts[i]);
        if (distance > limit || other->has_twin ||
            !grn_genes_are_twins(course, first->gene, other->gene))
            continue;
        other->has_twin = true;
        char text[128];
        grn_text_print(text, sizeof text, "%s = %s",
                       course->dataset->genes->texts[grn_min(first->gene, other->gene)],
                       course->dataset->genes->texts[grn_max(first->gene, other->gene)]);
        grn_mention_add(pairs, text);
    }
}

grn_status grn_note_twins(const grn_course *course, grn_job *job, grn_notes *notes,
                          grn_error **error)
{
    grn_status status = GRN_OK;
    sketch *sketches = NULL;
    size_t count = 0;
    GRN_TRY(GRN_ALLOCATE(sketches, course->gene_count, error));
    for (size_t gene = 0; gene < course->gene_count; gene++)
        if (!grn_gene_is_constant(course->dataset, gene))
            sketches[count++] = sketch_gene(course, gene);
    grn_sort(sketches, count, sizeof *sketches, compare_sketches, NULL);

    grn_mention pairs = {0};
    for (size_t i = 0; i < count; i++) {
        GRN_TRY(grn_job_poll(job, 0, error));
        find_twins(course, sketches + i, sketches + grn_min(count, i + MOST_COMPARISONS), &pairs);
    }
    if (pairs.count > 0)
        status =
            grn_notes_format(notes, error,
                             "near-duplicate genes get no arc between them, and cannot be told "
                             "apart as regulators: %s",
                             pairs.text);
cleanup:
    grn_free(sketches);
    return status;
}
