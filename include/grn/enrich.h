/* Which functions are over-represented in the parts of a network. */
#ifndef GRN_ENRICH_H
#define GRN_ENRICH_H

#include <grn/report.h>

GRN_BEGIN_DECLS

/* The terms, such as GO categories or pathways, that genes carry. */
typedef struct grn_annotations grn_annotations;

/* genes[i] carries terms[i]. */
GRN_API grn_status grn_annotations_new(const char *const *genes, const char *const *terms,
                                       size_t count, grn_annotations **annotations,
                                       grn_error **error);
/* Reads GAF, GMT, SGD's GO slim table, or columns of gene, term and optionally the term's name.
 * With an OBO file, which may be NULL, a gene also carries the ancestors of its terms by is_a and
 * part_of. Of the options it reads "encoding". */
GRN_API grn_status grn_annotations_read(const char *path, const char *ontology_path,
                                        const grn_options *options, grn_annotations **annotations,
                                        grn_error **error);
GRN_API void grn_annotations_free(grn_annotations *annotations);

/* Tests each sub-network (see topology.h), and each hub with its neighbours, against the analysed
 * genes, with the options of the call "enrich". The test is hypergeometric over annotated genes,
 * and Benjamini and Hochberg's adjustment runs over the terms of one group. The report has a row
 * for each significant term of each group:
 *   subnetwork hub                        the group; hub is "" for a whole sub-network
 *   term name
 *   hits group_size term_size background_size
 *   p_value adjusted_p
 *   genes                                 the hits, separated by spaces */
GRN_API grn_status grn_network_enrich(const grn_network *network,
                                      const grn_annotations *annotations,
                                      const grn_options *options, grn_report **report,
                                      grn_error **error);

GRN_END_DECLS

#endif
