/* The portable kernels give right values in emulated waves of both widths. */
#include <stdlib.h>

#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define RUN "SG_SDDMM_TRACE=1 sg run --backend \"$BUILD/tests/waves.so\" --suite numerics "

static void every_shape_and_path_is_right(void **state)
{
    setenv("SG_TEST_WAVE", *state, 1);
    assert_runs("rm -rf few many tall; " RUN
                "pruned:40:30:20 --type f32,cf64,f16 --k 3,8,16,24,60,200 --layout rc,cr --out few",
                EXIT_CLEAN, " 0 fail");
    assert_runs(RUN "rmat:8:16 --k 260 --layout rc,cr --out many", EXIT_CLEAN, " 0 fail");
    /* So many rows that blocks search for theirs in several steps. */
    assert_runs(
        RUN "pruned:70000:8:0.5 --k 4 --with plan=none,plan=fresh,format=bsr/block=2 --out tall",
        EXIT_CLEAN, " 0 fail");
    assert_prints("grep -oh 'paths=[^ ]*' */libraries.log | tr =+ '\\n\\n' | grep -vx -e none -e "
                  "paths | sort -u | xargs",
                  "gather gather-strided list pack\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_shape_and_path_is_right, "32"),
        cmocka_unit_test_prestate(every_shape_and_path_is_right, "64"),
    };
    return scratch_run_tests(tests, sizeof tests / sizeof *tests);
}
