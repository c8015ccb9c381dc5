/* An ordered set of distinct strings with lookup. Once filled, handles share it by reference. */
#ifndef GRN_CORE_NAMES_H
#define GRN_CORE_NAMES_H

#include "core/object.h"
#include "core/text.h"

struct grn_job;

typedef struct grn_name_slot {
    uint32_t hash;   /* of the case-folded text */
    uint32_t number; /* an index + 1, or 0 if the slot is empty */
} grn_name_slot;

typedef struct grn_names {
    grn_object object;
    char **texts;
    size_t count, capacity;
    grn_name_slot *slots; /* open addressing */
    size_t slot_count;
    grn_text_pool pool;
} grn_names;

grn_status grn_names_new(grn_names **names, grn_error **error);
/* Gene names: fails on one that is missing, empty or repeated. */
grn_status grn_names_from_genes(const char *const *texts, size_t count, grn_names **names,
                                grn_error **error);

/* Makes room for this many names in all, which saves time when they are many. */
grn_status grn_names_reserve(grn_names *names, size_t count, grn_error **error);
/* Gives the index of `text`, which is appended if it is new. `index` may be NULL. */
grn_status grn_names_intern(grn_names *names, const char *text, size_t *index, grn_error **error);

/* The index of `text`, or -1. */
int64_t grn_names_find(const grn_names *names, const char *text);
/* The same, but accepts a difference in case if only one name then fits. */
int64_t grn_names_match(const grn_names *names, const char *text);

/* Fails unless two owners, such as "the matrix" and "the dataset", list the same genes in order. */
grn_status grn_names_check_same(const grn_names *names, const grn_names *others, const char *owner,
                                const char *other_owner, grn_error **error);

/* A new array of the indices in the byte order of their names. Free it whether or not this fails.
 * `job` may be NULL. */
grn_status grn_names_order(const grn_names *names, struct grn_job *job, size_t **order,
                           grn_error **error);

#endif
