#include "reference/dot.h"

#include <math.h>

#include "core/clones.h"

/* As many partial sums as a 512-bit register holds operands. */
enum { FLOAT_LANES = 16, DOUBLE_LANES = 8 };

static inline double at_least(double size, double least)
{
    return size > least ? size : least;
}

static inline void add_sizes(double *magnitude, double *products, double x, double y,
                             double least_normal)
{
    const double smaller = fabs(x) < fabs(y) ? fabs(x) : fabs(y);
    const double counts = smaller != 0 ? 1 : 0;
    *magnitude += counts * at_least(fabs(x), least_normal) * at_least(fabs(y), least_normal);
    *products += counts;
}

/* In pairs, because a chain of additions takes longer than a short dot product. */
static inline double total_of_8(const double *lane)
{
    return ((lane[0] + lane[4]) + (lane[2] + lane[6])) +
           ((lane[1] + lane[5]) + (lane[3] + lane[7]));
}

static inline double total_of_16(const double *lane)
{
    double pairs[8];
#pragma omp simd
    for (int i = 0; i < 8; i++)
        pairs[i] = lane[i] + lane[i + 8];
    return total_of_8(pairs);
}

FOR_EACH_PROCESSOR
struct dot dot_of_floats(const float *a, const float *b, int64_t length, double least_normal)
{
    double sums[FLOAT_LANES] = {0}, magnitudes[FLOAT_LANES] = {0}, products[FLOAT_LANES] = {0};
    int64_t done = 0;
    for (; done + FLOAT_LANES <= length; done += FLOAT_LANES) {
#pragma omp simd
        for (int lane = 0; lane < FLOAT_LANES; lane++) {
            const double x = a[done + lane], y = b[done + lane];
            sums[lane] += x * y;
            add_sizes(&magnitudes[lane], &products[lane], x, y, least_normal);
        }
    }
    struct dot dot = {total_of_16(sums), 0, total_of_16(magnitudes), total_of_16(products)};
    for (; done < length; done++) {
        dot.sum += (double)a[done] * b[done];
        add_sizes(&dot.magnitude, &dot.products, a[done], b[done], least_normal);
    }
    return dot;
}

/* Adds `term` to `*sum` and returns the rounding error, exactly (Knuth's two-sum). */
static inline double add_exactly(double *sum, double term)
{
    const double before = *sum, after = before + term, taken = after - before;
    *sum = after;
    return (before - (after - taken)) + (term - taken);
}

static inline double add_product(double *sum, double x, double y)
{
    const double product = x * y;
    return fma(x, y, -product) + add_exactly(sum, product);
}

FOR_EACH_PROCESSOR
struct dot dot_of_doubles(const double *a, const double *b, int64_t length, double least_normal)
{
    double sums[DOUBLE_LANES] = {0}, errors[DOUBLE_LANES] = {0};
    double magnitudes[DOUBLE_LANES] = {0}, products[DOUBLE_LANES] = {0};
    int64_t done = 0;
    for (; done + DOUBLE_LANES <= length; done += DOUBLE_LANES) {
#pragma omp simd
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            const double x = a[done + lane], y = b[done + lane];
            errors[lane] += add_product(&sums[lane], x, y);
            add_sizes(&magnitudes[lane], &products[lane], x, y, least_normal);
        }
    }
    struct dot dot = {0, total_of_8(errors), total_of_8(magnitudes), total_of_8(products)};
    for (int lane = 0; lane < DOUBLE_LANES; lane++)
        dot.lost += add_exactly(&dot.sum, sums[lane]);
    for (; done < length; done++) {
        dot.lost += add_product(&dot.sum, a[done], b[done]);
        add_sizes(&dot.magnitude, &dot.products, a[done], b[done], least_normal);
    }
    /* Beside an infinite sum the error terms are NaN, and mean nothing. */
    if (!isfinite(dot.sum))
        dot.lost = 0;
    return dot;
}
