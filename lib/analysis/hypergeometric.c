#include "analysis/hypergeometric.h"

#include "core/memory.h"
#include "core/platform.h"

#include <math.h>

static double log_choose(size_t n, size_t k)
{
    return grn_log_gamma((double)n + 1) - grn_log_gamma((double)k + 1) -
           grn_log_gamma((double)(n - k) + 1);
}

double grn_hypergeometric_tail(size_t hits, size_t drawn, size_t marked, size_t total)
{
    if (hits == 0 || hits + total <= drawn + marked)
        return 1;
    const double log_draws = log_choose(total, drawn);
    double sum = 0;
    for (size_t i = hits; i <= grn_min(drawn, marked); i++) {
        const double term =
            exp(log_choose(marked, i) + log_choose(total - marked, drawn - i) - log_draws);
        if (term < sum * 1e-17)
            break;
        sum += term;
    }
    return fmin(sum, 1);
}
