/*
 * What a platform may add to the portable engine: a planner that looks at the pattern, and the
 * paths that it chooses among. Without one, every plan is a list in the pattern's own order.
 */
#ifndef SG_GPU_PLANNER_H
#define SG_GPU_PLANNER_H

#include "engine.h"

struct planner {
    sg_status (*open)(struct context *context);
    /* Where its arrays end if they start at `offset`. Depends on C alone. */
    size_t (*plan_end)(const struct problem *problem, size_t offset);
    /* Where the dense path's copies of A and B end if they start at `offset`, after the plan. */
    size_t (*copies_end)(const struct context *context, const struct problem *problem,
                         size_t offset);
    /* Whether every batch has the indices of the first, so that one plan serves all. */
    sg_status (*find_copies)(const struct context *context, const struct problem *problem,
                             void *scratch_word, bool *are_copies);
    /*
     * Replaces the list in `plan` if something else would be faster. `vector_rows`: whether calls
     * with aligned pointers will have them.
     */
    sg_status (*improve)(const struct context *context, const struct problem *problem,
                         size_t offset, bool vector_rows, struct plan *plan);
    /* Each does nothing and returns false if the plan does not suit this call. The first makes
     * its own copies of any operands, and the second needs vector rows. */
    bool (*try_split)(const struct context *context, const struct problem *problem,
                      const struct plan *plan, size_t offset, sg_status *status);
    bool (*try_tiles)(const struct context *context, const struct problem *problem,
                      const struct plan *plan, sg_status *status);
};

#ifdef SG_CUDA_PLANNER
extern const struct planner cuda_planner;
static const struct planner *const planner = &cuda_planner;
#else
static const struct planner *const planner = NULL;
#endif

#endif
