/* The words that head rows and columns, and what they mean. */
#ifndef GRN_IO_WORDS_H
#define GRN_IO_WORDS_H

#include <stddef.h>

/* What a row or column holds, as far as its heading tells. */
typedef enum grn_role {
    /* Facts about each sample. */
    GRN_ROLE_SAMPLE,
    GRN_ROLE_TIME,
    GRN_ROLE_SERIES,
    GRN_ROLE_CONDITION,
    GRN_ROLE_REPLICATE,
    GRN_ROLE_KIND,
    GRN_ROLE_CLAMPED,
    GRN_FACT_COUNT,

    GRN_ROLE_GENE,       /* names of genes */
    GRN_ROLE_VALUE,      /* the measurements of a long table */
    GRN_ROLE_ANNOTATION, /* facts about genes, even where they are numbers */
    GRN_ROLE_TALLY,      /* totals and the like, which are neither a gene nor a sample */
    GRN_ROLE_NONE
} grn_role;

grn_role grn_heading_role(const char *heading);
/* True for a heading that is also a gene's name somewhere, such as "rep" or "T". */
bool grn_heading_is_doubtful(const char *heading);
bool grn_heading_is_pseudotime(const char *heading);
/* True for "unit" and the like. */
bool grn_heading_is_of_units(const char *heading);
/* True for "gene" or "symbol", but not for "id" or "name", which may head anything. */
bool grn_heading_is_plainly_of_genes(const char *heading);
/* True for "gene_start", "2h p-value" or "max", which head no sample, though some are genes. */
bool grn_heading_describes_genes(const char *heading);
/* True for "2h_sd" after "2h" or "2h_mean". Elsewhere SD may be a medium, or short days. */
bool grn_heading_is_spread_of(const char *heading, const char *previous);
/* True for "treatment_time" or "harvest (h)", which are times where they cannot be genes. */
bool grn_heading_mentions_time(const char *heading);
/* The seconds in the unit that a heading such as "time (min)" names, or 0. */
double grn_heading_unit(const char *heading);

/* True for "wild type", "none" and their like, in place of a gene that was knocked out. */
bool grn_means_unperturbed(const char *text);

/* The seconds in a unit such as "min" or "hours", or 0. */
double grn_unit_seconds(const char *word, size_t length);
const char *grn_unit_name(double seconds);

/* True if the text is among words such as "gene|geneid", ignoring its case and punctuation. A word
 * that ends in '*' is a prefix. */
bool grn_word_in(const char *text, const char *words);
bool grn_span_in(const char *text, size_t length, const char *words);

/* Copies the text in lower case and without a final period, for labels that were typed by hand.
 * `folded` may be `text`. Returns its end. */
char *grn_fold_typing(const char *text, char *folded);

/* Unlike ctype.h, these do not depend on the locale. */
static inline bool grn_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool grn_is_letter(char character)
{
    return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

/* Any byte of a character outside ASCII counts. */
static inline bool grn_is_alphanumeric(char character)
{
    return grn_is_letter(character) || grn_is_digit(character) || (unsigned char)character >= 0x80;
}

static inline size_t grn_count_letters(const char *text)
{
    size_t count = 0;
    while (grn_is_letter(text[count]))
        count++;
    return count;
}

static inline size_t grn_count_digits(const char *text)
{
    size_t count = 0;
    while (grn_is_digit(text[count]))
        count++;
    return count;
}

#endif
