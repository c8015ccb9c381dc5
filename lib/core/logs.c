#include "core/logs.h"

#include <math.h>

double grn_normalize_logs(double *values, size_t count)
{
    double largest = -INFINITY, sum = 0;
    for (size_t i = 0; i < count; i++)
        largest = values[i] > largest ? values[i] : largest;
    if (largest == -INFINITY)
        return largest;
    for (size_t i = 0; i < count; i++)
        sum += values[i] = exp(values[i] - largest);
    for (size_t i = 0; i < count; i++)
        values[i] /= sum;
    return largest + log(sum / (double)count);
}
