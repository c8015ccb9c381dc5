/* OBO files: stanzas of "tag: value" lines. */
#include "analysis/annotations.h"
#include "core/job.h"
#include "io/grid.h"
#include "io/source.h"

#include <string.h>

/* What follows the word, without blanks before it; NULL if the text is or starts otherwise. */
static char *after(char *text, const char *word)
{
    if (text == nullptr || strncmp(text, word, strlen(word)) != 0)
        return nullptr;
    text += strlen(word);
    return text + strspn(text, " \t");
}

/* Cuts off the comment or modifiers that may follow an identifier. */
static const char *identifier(char *value)
{
    value[strcspn(value, " \t!{")] = '\0';
    return value;
}

static grn_status read_tag(grn_annotations *annotations, const char *term, char *text,
                           grn_error **error)
{
    char *title = after(text, "name:"), *alternative = after(text, "alt_id:");
    char *successor = after(text, "replaced_by:"), *parent = after(text, "is_a:");
    if (parent == nullptr)
        parent = after(after(text, "relationship:"), "part_of ");

    if (title != nullptr)
        return grn_annotations_add_title(annotations, term, title, error);
    if (parent != nullptr)
        return grn_annotations_link_terms(annotations, &annotations->term_parents, term,
                                          identifier(parent), error);
    if (alternative != nullptr)
        return grn_annotations_link_terms(annotations, &annotations->term_successors,
                                          identifier(alternative), term, error);
    if (successor != nullptr)
        return grn_annotations_link_terms(annotations, &annotations->term_successors, term,
                                          identifier(successor), error);
    return GRN_OK;
}

static grn_status read_stanzas(grn_annotations *annotations, const char *path, grn_grid *grid,
                               const grn_options *options, grn_error **error)
{
    GRN_CHECK(grn_grid_read(path, options, GRN_SEPARATOR_NONE, grid, error));
    grn_job job;
    grn_job_init(&job, options, "reading");
    bool in_term = false, has_terms = false;
    const char *term = nullptr;
    for (size_t row = 0; row < grid->row_count; row++) {
        GRN_CHECK(grn_job_poll(&job, 0, error));
        char *text = grid->text + grid->cells[grid->rows[row].first], *id = after(text, "id:");
        if (*text == '[') {
            in_term = after(text, "[Term]") != nullptr;
            term = nullptr;
        } else if (in_term && id != nullptr) {
            term = identifier(id);
            has_terms = true;
        } else if (term != nullptr) {
            GRN_CHECK(read_tag(annotations, term, text, error));
        }
    }
    if (!has_terms)
        return GRN_FAIL(error, GRN_ERROR_DATA, "this is not an OBO ontology: it has no [Term]");
    return GRN_OK;
}

grn_status grn_annotations_read_ontology(grn_annotations *annotations, const char *path,
                                         const grn_options *options, grn_error **error)
{
    grn_grid grid = {};
    const grn_status status = read_stanzas(annotations, path, &grid, options, error);
    grn_grid_clear(&grid);
    return grn_source_blame(path, status, error);
}
