#include "matrices/thumbnail.h"

#include <math.h>

#include "matrices/storage.h"

enum { SIDE = THUMBNAIL_SIDE, CELLS = SIDE * SIDE, SHADES = 8 };

/* With fewer lines than cells, a line fills several: each cell shows the bin at its start. */
static int64_t bin_of_cell(int64_t cell, int64_t lines)
{
    return lines < SIDE ? cell * lines / SIDE : cell;
}

static double bins_per_line(int64_t lines)
{
    return lines < SIDE ? 1 : (double)SIDE / (double)lines;
}

void thumbnail_draw(const struct matrix *matrix, char cells[THUMBNAIL_BYTES])
{
    double counts[SIDE][SIDE] = {{0}}, most = 1;
    const double down = bins_per_line(matrix->rows), across = bins_per_line(matrix->cols);
#pragma omp parallel for schedule(guided) reduction(+ : counts) if (matrix->nnz > PARALLEL_ITEMS)
    for (int64_t row = 0; row < matrix->rows; row++) {
        double *bins = counts[(int)((double)row * down)];
        for (int64_t at = matrix->offsets[row]; at < matrix->offsets[row + 1]; at++)
            bins[(int)((double)matrix->columns[at] * across)]++;
    }
    for (int i = 0; i < CELLS; i++)
        most = fmax(most, counts[i / SIDE][i % SIDE]);
    for (int i = 0; i < CELLS; i++) {
        const double count =
            counts[bin_of_cell(i / SIDE, matrix->rows)][bin_of_cell(i % SIDE, matrix->cols)];
        cells[i] =
            (char)(count > 0 ? 'a' + (int)((SHADES - 1) * log1p(count) / log1p(most) + 0.5) : '.');
    }
    cells[CELLS] = '\0';
}
