#include "analysis/annotations.h"

#include "core/memory.h"

static void clear_annotations(void *self)
{
    grn_annotations *annotations = self;
    grn_release(annotations->genes);
    grn_release(annotations->aliases);
    grn_release(annotations->terms);
    grn_release(annotations->titles);
    grn_free(annotations->alias_genes.pairs);
    grn_free(annotations->gene_terms.pairs);
    grn_free(annotations->term_titles.pairs);
    grn_free(annotations->term_parents.pairs);
    grn_free(annotations->term_successors.pairs);
}

grn_status grn_annotations_create(grn_annotations **annotations, grn_error **error)
{
    grn_status status = GRN_OK;
    grn_annotations *made = nullptr;
    GRN_TRY(GRN_OBJECT_NEW(made, clear_annotations, error));
    GRN_TRY(grn_names_new(&made->genes, error));
    GRN_TRY(grn_names_new(&made->aliases, error));
    GRN_TRY(grn_names_new(&made->terms, error));
    status = grn_names_new(&made->titles, error);
cleanup:
    *annotations = grn_keep_if_ok(made, status);
    return status;
}

void grn_annotations_free(grn_annotations *annotations)
{
    grn_release(annotations);
}

static grn_status relate(grn_relation *relation, grn_names *from_names, const char *from,
                         grn_names *to_names, const char *to, grn_error **error)
{
    if (*from == '\0' || *to == '\0')
        return GRN_OK;
    size_t from_index = 0, to_index = 0;
    GRN_CHECK(grn_names_intern(from_names, from, &from_index, error));
    GRN_CHECK(grn_names_intern(to_names, to, &to_index, error));
    return grn_relation_add(relation, from_index, to_index, error);
}

grn_status grn_annotations_add_term(grn_annotations *annotations, const char *gene,
                                    const char *term, grn_error **error)
{
    return relate(&annotations->gene_terms, annotations->genes, gene, annotations->terms, term,
                  error);
}

grn_status grn_annotations_add_alias(grn_annotations *annotations, const char *gene,
                                     const char *alias, grn_error **error)
{
    return relate(&annotations->alias_genes, annotations->aliases, alias, annotations->genes, gene,
                  error);
}

grn_status grn_annotations_add_title(grn_annotations *annotations, const char *term,
                                     const char *title, grn_error **error)
{
    return relate(&annotations->term_titles, annotations->terms, term, annotations->titles, title,
                  error);
}

grn_status grn_annotations_link_terms(grn_annotations *annotations, grn_relation *relation,
                                      const char *from, const char *to, grn_error **error)
{
    return relate(relation, annotations->terms, from, annotations->terms, to, error);
}

grn_status grn_annotations_finish(grn_annotations *annotations, grn_error **error)
{
    if (annotations->gene_terms.count == 0)
        return GRN_FAIL(error, GRN_ERROR_DATA, "no gene is given a term");
    grn_relation_sort(&annotations->alias_genes);
    grn_relation_sort(&annotations->gene_terms);
    grn_relation_sort(&annotations->term_titles);
    grn_relation_sort(&annotations->term_parents);
    grn_relation_sort(&annotations->term_successors);
    return GRN_OK;
}

grn_status grn_annotations_new(const char *const *genes, const char *const *terms, size_t count,
                               grn_annotations **annotations, grn_error **error)
{
    GRN_OUTPUT(annotations);
    GRN_REQUIRE(genes != nullptr && terms != nullptr);
    for (size_t i = 0; i < count; i++)
        GRN_REQUIRE(genes[i] != nullptr && terms[i] != nullptr);
    grn_status status = GRN_OK;
    grn_annotations *made = nullptr;
    GRN_TRY(grn_annotations_create(&made, error));
    for (size_t i = 0; i < count; i++)
        GRN_TRY(grn_annotations_add_term(made, genes[i], terms[i], error));
    status = grn_annotations_finish(made, error);
cleanup:
    *annotations = grn_keep_if_ok(made, status);
    return status;
}

static int64_t find_gene_by(const grn_annotations *annotations, const char *name,
                            int64_t (*find)(const grn_names *names, const char *text))
{
    const int64_t gene = find(annotations->genes, name), alias = find(annotations->aliases, name);
    if (gene >= 0 || alias < 0)
        return gene;
    const grn_related genes = grn_relation_find(&annotations->alias_genes, (size_t)alias);
    return genes.count == 1 ? (int64_t)genes.pairs[0].to : -1;
}

int64_t grn_annotations_find_gene(const grn_annotations *annotations, const char *name)
{
    const int64_t exact = find_gene_by(annotations, name, grn_names_find);
    return exact >= 0 ? exact : find_gene_by(annotations, name, grn_names_match);
}

const char *grn_annotations_title(const grn_annotations *annotations, size_t term)
{
    const grn_related titles = grn_relation_find(&annotations->term_titles, term);
    return titles.count > 0 ? annotations->titles->texts[titles.pairs[0].to] : "";
}

/* Appends those not yet seen, under their current identifiers, and returns the new count. */
static size_t append_terms(const grn_annotations *annotations, grn_related more, bool *seen,
                           uint32_t *terms, size_t count)
{
    for (size_t i = 0; i < more.count; i++) {
        const grn_related newer =
            grn_relation_find(&annotations->term_successors, more.pairs[i].to);
        const uint32_t term = newer.count > 0 ? newer.pairs[0].to : more.pairs[i].to;
        if (!seen[term])
            terms[count++] = term;
        seen[term] = true;
    }
    return count;
}

size_t grn_annotations_list_terms(const grn_annotations *annotations, size_t gene, bool *seen,
                                  uint32_t *terms)
{
    size_t count = append_terms(annotations, grn_relation_find(&annotations->gene_terms, gene),
                                seen, terms, 0);
    for (size_t i = 0; i < count; i++)
        count = append_terms(annotations, grn_relation_find(&annotations->term_parents, terms[i]),
                             seen, terms, count);
    for (size_t i = 0; i < count; i++)
        seen[terms[i]] = false;
    return count;
}
