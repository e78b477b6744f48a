/* The numbers, on the target of the memory_*.c that the program is linked with. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/kernels/example.h"
#include "tests/kernels/memory.h"
#include "tests/support/test.h"

static const sg_datatype type_pairs[][2] = {
    {sg_datatype_f32, sg_datatype_f32},   {sg_datatype_f16, sg_datatype_f32},
    {sg_datatype_bf16, sg_datatype_bf16}, {sg_datatype_f16, sg_datatype_f16},
    {sg_datatype_bf16, sg_datatype_f32},  {sg_datatype_f64, sg_datatype_f64},
    {sg_datatype_cf32, sg_datatype_cf32}, {sg_datatype_cf64, sg_datatype_cf64},
};

/* How many pairs to take for one of each operand type with f32 sums, all real ones, and all. */
enum {
    SINGLE_TYPE_PAIRS = 3,
    REAL_TYPE_PAIRS = 6,
    TYPE_PAIRS = sizeof type_pairs / sizeof *type_pairs
};

static bool one_in(struct random *random, int64_t count)
{
    return random_below(random, count) == 0;
}

static struct dense_description draw_dense(struct random *random)
{
    struct dense_description dense = {0};

    dense.transposed = one_in(random, 2);
    dense.conjugated = one_in(random, 4);
    dense.by_column = one_in(random, 2);
    dense.shared = one_in(random, 3);
    dense.padding = one_in(random, 2) ? 0 : one_in(random, 2) ? 8 : 1;
    return dense;
}

/* Draws all that has no bearing on the path that a call takes. */
static struct example draw_incidentals(uint64_t seed, struct random *random)
{
    struct example example = {.seed = seed, .block_dim = 1};

    example.b.by_column = true;
    example.base_one = one_in(random, 2);
    example.wide_indices = one_in(random, 3);
    example.wide_offsets = one_in(random, 3);
    example.blocks_by_column = one_in(random, 2);
    example.zero_beta = one_in(random, 2);
    example.device_scalars = one_in(random, 3);
    example.in_graph = one_in(random, 4);
    return example;
}

static struct example draw_example(uint64_t seed, int64_t most_rows)
{
    static const int64_t lengths[] = {0, 1, 2, 3, 4, 8, 12, 16, 17, 32, 50, 64, 72, 128, 136, 264};
    struct random random = {.key = seed};
    struct example example = draw_incidentals(seed, &random);

    example.input = type_pairs[seed % TYPE_PAIRS][0];
    example.output = type_pairs[seed % TYPE_PAIRS][1];
    example.storage = (enum storage)random_below(&random, STORAGE_COUNT);
    example.block_dim = example.storage == BSR ? 1 + random_below(&random, 8) : 1;
    example.rows = random_below(&random, most_rows / example.block_dim + 1);
    example.cols = random_below(&random, most_rows / example.block_dim + 1);
    example.k = lengths[random_below(&random, sizeof lengths / sizeof *lengths)];
    example.density = one_in(&random, 8) ? 1 : pow(random_unit(&random), 3);
    example.extra_batches = one_in(&random, 4) ? 2 : 0;
    example.own_indices = one_in(&random, 3);
    example.copies = one_in(&random, 2);
    example.untidy = one_in(&random, 4);
    example.shifted = one_in(&random, 5);
    example.data = (enum data)random_below(&random, DATA_COUNT);
    example.zero_alpha = one_in(&random, 12);
    example.unplanned = one_in(&random, 4);
    if (one_in(&random, 2)) {
        example.a = draw_dense(&random);
        example.b = draw_dense(&random);
    }
    return example;
}

static void check_drawn(sg_handle handle, uint64_t first_seed, uint64_t count, int64_t most_rows)
{
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        const struct example example = draw_example(seed, most_rows);

        example_check(handle, &example);
    }
}

static void small_examples_of_every_kind(void **state)
{
    check_drawn(*state, 0, 1500, 40);
}

static void larger_examples_of_every_kind(void **state)
{
    check_drawn(*state, 10000, 120, 400);
}

static void more_batches_than_a_grid_has(void **state)
{
    const struct example example = {.rows = 2,
                                    .cols = 3,
                                    .k = 2,
                                    .density = 1,
                                    .extra_batches = 70000,
                                    .own_indices = true,
                                    .input = sg_datatype_f32,
                                    .output = sg_datatype_f32};

    example_check(*state, &example);
}

