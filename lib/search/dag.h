/* The lag-0 arcs of a solution, linked both ways, for telling whether a change closes a cycle. */
#ifndef GRN_SEARCH_DAG_H
#define GRN_SEARCH_DAG_H

#include "core/error.h"

/* The two ends of an arc, which index the arrays below. */
enum { GRN_TAIL = 0, GRN_HEAD = 1 };

/* Arcs are numbered from 1, so that 0 ends a list. A removed arc's number is used again. */
typedef struct grn_dag_arc {
    uint32_t genes[2];
    uint32_t next[2]; /* among the arcs with the same gene at this end */
} grn_dag_arc;

typedef struct grn_dag_gene {
    uint32_t first[2]; /* among the arcs that have the gene at this end */
    uint32_t via;      /* the arc by which a path search reached it */
    uint64_t mark;     /* which search that was, and from which side */
} grn_dag_gene;

typedef struct grn_dag {
    size_t gene_count, arc_room;
    grn_dag_gene *genes;
    grn_dag_arc *arcs;
    uint32_t last_arc, free_arc;
    uint64_t mark;
    uint32_t *reached[2];
    uint32_t *path; /* the arcs of the path last found, in no order */
    size_t path_length;
} grn_dag;

/* Clear it even on failure. */
grn_status grn_dag_init(grn_dag *dag, size_t gene_count, size_t max_parents, grn_error **error);
void grn_dag_clear(grn_dag *dag);

void grn_dag_remove_all(grn_dag *dag);
void grn_dag_add(grn_dag *dag, size_t from, size_t to);
/* Returns the number that the arc had. */
uint32_t grn_dag_remove(grn_dag *dag, size_t from, size_t to);

void grn_dag_remove_into(grn_dag *dag, size_t gene);

/* Lists all genes so that arcs run forward, which takes the arcs away. */
void grn_dag_sort(grn_dag *dag, size_t *order);

/* Whether arcs lead from one gene to another. With `indirect`, an arc between the two is no path.
 */
bool grn_dag_has_path(grn_dag *dag, size_t from, size_t to, bool indirect);

#endif
