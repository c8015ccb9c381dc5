#include "io/io.h"

const grn_option grn_encoding_option = {
    .name = "encoding",
    .type = GRN_OPTION_TEXT,
    .fallback = "UTF-8",
    .help = "the encoding of the files, such as UTF-16 or windows-1252",
};

const grn_option grn_decimal_option = {
    .name = "decimal",
    .type = GRN_OPTION_TEXT,
    .choices = "point|comma",
    .help = "the decimal mark; by default, the one that the numbers show",
};

const grn_option grn_genes_in_option = {
    .name = "genes-in",
    .type = GRN_OPTION_TEXT,
    .choices = "rows|columns",
    .help = "where the genes lie; by default, on the axis that holds no times",
};

const grn_option grn_duplicates_option = {
    .name = "duplicates",
    .type = GRN_OPTION_TEXT,
    .fallback = "error",
    .choices = "error|mean|first",
    .help = "what to do with a gene that is listed twice",
};

const grn_option grn_samples_option = {
    .name = "samples",
    .type = GRN_OPTION_TABLE,
    .help = "a sheet of each sample's time, condition and replicate, or each cell's pseudotime",
};

const grn_option grn_series_option = {
    .name = "series",
    .type = GRN_OPTION_NAMES,
    .help = "the only series or conditions to read",
};

const grn_option grn_format_option = {
    .name = "format",
    .type = GRN_OPTION_TEXT,
    .choices = "tsv|csv|sif|graphml|dot",
    .help = "the format to write; by default, that of the file's extension, or else tsv",
};

const grn_component grn_read_call = {
    .kind = "call",
    .name = "read",
    .help = "reading tables, networks and lists of genes",
    .options = GRN_OPTIONS(&grn_samples_option, &grn_series_option, &grn_genes_in_option,
                           &grn_duplicates_option, &grn_decimal_option, &grn_encoding_option),
};

const grn_component grn_write_call = {
    .kind = "call",
    .name = "write",
    .help = "writing tables and networks",
    .options = GRN_OPTIONS(&grn_format_option),
};