static void long_runs_of_empty_rows_and_very_long_rows(void **state)
{
    struct example example = {.rows = 200000,
                              .cols = 2,
                              .k = 1,
                              .density = 0.01,
                              .input = sg_datatype_f32,
                              .output = sg_datatype_f32};

    for (int i = 0; i < 4; i++) {
        example.unplanned = i % 2;
        example.storage = i / 2 ? CSC : CSR;
        example_check(*state, &example);
    }
}

/* A problem that takes known paths, for `types` of type_pairs from `first_type` on. */
struct route {
    const char *paths;
    sg_target target;
    int types;
    int64_t rows, k, band;
    double density;
    int first_type;
    bool strided, unplanned, shuffled;
    enum { SINGLE, COPIED_INDICES, OTHER_INDICES } batches;
    enum storage storage;
    const char *preferred; /* for the planner, which may lack it on other GPUs than Hopper */
};

static const struct route routes[] = {
    {"host", sg_target_host, TYPE_PAIRS, 100, 40, .density = 0.2},
    {"pack+host", sg_target_host, TYPE_PAIRS, 300, 40, .density = 0.4, .strided = true},
    {"gather", sg_target_gpu, TYPE_PAIRS, 200, 40, .density = 0.1, .unplanned = true},
    {"gather", sg_target_gpu, 1, 200, 40, .density = 0.1, .batches = OTHER_INDICES},
    {"list", sg_target_gpu, TYPE_PAIRS, 200, 40, .density = 0.1},
    {"list", sg_target_gpu, 1, 200, 40, .density = 0.1, .batches = COPIED_INDICES,
     .preferred = "list"},
    {"gather-strided", sg_target_gpu, TYPE_PAIRS, 50, 40, .density = 0.1, .strided = true},
    {"pack+gather", sg_target_gpu, TYPE_PAIRS, 300, 99, .density = 0.1, .strided = true,
     .unplanned = true},
    {"sweep", sg_target_gpu, 2, 1400, 136, .density = 0.02, .preferred = "sweep"},
    {"bands", sg_target_gpu, 2, 1400, 136, .density = 0.02, .preferred = "bands"},
    {"bands", sg_target_gpu, 1, 1400, 136, .density = 0.02, .storage = ELL, .preferred = "bands"},
    {"clusters", sg_target_gpu, 2, 4000, 32, 5, 1, .shuffled = true, .preferred = "clusters"},
    {"clusters", sg_target_gpu, 1, 4000, 32, 6, 0.8, .shuffled = true, .storage = ELL,
     .preferred = "clusters"},
    {"strips", sg_target_gpu, TYPE_PAIRS, 600, 136, 40, 0.9, .preferred = "strips"},
    {"strips", sg_target_gpu, TYPE_PAIRS, 3000, 40, 7, 1, .preferred = "strips"},
    {"strips", sg_target_gpu, 1, 600, 72, 40, 0.9, .storage = ELL, .preferred = "strips"},
    {"pack+strips", sg_target_gpu, 1, 600, 133, 40, 0.9, .strided = true, .preferred = "strips"},
    /* Enough of them for the tall ones to pay. */
    {"strips", sg_target_gpu, 1, 2500, 68, .density = 0.2, .first_type = REAL_TYPE_PAIRS - 1,
     .preferred = "strips"},
    /* More tiles than a GPU has multiprocessors. */
    {"dense", sg_target_gpu, SINGLE_TYPE_PAIRS, 2900, 200, .density = 0.01, .preferred = "dense"},
    {"dense", sg_target_gpu, SINGLE_TYPE_PAIRS, 2900, 24, .density = 0.01, .preferred = "dense"},
    {"dense", sg_target_gpu, 1, 300, 131, .density = 0.5, .strided = true, .preferred = "dense"},
    {"pack+dense", sg_target_gpu, 2, 300, 131, .density = 0.5, .first_type = 1, .strided = true,
     .preferred = "dense"},
    {"dense", sg_target_gpu, SINGLE_TYPE_PAIRS, 300, 96, .density = 0.5, .batches = COPIED_INDICES,
     .preferred = "dense"},
    {"dense", sg_target_gpu, 2, 300, 264, .density = 0.5, .storage = ELL, .preferred = "dense"},
};

/* Draws what leaves the operand's strides as they are. */
static struct dense_description draw_operand(struct random *random, bool of_a, bool strided)
{
    struct dense_description dense = {0};

