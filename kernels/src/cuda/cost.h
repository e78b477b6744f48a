/* Chooses a path from a survey of the pattern, by a model of the time that each would take. */
#ifndef SG_CUDA_COST_H
#define SG_CUDA_COST_H

#include "cuda/survey.h"

static const struct tile_shape strip_shape = {STRIP_ROW_BITS, STRIP_COLUMN_BITS, true};
static const struct tile_shape tall_strip_shape = {TALL_STRIP_ROW_BITS, STRIP_COLUMN_BITS, true};
static const struct tile_shape dense_shape = {DENSE_BITS, DENSE_BITS, false};

/* The paths that the device, the type and the workspace allow. The list is always one. */
struct options {
    bool orders; /* other lists */
    bool strips, tall_strips, dense;
    enum path preferred; /* is chosen if it is possible at all; or PATH_NONE */
};

struct choice {
    enum path path;
    int32_t lines;           /* the rows of a sweep's panel, or the columns of a band */
    bool in_long_runs;       /* as in struct entry_list */
    struct tile_shape shape; /* of strips and dense tiles */
    double clocks;           /* that a call is expected to take */
};

/* How many lines are loaded if each 2^`bits` lines across them load those they use once. */
int64_t reuse_loads(const struct reuse *reuse, int bits);

struct choice choose_path(const struct context *context, const struct problem *problem,
                          const struct survey *survey, struct options options);

/* Whether the best order of rows that can be hoped for would clearly beat `choice`. */
bool clusters_may_pay(const struct context *context, const struct problem *problem,
                      const struct survey *survey, struct choice choice);

/* For a survey of clustered rows. */
struct choice rate_clusters(const struct context *context, const struct problem *problem,
                            const struct survey *survey);

#endif
