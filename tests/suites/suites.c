/* Case names, conditions, covering sets and the bytes of a case. */
#include <omp.h>
#include <stdlib.h>

#include "core/memory.h"
#include "core/random.h"
#include "suites/axes.h"
#include "suites/problem.h"
#include "suites/selection.h"
#include "tests/support/test.h"

static struct sddmm_case case_named(const char *name)
{
    struct sddmm_case c;
    struct error error;
    assert_true(case_read(name, NULL, &c, &error));
    return c;
}

static void every_listed_name_reads_back_as_itself(void **state)
{
    (void)state;
    struct case_list list = selection_cases(&(struct selection){.seed = 5}, NULL, NULL);
    assert_in_range(list.count, 1000, 5000);
    for (size_t i = 0; i < list.count; i++) {
        const struct sddmm_case c = case_named(list.items[i].name);
        char name[CASE_NAME_BYTES];
        case_name_write(&sddmm_schema, &c, name);
        assert_string_equal(name, list.items[i].name);
    }
    case_list_free(&list);
}

static void bad_names_are_refused_with_their_cause(void **state)
{
    (void)state;
    static const char *const names[][2] = {
        {"spmm/k=1", "start with sddmm/"}, {"sddmm/k", "key=value"},
        {"sddmm/k=1/k=2", "twice"},        {"sddmm/k=1.5", "whole number"},
        {"sddmm/alpha=nan", "alpha"},      {"sddmm/layout=rr", "follows from"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct sddmm_case c;
        struct error error;
        assert_false(case_read(names[i][0], NULL, &c, &error));
        assert_contains(error.message, names[i][1]);
    }
}

static bool meets(const char *name, const char *text)
{
    const struct sddmm_case c = case_named(name);
    struct condition condition;
    axes_condition(text, &condition);
    return condition_holds(&condition, &c);
}

static void conditions_see_given_and_derived_fields(void **state)
{
    (void)state;
    assert_true(meets("sddmm/k=33/beta=0.5", "k=8|33..40 beta!=0 format=csr|bsr layout=rc"));
    assert_false(meets("sddmm/k=41", "k=8|33..40"));
    assert_false(meets("sddmm/type=f16", "type!=f64|f16"));
    assert_true(meets("sddmm/opa=t/orderb=r", "layout=cr"));
    assert_true(meets("sddmm/format=bsr/block=4/m=7/n=8/k=6/density=30",
                      "m=8 entries=2 fill=50 remainder=2"));
    assert_true(meets("sddmm/batch=2/gap=1/k=2", "strides=misaligned"));
    assert_true(meets("sddmm/batch=2/gap=1/k=3", "strides=aligned"));
    assert_true(meets("sddmm/batch=2/gap=4/k=8", "strides=aligned"));
}

struct tally {
    int cases;
    bool triples[3][3][3];
};

static double settle(void *context, void *draft)
{
    (void)context;
    case_settle(draft);
    return 1;
}

static void count(void *context, const void *draft)
{
    struct tally *tally = context;
    const struct sddmm_case *c = draft;
    tally->cases++;
    tally->triples[c->op_a][c->plan][c->index] = true;
}

static void a_three_way_set_holds_every_triple_in_few_cases(void **state)
{
    (void)state;
    struct space *space = axes_space("format=csr", NULL, false);
    struct sddmm_case draft = case_named("sddmm");
    struct tally tally = {0};
    covering_make(&(struct case_maker){space, &draft, {1, 0}, 1, &tally, settle, count}, 3);
    free(space);
    for (int i = 0; i < 27; i++)
        assert_true(tally.triples[i / 9][i / 3 % 3][i % 3]);
    /* The three largest axes alone need 9 * 8 * 8 cases. */
    assert_in_range(tally.cases, 576, 5000);
}

static void the_quick_tier_holds_every_pair_of_ordinary_levels(void **state)
{
    (void)state;
    /* Without the levels that need another, as patterns needs a batch. */
    struct space *space = axes_space(
        "m=1..520 n=1..520 k=1..520 density=0.01.. format!=bsr blockorder=r index!=i64_i32 "
        "patterns=copies gap=0 alpha=1 beta=0|1 betai=0",
        NULL, false);
    static bool seen[MAX_LEVELS][MAX_LEVELS];
    struct case_list list = selection_cases(&(struct selection){.seed = DEFAULT_SEED}, NULL, NULL);
    for (size_t i = 0; i < list.count; i++) {
        const struct sddmm_case c = case_named(list.items[i].name);
        int levels[MAX_AXES];
        space_locate(space, &c, levels);
        for (int a = 0; a < space->axis_count; a++)
            for (int b = 0; b < a && c.suite == SUITE_NUMERICS; b++)
                if (levels[a] >= 0 && levels[b] >= 0)
                    seen[levels[a]][levels[b]] = true;
    }
    for (int axis = 0; axis < space->axis_count; axis++)
        for (int a = space->first[axis]; a < space->first[axis + 1]; a++)
            for (int b = 0; b < space->first[axis]; b++)
                assert_true(seen[a][b]);
    case_list_free(&list);
    free(space);
}

static uint64_t hash_of_image(const char *name, int threads)
{
    const struct sddmm_case c = case_named(name);
    struct problem problem;
    omp_set_num_threads(threads);
    assert_null(problem_plan(&problem, &c, NULL));
    unsigned char *image = memory_new(problem.image_bytes, 1);
    problem_fill(&problem, (char *)image);
    uint64_t hash = 0;
    for (const struct region *array = problem.regions; array < problem.regions + ARRAY_COUNT;
         array++)
        for (size_t i = 0; i < array->bytes; i++)
            hash = random_mix(hash + image[array->start + i]);
    free(image);
    problem_free(&problem);
    return hash;
}

/* Stored names must mean the same bytes in every release and on every machine. */
static void a_name_always_gives_the_same_bytes(void **state)
{
    (void)state;
    static const char name[] =
        "sddmm/type=f16/pattern=skewed/arrangement=shuffled/data=wide/batch=3/"
        "patterns=own/pada=1/beta=1/m=700/n=600/k=70/density=40";
    assert_int_equal(hash_of_image(name, 1), hash_of_image(name, 3));
    assert_int_equal(hash_of_image(name, 2), 0x9b17c92a242908ab);
    assert_int_not_equal(hash_of_image("sddmm", 1), hash_of_image("sddmm/seed=2", 1));
}

static void every_kind_of_data_keeps_its_bytes_in_every_type_and_layout(void **state)
{
    (void)state;
    static const char *const kinds[] = {"uniform", "integers",  "probe",     "cancel", "wide",
                                        "extreme", "subnormal", "underflow", "special"};
    static const char *const shapes[] = {"m=5/n=7/k=601", "ordera=c/orderb=r/m=601/n=35/k=3"};
    uint64_t hash = 0;
    for (const struct type_mix *type = type_mixes; type->name; type++) {
        for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(shapes); i++) {
            char name[CASE_NAME_BYTES];
            text_put(name, sizeof name, "sddmm/type=%s/data=%s/%s/batch=2/padb=3/beta=1",
                     type->name, kinds[i / COUNT_OF(shapes)], shapes[i % COUNT_OF(shapes)]);
            hash = random_mix(hash + hash_of_image(name, 1));
        }
    }
    assert_int_equal(hash, 0xca315f96339436b4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_name_reads_back_as_itself),
        cmocka_unit_test(bad_names_are_refused_with_their_cause),
        cmocka_unit_test(conditions_see_given_and_derived_fields),
        cmocka_unit_test(a_three_way_set_holds_every_triple_in_few_cases),
        cmocka_unit_test(the_quick_tier_holds_every_pair_of_ordinary_levels),
        cmocka_unit_test(a_name_always_gives_the_same_bytes),
        cmocka_unit_test(every_kind_of_data_keeps_its_bytes_in_every_type_and_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