    dense.conjugated = one_in(random, 2);
    dense.shared = one_in(random, 3);
    dense.by_column = (of_a == strided) != dense.conjugated;
    return dense;
}

static void check_route(sg_handle handle, const struct route *route, uint64_t seed)
{
    struct random random = {.key = seed};

    assert_int_equal(setenv("SG_SDDMM_PREFER", route->preferred ? route->preferred : "", 1), 0);
    for (int i = 0; i < route->types * DATA_COUNT; i++) {
        struct example example = draw_incidentals(seed + i, &random);

        example.input = type_pairs[route->first_type + i / DATA_COUNT][0];
        example.output = type_pairs[route->first_type + i / DATA_COUNT][1];
        example.data = (enum data)(i % DATA_COUNT);
        example.rows = route->rows + i;
        example.cols = route->rows + 5;
        example.k = route->k;
        example.band = route->band;
        example.density = route->density;
        example.a = draw_operand(&random, true, route->strided);
        example.b = draw_operand(&random, false, route->strided);
        example.unplanned = route->unplanned;
        example.shuffled = route->shuffled;
        example.storage = route->storage;
        example.extra_batches = example.own_indices = route->batches != SINGLE;
        example.copies = route->batches == COPIED_INDICES;
        example.paths = route->preferred && !target_is_hopper() ? NULL : route->paths;
        example_check(handle, &example);
    }
}

/* Launches change shape with the entries that fall to each multiprocessor. */
static void many_entries_with_short_and_long_rows(void **state)
{
    for (int i = 0; i < 8; i++) {
        const struct example example = {.seed = 30000 + (uint64_t)i,
                                        .rows = 100000,
                                        .cols = 100000,
                                        .band = i % 2 ? 3 : 8,
                                        .shuffled = true,
                                        .density = 1,
                                        .k = i / 2 % 2 ? 8 : 72,
                                        .unplanned = i / 4,
                                        .b.by_column = true,
                                        .input = sg_datatype_f32,
                                        .output = sg_datatype_f32};

        example_check(*state, &example);
    }
}

/* Whatever the planner tries and then rejects must leave the plan that it keeps whole. */
static void scattered_patterns_as_the_planner_sees_fit(void **state)
{
    for (int i = 0; i < 12; i++) {
        const bool blocks = i % 2;
        const int64_t rows = (blocks ? 2048 : 4096) << i / 6;
        const struct example example = {.seed = 20000 + (uint64_t)i,
                                        .storage = blocks ? BSR : ELL,
                                        .block_dim = blocks ? 2 : 1,
                                        .blocks_by_column = true,
                                        .rows = rows,
                                        .cols = rows,
                                        .k = 32 << i / 2 % 3,
                                        .density = (blocks ? 6.0 : 12.0) / (double)rows,
                                        .b.by_column = true,
                                        .input = sg_datatype_f32,
                                        .output = sg_datatype_f32};

        example_check(*state, &example);
    }
}

static void every_path_with_every_kind_of_data(void **state)
{
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
        if (routes[i].target == test_target)
            check_route(*state, &routes[i], 100000 * (i + 1));
    }
}

/* An argument is a glob that chooses among the tests. */
int main(int argc, char **argv)
{
    sg_handle handle = NULL;
    const sg_status status = sg_create_handle(&handle, test_target);

    if (status) {
        printf("%s\n", sg_last_error());
        return status == sg_status_not_initialized && test_target == sg_target_gpu ? EXIT_SKIPPED
                                                                                   : 1;
    }

    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(small_examples_of_every_kind, handle),
        cmocka_unit_test_prestate(larger_examples_of_every_kind, handle),
        cmocka_unit_test_prestate(more_batches_than_a_grid_has, handle),
        cmocka_unit_test_prestate(long_runs_of_empty_rows_and_very_long_rows, handle),
        cmocka_unit_test_prestate(many_entries_with_short_and_long_rows, handle),
        cmocka_unit_test_prestate(scattered_patterns_as_the_planner_sees_fit, handle),
        cmocka_unit_test_prestate(every_path_with_every_kind_of_data, handle),
    };

    cmocka_set_test_filter(argc > 1 ? argv[1] : NULL);

    const int failures = cmocka_run_group_tests(tests, NULL, NULL);

    sg_destroy_handle(handle);
    return failures;
}
