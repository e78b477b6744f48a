/* The host's note of what preprocessing left in a workspace. */
#ifndef SG_PLAN_H
#define SG_PLAN_H

#include "workspace.h"

/* The ways through the library, as the trace names them. One call may take several. */
enum path {
    PATH_NONE = 0,
    PATH_PACK = 1 << 0,
    PATH_HOST = 1 << 1,
    PATH_GATHER = 1 << 2,
    PATH_GATHER_STRIDED = 1 << 3,
    PATH_LIST = 1 << 4,
    PATH_SWEEP = 1 << 5,
    PATH_STRIPS = 1 << 6,
    PATH_DENSE = 1 << 7,
    PATH_BANDS = 1 << 8,
    PATH_CLUSTERS = 1 << 9,
    PATHS_WITH_A_LIST = PATH_LIST | PATH_SWEEP | PATH_BANDS | PATH_CLUSTERS,
};

/* Zero-based entries in the order in which to compute them. A negative column marks padding. */
struct entry_list {
    int32_t *rows, *columns;
    int32_t *positions; /* NULL if each entry's position is its number */
    int32_t count;
    /*
     * Small blocks balance best, and work close together. But one large block on each
     * multiprocessor, with a long run of entries, finds more rows in its cache and starts sooner.
     */
    bool in_long_runs;
};

/* Consecutive rows, and columns that are consecutive (dense) or listed (strips). */
struct tile {
    int32_t begin, end; /* its entries */
    int32_t first_row, first_column;
};

struct tile_list {
    struct tile *tiles;
    int32_t *columns; /* of strips, for each tile */
    uint16_t *cells;  /* where each entry lies in its tile */
    /* Each entry's position; or NULL, and that is its number plus the bias of its tile's row. */
    int32_t *positions, *biases;
    int32_t count, row_bits;
};

struct plan {
    struct workspace workspace;
    enum path path;
    struct entry_list list; /* of PATHS_WITH_A_LIST; a sweep's rows are C's columns */
    struct tile_list tiles; /* of PATH_STRIPS and PATH_DENSE */
};

const char *path_name(enum path path);

/* PATH_NONE if there is none of that name, or `name` is NULL. */
enum path path_named(const char *name);

#endif
