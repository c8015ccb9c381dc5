#include "io/words.h"

#include "core/memory.h"

#include <string.h>

enum { LONGEST_WORD = 40 };

static const struct {
    const char *name;
    double seconds;
    const char *words; /* all with the same first letter */
} UNITS[] = {
    {"seconds", 1, "s|sec|secs|second|seconds"},
    {"minutes", 60, "m|mn|min|mins|minute|minutes|minuten|minutos|mpi"},
    {"hours", 3600, "h|hr|hrs|hour|hours|hpi|hpf|hpa|hpt|hps|hai|heure|heures|hora|horas"},
    {"days", 86400, "d|day|days|dpi|dpf|dpa|dpc|dps|dpt|dias|dai|dap|dag|div"},
    {"days", 86400, "jour|jours"},
    {"days", 86400, "tage"},
    {"weeks", 604800, "wk|wks|week|weeks|wpi"},
    {"months", 2629800, "mo|month|months"},
    {"years", 31557600, "yr|yrs|year|years"},
};

static const struct {
    grn_role role;
    const char *words;
} ROLES[] = {
    {GRN_ROLE_SAMPLE, "sample|samples|sampleid|samplename|cell|cellid|barcode|array|run|library|"
                      "geoaccession|filename"},
    {GRN_ROLE_TIME, "time|times|timepoint*|timestep|timestamp|t|tp|zt|ct|step|age|date|elapsed*|"
                    "samplingtime|collectiontime|zeitgebertime|zeitpunkt|día"},
    {GRN_ROLE_SERIES,
     "series|seriesid|seriesname|timeseries|timecourse|experiment|experimentid|exp|"
     "trajectory|branch|trial"},
    {GRN_ROLE_CONDITION, "condition|conditions|cond|treatment|group|genotype|strain|stimulus|"
                         "perturbation|tissue|celltype|cellline|dose|temperature|bedingung|"
                         "behandlung|traitement|tratamiento"},
    {GRN_ROLE_REPLICATE, "replicate*|rep|repl|repeat|biorep|biologicalrep*|subject|subjectid|donor|"
                         "patient|individual|animal|mouse|batch|replikat|wiederholung|réplica*"},
    {GRN_ROLE_KIND, "kind"},
    {GRN_ROLE_CLAMPED, "clamped|clamp|knockout|knockouts|knockdown|knockedout|perturbed"},
    {GRN_ROLE_GENE,
     "gene|genes|geneid*|genename*|genesymbol*|symbol|name|names|id|idref|identifier|"
     "probe|probes|probeid|probeset*|orf|yorf|uid|uniqid|locus|locustag|feature|"
     "featureid|variable|transcript|transcriptid*|targetid|trackingid|entrez*|"
     "ensembl*|hgncsymbol|rownames|accession|protein"},
    {GRN_ROLE_VALUE, "value|values|expression*|expr|count|counts|tpm|fpkm|rpkm|cpm|level|abundance|"
                     "intensity|signal|measurement"},
    {GRN_ROLE_ANNOTATION,
     "chr|chrom|chromosome|start|end|strand|length|genelength|effectivelength|"
     "width|description|annotation|biotype|gid|aid|gweight|gorder|basemean|"
     "pvalue|pval|padj|adjpval|qvalue|qval|fdr|logfc|foldchange|sd|stdev|"
     "stddev|stderr|sem|lfcse|stat|aveexpr|logcpm|variance|cluster|module|gc|gccontent"},
    {GRN_ROLE_TALLY, "total|totals|grandtotal|sum|mean|average|eweight|eorder|nofeature|ambiguous|"
                     "toolowaqual|notaligned|alignmentnotunique|nunmapped|nmultimapping|nnofeature|"
                     "nambiguous|libsize|sizefactor|normfactors"},
};

static const char PSEUDOTIMES[] = "pseudotime*|dptpseudotime|slingpseudotime*|latenttime|lineage1|"
                                  "lineage2|lineage3|lineage4|curve1|curve2|curve3|curve4";

/* Keeps letters, in lower case, and digits. A long text is cut, and can still match a prefix. */
static size_t fold(const char *text, size_t length, char key[LONGEST_WORD])
{
    size_t count = 0;
    for (size_t i = 0; i < length && text[i] != '\0' && count < LONGEST_WORD; i++) {
        if (text[i] == '\xc2' && text[i + 1] == '\xa0')
            i++;
        else if (grn_is_alphanumeric(text[i]))
            key[count++] = (char)(grn_is_letter(text[i]) ? text[i] | ' ' : text[i]);
    }
    return count;
}

static bool key_in(const char *key, size_t length, const char *words)
{
    for (const char *word = words; length > 0 && (word = strchr(word, *key)) != nullptr; word++) {
        if (word != words && word[-1] != '|')
            continue;
        size_t same = 1;
        while (same < length && word[same] == key[same])
            same++;
        if (word[same] == '*' || (same == length && (word[same] == '|' || word[same] == '\0')))
            return true;
    }
    return false;
}

bool grn_span_in(const char *text, size_t length, const char *words)
{
    char key[LONGEST_WORD];
    return key_in(key, fold(text, length, key), words);
}

bool grn_word_in(const char *text, const char *words)
{
    return grn_span_in(text, SIZE_MAX, words);
}

