/* What the planner knows of a pattern, and the device work that finds it out and builds plans. */
#ifndef SG_CUDA_SURVEY_H
#define SG_CUDA_SURVEY_H

#include "cuda/tiles.h"

enum { INDEX_BITS = 32 };

/*
 * How often neighbouring lines of C meet the same line across them. With the entries sorted by
 * column and then row, each but the first of its column counts under the number of low bits in
 * which its row may differ from the one before. So panels of 2^b rows load a column anew for each
 * of the `lines`, and for the entries counted above b. Or the same with rows and columns exchanged.
 */
struct reuse {
    int32_t repeats[INDEX_BITS];
    int32_t lines; /* that are used */
};

struct survey {
    struct reuse of_columns;
    struct reuse of_rows; /* as the entries come, which overrates the loads if they are unsorted */
    int32_t entries;      /* that are not padding */
    int32_t dense_tiles;  /* 0 if there was no room to count them */
    /* Found while tiles are built: */
    int32_t tiles;
    int32_t has_gaps; /* the entries in some row of a tile are not adjacent in C */
};

struct tile_shape {
    int row_bits, column_bits;
    bool lists_columns;
};

/* Each array holds one word for each entry. Sorting moves the pairs to the spares and back. */
struct sort_arrays {
    uint32_t *keys, *numbers, *spare_keys, *spare_numbers;
};

struct planning {
    const struct context *context;
    struct pattern pattern;
    struct entry_list list; /* in the pattern's own order */
    int32_t rows, columns;
    struct sort_arrays sorted;
    struct workspace tile_space, sort_space;
    int32_t *ranks; /* NULL, or each row's place in the order that surveys and bands follow */
    struct survey *on_device, survey;
    sg_status status; /* each function below does nothing after a failure */
};

#ifdef __cplusplus
extern "C" {
#endif

/* A stream that is being captured cannot be waited for. */
bool stream_is_capturing(const struct context *context);

/* As in struct planner. Waits for the stream, or finds none if it cannot. */
sg_status find_copies(const struct context *context, const struct problem *problem,
                      void *scratch_word, bool *are_copies);

/* Fills `survey`, and leaves the entries sorted by column. Waits for the stream. */
void survey_pattern(struct planning *planning);

/* Sets `ranks`, in `tile_space`, or returns false if there is no room.
 * Spoils `sorted`, and the positions of `list`. */
bool cluster_rows(struct planning *planning);

/* Takes each band of columns row by row, in the order of `ranks` if there are any. */
struct entry_list build_bands(struct planning *planning, int32_t band_columns);

/* One of these two may follow survey_pattern(). A sweep takes each panel column by column. */
struct entry_list build_sweep(struct planning *planning, int32_t panel_rows);

/* Waits for the stream. Spoils `list`. `most_tiles` must fit `tile_space`. */
struct tile_list build_tiles(struct planning *planning, struct tile_shape shape,
                             int32_t most_tiles);

#ifdef __cplusplus
}
#endif

/* The bytes of tile_space that a tile takes. */
SHARED_INLINE int64_t tile_bytes(struct tile_shape shape)
{
    const int words = (1 << shape.row_bits) + (shape.lists_columns ? 1 << shape.column_bits : 0);

    return (int64_t)(sizeof(struct tile) + words * sizeof(int32_t));
}

#endif
