/* The CUDA planner: surveys the pattern, asks the cost model, and builds what it chose. */
#include "gpu/planner.h"

#include <stdlib.h>

#include "cuda/cost.h"

enum {
    /* Below this no path gains on the list; above, the numbers of tiles would overflow. */
    LEAST_SURVEYED_ENTRIES = 1 << 15,
    MOST_SURVEYED_ENTRIES = 1 << 27,
    /* Room for the tiles of any pattern on which they could pay. */
    TILE_BYTES_PER_ENTRY = 6,
    /* CUB needs about a third of this. */
    SORT_BYTES_PER_ENTRY = 1,
    SORT_FIXED_BYTES = 1 << 17,
    /* Splitting the operands costs about as much as gathering this many entries for each row. */
    LEAST_DENSE_USES = 6,
    MOST_DENSE_BATCHES = 65535,
};

/* In elements: the copy engine takes strides below 2^40 bytes. */
#define MOST_DENSE_STRIDE (INT64_C(1) << 39)

struct layout {
    size_t tiles, arrays[4], sort, survey, end;
};

static struct layout lay_out(const struct problem *problem, size_t offset)
{
    const int64_t entries = problem->pattern.entries;
    struct layout layout = {.end = offset};

    if (entries < LEAST_SURVEYED_ENTRIES || entries > MOST_SURVEYED_ENTRIES)
        return layout;
    layout.tiles = workspace_reserve(&layout.end, entries * TILE_BYTES_PER_ENTRY);
    for (int i = 0; i < 4; i++)
        layout.arrays[i] = workspace_reserve(&layout.end, entries * (int64_t)sizeof(uint32_t));
    layout.sort = workspace_reserve(&layout.end, entries * SORT_BYTES_PER_ENTRY + SORT_FIXED_BYTES);
    layout.survey = workspace_reserve(&layout.end, sizeof(struct survey));
    return layout;
}

static size_t plan_end(const struct problem *problem, size_t offset)
{
    return lay_out(problem, offset).end;
}

struct split_layout {
    int64_t steps;
    size_t values[2], scales[2], end;
};

static bool has_dense_path(const struct context *context, const struct problem *problem)
{
    return context->encode_tensor_map && compute_type_of(problem->input_type) == sg_datatype_f32 &&
           problem->k > 0 && problem->k <= INT32_MAX / 4 &&
           problem->batches <= MOST_DENSE_BATCHES &&
           max_of(problem->a.batch_stride, problem->b.batch_stride) < MOST_DENSE_STRIDE;
}

/* Ends at `offset` if the problem's operands are not to be split. */
static struct split_layout lay_out_split(const struct context *context,
                                         const struct problem *problem, size_t offset)
{
    const struct operand *const operands[] = {&problem->a, &problem->b};
    const struct split_layout none = {.end = offset};
    struct split_layout layout = {
        .steps = divide_up(problem->k * (int64_t)sizeof(float), SLAB_ROW_BYTES), .end = offset};
    int64_t all_rows = 0;

    if (problem->input_type != sg_datatype_f32 || !has_dense_path(context, problem) ||
        plan_end(problem, 0) == 0)
        return none;
    for (int i = 0; i < 2; i++) {
        const int64_t rows = operands[i]->rows * operand_copies(operands[i], problem->batches);

        all_rows += rows;
        if (all_rows >
            min_of(problem->pattern.entries * problem->batches / LEAST_DENSE_USES, INT32_MAX / 2))
            return none;
        layout.values[i] = workspace_reserve(&layout.end, rows * layout.steps * SLAB_ROW_BYTES);
        layout.scales[i] = workspace_reserve(&layout.end, rows * (int64_t)sizeof(float));
    }
    return layout.end <= workspace_limit(problem) ? layout : none;
}

static size_t copies_end(const struct context *context, const struct problem *problem,
                         size_t offset)
{
    return lay_out_split(context, problem, offset).end;
}

/* Only sm_90 is known to multiply doubles faster on tensor cores than without. */
static bool has_strip_path(const struct context *context, sg_datatype type, int row_bits)
{
    if (type != sg_datatype_f64 && row_bits != STRIP_ROW_BITS)
        return false;
    return type == sg_datatype_f64 || type == sg_datatype_cf64 ? context->code_version == 90
                                                               : context->code_version >= 80;
}

/* An upper bound; 0 if so many would not fit their space, or their cells a key. */
static int32_t most_tiles(const struct planning *planning, struct tile_shape shape)
{
    const int64_t loads = reuse_loads(&planning->survey.of_columns, shape.row_bits);
    const int64_t panels = min_of(divide_up(planning->rows, 1 << shape.row_bits), loads);
    const int64_t tiles = shape.lists_columns
                              ? (loads + panels * (STRIP_COLUMNS - 1)) / STRIP_COLUMNS
                              : planning->survey.dense_tiles;
    const bool fits = tiles * tile_bytes(shape) <= (int64_t)planning->tile_space.bytes &&
                      tiles << (shape.row_bits + shape.column_bits) <= INT32_MAX;

    return fits ? (int32_t)tiles : 0;
}

