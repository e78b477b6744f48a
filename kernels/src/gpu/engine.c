/*
 * SDDMM on a GPU: which kernels run. The workspace holds the list of entries, then the planner's
 * arrays, then copies of A and B. The first two depend on C alone, so no copy overwrites a plan.
 */
#include "gpu/launchers.h"
#include "gpu/planner.h"

/* Fewer entries take one launch's time whatever is done; more would overflow a list's numbers. */
enum { LEAST_LISTED_ENTRIES = 2048, MOST_LISTED_ENTRIES = 1 << 30 };

static const struct packing_policy packing_policy = {
    .least_products = 1 << 19,
    .row_alignment = VECTOR_BYTES,
    .least_uses_strided = 0.5,
    .least_uses_misaligned = 12,
};

struct layout {
    size_t rows, columns, positions, list_end, plan_end;
};

static size_t later_of(size_t x, size_t y)
{
    return x > y ? x : y;
}

static bool has_own_indices(const struct pattern *pattern)
{
    return pattern->rows.batch_stride || pattern->columns.batch_stride;
}

static struct layout lay_out(const struct problem *problem)
{
    const struct pattern *const pattern = &problem->pattern;
    const int64_t array_bytes = pattern->entries * (int64_t)sizeof(int32_t);
    struct layout layout = {0};

    if (pattern->entries < LEAST_LISTED_ENTRIES || pattern->entries > MOST_LISTED_ENTRIES ||
        (has_own_indices(pattern) && !planner) ||
        max_of(problem->a.rows, problem->b.rows) > INT32_MAX)
        return layout;
    layout.rows = workspace_reserve(&layout.list_end, array_bytes);
    layout.columns = workspace_reserve(&layout.list_end, array_bytes);
    /* The planner's first array lies over the positions, which it restores if it keeps the list. */
    layout.positions = layout.plan_end = layout.list_end;
    if (is_renumbered(pattern))
        workspace_reserve(&layout.plan_end, array_bytes);
    if (planner)
        layout.plan_end = later_of(layout.plan_end, planner->plan_end(problem, layout.list_end));
    return layout;
}

static sg_status gpu_open(struct context *context)
{
    const sg_status status = device_open(context);

    return status || !planner ? status : planner->open(context);
}

static size_t gpu_workspace_bytes(const struct context *context, const struct problem *problem)
{
    const size_t plan_end = lay_out(problem).plan_end;
    const size_t end = packing_end(&packing_policy, problem, plan_end);

    if (!planner || plan_end == 0)
        return end;
    return later_of(end, planner->copies_end(context, problem, plan_end));
}

static bool has_vector_strides(const struct problem *problem, const struct operand *operand)
{
    return rows_are_aligned(problem, operand, VECTOR_BYTES) && operand->rows <= INT32_MAX &&
           max_of(operand->row_stride, problem->k) * datatype_bytes(problem->input_type) <=
               INT32_MAX;
}

static bool has_vector_rows(const struct problem *problem)
{
    return has_vector_strides(problem, &problem->a) && has_vector_strides(problem, &problem->b) &&
           ((uintptr_t)problem->a.values | (uintptr_t)problem->b.values) % VECTOR_BYTES == 0;
}

static sg_status gpu_plan(const struct context *context, const struct problem *problem,
                          struct plan *plan)
{
    const struct layout layout = lay_out(problem);
    const int64_t share = share_of_batch(context, problem->pattern.entries, problem->batches);
    char *const start = plan->workspace.start;

    if (layout.list_end == 0)
        return sg_status_success;
    if (has_own_indices(&problem->pattern)) {
        bool are_copies = false;
        const sg_status status = planner->find_copies(context, problem, start, &are_copies);

        if (status || !are_copies)
            return status;
    }
    plan->path = PATH_LIST;
    plan->list = (struct entry_list){
        .rows = (int32_t *)(start + layout.rows),
        .columns = (int32_t *)(start + layout.columns),
        .positions =
            is_renumbered(&problem->pattern) ? (int32_t *)(start + layout.positions) : NULL,
        .count = (int32_t)problem->pattern.entries,
        .in_long_runs = share >= LEAST_RUN_ENTRIES && share <= MOST_RUN_ENTRIES,
    };

    const sg_status status = launch_list(context, &problem->pattern, &plan->list);
    struct problem packed = *problem;
    struct packing packing;

    if (status || !planner)
        return status;
    packing_apply(&packing_policy, &plan->workspace, layout.plan_end, &packed, &packing);
    return planner->improve(
        context, problem, layout.list_end,
        has_vector_strides(&packed, &packed.a) && has_vector_strides(&packed, &packed.b), plan);
}

/* Runs one kernel on operands that are final, and names it in `*path`. */
static sg_status multiply(const struct context *context, const struct problem *problem,
                          const struct plan *plan, enum path *path)
{
    const bool vector_rows = has_vector_rows(problem);
    const bool short_rows = problem->k * datatype_bytes(problem->input_type) < VECTOR_BYTES;
    sg_status status = sg_status_success;

    *path = plan->path;
    if (planner && vector_rows && planner->try_tiles(context, problem, plan, &status))
        return status;
    if ((plan->path & PATHS_WITH_A_LIST) && (vector_rows || short_rows)) {
        struct problem listed = *problem;

        if (plan->path == PATH_SWEEP) {
            listed.a = problem->b;
            listed.b = problem->a;
        }
        return launch_gather_list(context, &listed, &plan->list);
    }
    *path = vector_rows ? PATH_GATHER : PATH_GATHER_STRIDED;
    return (vector_rows ? launch_gather : launch_gather_strided)(context, problem);
}

static sg_status gpu_compute(const struct context *context, const struct problem *given,
                             const struct plan *plan, unsigned *paths)
{
    const size_t plan_end = lay_out(given).plan_end;
    struct problem problem = *given;
    struct packing packing;
    sg_status status = sg_status_success;
    enum path path = PATH_NONE;

    if (problem_only_scales(given))
        problem.k = 0;
    if (planner && planner->try_split(context, &problem, plan, plan_end, &status)) {
        *paths |= PATH_DENSE;
        return status;
    }
    if (packing_apply(&packing_policy, &plan->workspace, plan_end, &problem, &packing)) {
        status = launch_pack(context, &problem, &packing);
        *paths |= PATH_PACK;
    }
    if (!status)
        status = multiply(context, &problem, plan, &path);
    *paths |= path;
    return status;
}

const struct engine gpu_engine = {gpu_open, gpu_workspace_bytes, gpu_plan, gpu_compute};
