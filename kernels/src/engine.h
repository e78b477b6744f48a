/* What a target does with a valid problem that has entries. */
#ifndef SG_ENGINE_H
#define SG_ENGINE_H

#include "plan.h"

struct context {
    void *stream;
    /* Of a GPU: */
    int processors, cache_bytes;
    int code_version;        /* the architecture that the loaded code was written for, such as 80 */
    void *encode_tensor_map; /* the driver's function if that code is for sm_90a, or else NULL */
};

struct engine {
    sg_status (*open)(struct context *context);
    /* Depends on sizes, strides and types; never on pointers or on what they point at. */
    size_t (*workspace_bytes)(const struct context *context, const struct problem *problem);
    /* `plan` comes with its workspace and is otherwise empty. */
    sg_status (*plan)(const struct context *context, const struct problem *problem,
                      struct plan *plan);
    /* Adds each `enum path` that it takes to `*paths`. */
    sg_status (*compute)(const struct context *context, const struct problem *problem,
                         const struct plan *plan, unsigned *paths);
};

extern const struct engine host_engine, gpu_engine;

#endif
