/* Small networks written as text, and reading reports. */
#ifndef GRN_TESTS_ANALYSIS_NETWORKS_H
#define GRN_TESTS_ANALYSIS_NETWORKS_H

#include "support/fixtures.h"

#include <ctype.h>

/* Genes are the letters of `genes`. Each word of `arcs` is a regulator, a target and perhaps a lag,
 * as in "AB BC2". Weights fall from word to word, but stay level after a '='. */
static inline grn_network *make_network(const char *genes, const char *arcs)
{
    char letters[32][2] = {{0}};
    const char *names[32];
    for (size_t i = 0; i < strlen(genes); i++) {
        letters[i][0] = genes[i];
        names[i] = letters[i];
    }
    grn_network *network = nullptr;
    assert_ok(grn_network_new(names, strlen(genes), &network, &error));
    double weight = 100;
    for (const char *at = arcs; *at != '\0';) {
        const size_t regulator = strchr(genes, *at++) - genes;
        const size_t target = strchr(genes, *at++) - genes;
        const int32_t lag = isdigit(*at) ? *at++ - '0' : GRN_LAG_NONE;
        assert_ok(grn_network_add_arc(network, regulator, target, lag, 0, weight, 1, &error));
        if (*at != '\0' && *at++ != '=')
            weight--;
    }
    return network;
}

static inline double number_at(const grn_report *report, const char *column, size_t row)
{
    assert_true(row < grn_report_row_count(report));
    assert_non_null(grn_report_numbers(report, column));
    return grn_report_numbers(report, column)[row];
}

static inline const char *text_at(const grn_report *report, const char *column, size_t row)
{
    assert_true(row < grn_report_row_count(report));
    assert_non_null(grn_report_texts(report, column));
    return grn_report_texts(report, column)[row];
}

#endif