static struct planning start_planning(const struct context *context, const struct problem *problem,
                                      const struct layout *layout, const struct plan *plan)
{
    char *const start = plan->workspace.start;

    return (struct planning){
        .context = context,
        .pattern = problem->pattern,
        .list = plan->list,
        .rows = (int32_t)problem->a.rows,
        .columns = (int32_t)problem->b.rows,
        .sorted = {(uint32_t *)(start + layout->arrays[0]), (uint32_t *)(start + layout->arrays[1]),
                   (uint32_t *)(start + layout->arrays[2]),
                   (uint32_t *)(start + layout->arrays[3])},
        .tile_space = {start + layout->tiles, layout->arrays[0] - layout->tiles},
        .sort_space = {start + layout->sort, layout->survey - layout->sort},
        .on_device = (struct survey *)(start + layout->survey),
    };
}

static struct options options_for(const struct planning *planning, const struct problem *problem,
                                  size_t plan_bytes, bool vector_rows)
{
    const struct context *const context = planning->context;
    const sg_datatype type = problem->input_type;
    const bool dense_reads = type == sg_datatype_f32
                                 ? copies_end(context, problem, plan_bytes) > plan_bytes
                                 : vector_rows && has_dense_path(context, problem);

    return (struct options){
        .orders = vector_rows,
        .strips = vector_rows && has_strip_path(context, type, STRIP_ROW_BITS) &&
                  most_tiles(planning, strip_shape),
        .tall_strips = vector_rows && has_strip_path(context, type, TALL_STRIP_ROW_BITS) &&
                       most_tiles(planning, tall_strip_shape),
        .dense = dense_reads && most_tiles(planning, dense_shape),
        .preferred = path_named(getenv("SG_SDDMM_PREFER")),
    };
}

/* Returns the better of `choice` and clusters, with `planning` ready to build it. */
static struct choice try_clusters(struct planning *planning, const struct problem *problem,
                                  struct choice choice, bool preferred)
{
    if (!(preferred || clusters_may_pay(planning->context, problem, &planning->survey, choice)) ||
        !cluster_rows(planning))
        return choice;
    survey_pattern(planning);

    const struct choice clusters = rate_clusters(planning->context, problem, &planning->survey);

    if (preferred || clusters.clocks < choice.clocks)
        return clusters;
    planning->ranks = NULL;
    if (!(choice.path & (PATH_LIST | PATH_BANDS)))
        survey_pattern(planning);
    else if (choice.path == PATH_LIST && planning->list.positions && !planning->status)
        planning->status = launch_list(planning->context, &planning->pattern, &planning->list);
    return choice;
}

static void build(struct planning *planning, struct choice choice, struct plan *plan)
{
    plan->path = choice.path;
    if (choice.path == PATH_SWEEP)
        plan->list = build_sweep(planning, choice.lines);
    else if (choice.path & (PATH_BANDS | PATH_CLUSTERS))
        plan->list = build_bands(planning, choice.lines);
    else if (choice.path != PATH_LIST)
        plan->tiles = build_tiles(planning, choice.shape, most_tiles(planning, choice.shape));
    plan->list.in_long_runs = choice.in_long_runs;
}

static sg_status improve(const struct context *context, const struct problem *problem,
                         size_t offset, bool vector_rows, struct plan *plan)
{
    const struct layout layout = lay_out(problem, offset);

    if (layout.end == offset || problem->k == 0 || stream_is_capturing(context))
        return sg_status_success;

    struct planning planning = start_planning(context, problem, &layout, plan);

    survey_pattern(&planning);
    if (planning.status || planning.survey.entries == 0)
        return planning.status;

    const struct options options = options_for(&planning, problem, layout.end, vector_rows);
    struct choice choice = choose_path(context, problem, &planning.survey, options);

    if (options.orders && choice.path != options.preferred)
        choice = try_clusters(&planning, problem, choice, options.preferred == PATH_CLUSTERS);
    if (!planning.status)
        build(&planning, choice, plan);
    return planning.status;
}

static bool try_split(const struct context *context, const struct problem *problem,
                      const struct plan *plan, size_t offset, sg_status *status)
{
    if (plan->path != PATH_DENSE)
        return false;

    const struct split_layout layout = lay_out_split(context, problem, offset);
    struct split_operands split = {.steps = (int32_t)layout.steps};

    if (layout.end == offset || layout.end > plan->workspace.bytes)
        return false;
    for (int i = 0; i < 2; i++) {
        const struct operand *const operand = i == 0 ? &problem->a : &problem->b;

        *(i == 0 ? &split.a : &split.b) = (struct split_operand){
            plan->workspace.start + layout.values[i],
            (float *)(plan->workspace.start + layout.scales[i]), (int32_t)operand->rows,
            (int32_t)operand_copies(operand, problem->batches)};
    }
    *status = launch_split(context, problem, &split);
    if (!*status)
        *status = launch_dense(context, problem, &split, &plan->tiles);
    return true;
}

static bool try_tiles(const struct context *context, const struct problem *problem,
                      const struct plan *plan, sg_status *status)
{
    const sg_datatype type = problem->input_type;

    if (plan->path == PATH_DENSE && type != sg_datatype_f32 && has_dense_path(context, problem))
        *status = launch_dense(context, problem, NULL, &plan->tiles);
    else if (plan->path == PATH_STRIPS && has_strip_path(context, type, plan->tiles.row_bits))
        *status = launch_strips(context, problem, &plan->tiles);
    else
        return false;
    return true;
}

const struct planner cuda_planner = {dense_open, plan_end,  copies_end, find_copies,
                                     improve,    try_split, try_tiles};
