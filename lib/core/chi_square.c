#include "core/chi_square.h"

#include "core/platform.h"

#include <float.h>
#include <math.h>

enum { MOST_STEPS = 200 };

/* From here on the asymptotic series is closer than the incomplete gamma function can get. */
constexpr double MANY_DEGREES = 1e6;

/* Newton's method on the log of the tail, which is concave, so it cannot diverge. */
static double normal_quantile(double probability)
{
    const double tail = fmin(probability, 1 - probability);
    double z = sqrt(-2 * log(tail));
    for (int i = 0; i < MOST_STEPS; i++) {
        const double above = erfc(z / M_SQRT2) / 2;
        const double step = log(above / tail) * above * sqrt(2 * M_PI) * exp(z * z / 2);
        z += step;
        if (fabs(step) < 1e-14)
            break;
    }
    return probability < 0.5 ? -z : z;
}

/* The Cornish-Fisher series, with an error of order degrees^(-3/2). */
static double asymptotic_quantile(double z, double degrees)
{
    const double spread = sqrt(2 * degrees), square = z * z;
    return degrees + z * spread + 2 * (square - 1) / 3 + z * (square - 7) / (9 * spread) -
           (6 * square * square + 14 * square - 32) / (405 * degrees);
}

/* The lower tail of the gamma distribution, over x^shape e^-x / Gamma(shape). */
static double lower_series(double shape, double x)
{
    double term = 1 / shape, sum = term;
    for (int i = 1; term > sum * DBL_EPSILON; i++) {
        term *= x / (shape + i);
        sum += term;
    }
    return sum;
}

/* The same for the upper tail: Legendre's continued fraction by Lentz's method. */
static double upper_fraction(double shape, double x)
{
    double denominator = x + 1 - shape;
    double forward = INFINITY, backward = 1 / denominator, value = backward, change = 0;
    for (int i = 1; fabs(change - 1) > 2 * DBL_EPSILON; i++) {
        const double numerator = i * (shape - i);
        denominator += 2;
        backward = 1 / (denominator + numerator * backward);
        forward = denominator + numerator / forward;
        change = backward * forward;
        value *= change;
    }
    return value;
}

/* Newton's method on the log of the smaller tail against log x, where it is concave. */
static double gamma_quantile(double probability, double shape, double x)
{
    const bool upper = probability > 0.5;
    const double wanted = upper ? 1 - probability : probability;
    const double log_gamma = grn_log_gamma(shape);
    for (int i = 0; i < MOST_STEPS; i++) {
        const double density = exp(shape * log(x) - x - log_gamma);
        const bool right = x > shape + 1;
        const double outer = density * (right ? upper_fraction(shape, x) : lower_series(shape, x));
        const double tail = upper == right ? outer : 1 - outer;
        const double step = log(tail / wanted) * tail / density;
        x *= exp(upper ? step : -step);
        if (fabs(step) < 1e-11)
            break;
    }
    return x;
}

double grn_chi_square_quantile(double probability, double degrees)
{
    if (degrees <= 0 || isinf(degrees))
        return fmax(degrees, 0);
    const double z = normal_quantile(probability);
    if (degrees >= MANY_DEGREES)
        return asymptotic_quantile(z, degrees);
    /* Wilson and Hilferty's cube, kept positive, is the first guess. */
    const double variance = 2 / (9 * degrees);
    const double root = fmax(1 - variance + z * sqrt(variance), 0.05);
    return 2 * gamma_quantile(probability, degrees / 2, degrees * root * root * root / 2);
}
