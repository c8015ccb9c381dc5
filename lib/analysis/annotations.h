/* The inside of a set of annotations, for its readers and the enrichment test. */
#ifndef GRN_ANALYSIS_ANNOTATIONS_H
#define GRN_ANALYSIS_ANNOTATIONS_H

#include "analysis/relation.h"
#include "core/options.h"

#include <grn/enrich.h>

struct grn_annotations {
    grn_object object;
    grn_names *genes, *aliases, *terms, *titles;
    grn_relation alias_genes, gene_terms, term_titles;
    grn_relation term_parents;
    grn_relation term_successors; /* from an old identifier to the current one */
};

grn_status grn_annotations_create(grn_annotations **annotations, grn_error **error);

/* These take names, and do nothing if either is empty. */
grn_status grn_annotations_add_term(grn_annotations *annotations, const char *gene,
                                    const char *term, grn_error **error);
grn_status grn_annotations_add_alias(grn_annotations *annotations, const char *gene,
                                     const char *alias, grn_error **error);
grn_status grn_annotations_add_title(grn_annotations *annotations, const char *term,
                                     const char *title, grn_error **error);
grn_status grn_annotations_link_terms(grn_annotations *annotations, grn_relation *relation,
                                      const char *from, const char *to, grn_error **error);

/* Adds the terms, titles and links of an OBO file. */
grn_status grn_annotations_read_ontology(grn_annotations *annotations, const char *path,
                                         const grn_options *options, grn_error **error);

/* Readies the annotations for the calls below. Fails if no gene has a term. */
grn_status grn_annotations_finish(grn_annotations *annotations, grn_error **error);

/* The gene with this name or, failing that, the only one with this alias; else -1. */
int64_t grn_annotations_find_gene(const grn_annotations *annotations, const char *name);
/* "" if the term has none. */
const char *grn_annotations_title(const grn_annotations *annotations, size_t term);

/* Lists the gene's terms and all their ancestors, once each, and returns their number. Both arrays
 * have room for every term; `seen` is all false before and after. */
size_t grn_annotations_list_terms(const grn_annotations *annotations, size_t gene, bool *seen,
                                  uint32_t *terms);

#endif