double grn_unit_seconds(const char *word, size_t length)
{
    char key[LONGEST_WORD];
    length = fold(word, length, key);
    for (size_t i = 0; i < GRN_LENGTH(UNITS) && length > 0; i++)
        if (*key == *UNITS[i].words && key_in(key, length, UNITS[i].words))
            return UNITS[i].seconds;
    return 0;
}

const char *grn_unit_name(double seconds)
{
    for (size_t i = 0; i < GRN_LENGTH(UNITS); i++)
        if (UNITS[i].seconds == seconds)
            return UNITS[i].name;
    return "steps";
}

double grn_heading_unit(const char *heading)
{
    for (const char *at = heading; *at != '\0'; at += grn_max(grn_count_letters(at), 1)) {
        const size_t length = grn_count_letters(at);
        const size_t prefix = grn_span_in(at, length, "time*") ? strlen("time") : 0;
        if (!grn_span_in(at, length, "times") && grn_unit_seconds(at + prefix, length - prefix) > 0)
            return grn_unit_seconds(at + prefix, length - prefix);
    }
    return 0;
}

/* True if one of the heading's runs of letters is among the words. */
static bool mentions(const char *heading, const char *words)
{
    for (const char *at = heading; *at != '\0'; at += grn_max(grn_count_letters(at), 1))
        if (grn_span_in(at, grn_count_letters(at), words))
            return true;
    return false;
}

bool grn_heading_is_pseudotime(const char *heading)
{
    return grn_word_in(heading, PSEUDOTIMES) || mentions(heading, "pseudotime");
}

bool grn_heading_is_of_units(const char *heading)
{
    return mentions(heading, "unit|units|timeunit|timeunits");
}

bool grn_heading_is_plainly_of_genes(const char *heading)
{
    return grn_word_in(heading, "gene|genes|geneid|genename|genesymbol|symbol|idref|probe|probeid|"
                                "probeset|probesetid");
}

bool grn_heading_describes_genes(const char *heading)
{
    if (mentions(heading, "pval|pvalue|padj|qval|qvalue|fdr|conf|stdev|stderr|jtk"))
        return true;
    const char *value = strstr(heading, "value");
    if (value != nullptr && value >= heading + 2 && (value[-2] | ' ') == 'p' &&
        !grn_is_alphanumeric(value[-1]) && (value == heading + 2 || !grn_is_letter(value[-3])))
        return true;
    return strpbrk(heading, "0123456789") == nullptr &&
           (mentions(heading, "gene|transcript|chr|chromosome|position|bp|id") ||
            grn_word_in(heading, "max|maximum|min|minimum|median|range|cv|se|fold|fc|score|"
                                 "coverage|copies|period|phase|amplitude"));
}

bool grn_heading_is_spread_of(const char *heading, const char *previous)
{
    size_t same = 0;
    while (heading[same] != '\0' && heading[same] == previous[same])
        same++;
    return same > 0 && grn_word_in(heading + same, "sd|se|sem|std|err|error") &&
           (previous[same] == '\0' || grn_word_in(previous + same, "mean|avg|ave|average"));
}

bool grn_heading_mentions_time(const char *heading)
{
    const char *bracket = strpbrk(heading, "([");
    return mentions(heading, "time|timepoint|hours|minutes|day|days|weeks|hpi|dpi|zt") ||
           (bracket != nullptr && grn_unit_seconds(bracket, SIZE_MAX) > 0);
}

/* "time (min)", "TimeH" and "hours after induction", but not "timeless". */
static bool is_time_heading(const char *heading)
{
    const size_t length = grn_count_letters(heading);

    return grn_span_in(heading, length, "time|hours|minutes|days|zeit|temps|tiempo") ||
           grn_unit_seconds(heading, SIZE_MAX) > 0 ||
           ((grn_span_in(heading, length, "time*|t|age|zt|ct") && grn_heading_unit(heading) > 0));
}

grn_role grn_heading_role(const char *heading)
{
    /* Numbers are the commonest labels of a long axis. */
    if (grn_is_digit(*heading))
        return GRN_ROLE_NONE;
    char key[LONGEST_WORD];
    const size_t length = fold(heading, SIZE_MAX, key);
    if (key_in(key, length, PSEUDOTIMES))
        return GRN_ROLE_TIME;
    if (key_in(key, length, "log2fc|log2foldchange"))
        return GRN_ROLE_ANNOTATION;
    /* No other word has a digit, though most genes and samples do. */
    if (length == 0 || strpbrk(heading, "0123456789") != nullptr)
        return GRN_ROLE_NONE;
    for (size_t i = 0; i < GRN_LENGTH(ROLES); i++)
        if (key_in(key, length, ROLES[i].words))
            return ROLES[i].role;
    return is_time_heading(heading) ? GRN_ROLE_TIME : GRN_ROLE_NONE;
}

bool grn_heading_is_doubtful(const char *heading)
{
    char key[LONGEST_WORD];
    return (fold(heading, SIZE_MAX, key) <= 3 && !grn_word_in(heading, "zt")) ||
           grn_word_in(heading, "step|repl|cond|clamp|mean");
}

bool grn_means_unperturbed(const char *text)
{
    return grn_word_in(text, "wt|wildtype*|control*|ctrl*|none|no|untreated|mock");
}

char *grn_fold_typing(const char *text, char *folded)
{
    for (; *text != '\0' && strcmp(text, ".") != 0; text++)
        *folded++ = (char)(grn_is_letter(*text) ? *text | ' ' : *text);
    *folded = '\0';
    return folded;
}
