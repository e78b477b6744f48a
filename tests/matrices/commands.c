/* `info` and `fetch` through the program. */
#include <stdlib.h>
#include <sys/stat.h>

#include "core/memory.h"
#include "tests/matrices/loading.h"
#include "tests/matrices/server.h"
#include "tests/support/program.h"

static void info_describes_a_matrix(void **state)
{
    (void)state;
    scratch_write("a.mtx", REAL_BANNER "4 5 4\n1 1 1e20\n1 2 0.5\n1 5 -1e20\n3 3 2\n");
    assert_runs("sg info a.mtx --csv", EXIT_CLEAN,
                "matrix,rows,cols,nnz,sum_real,sum_imag,field,density,row_min,row_mean,row_max,"
                "empty_rows,pattern_hash\na,4,5,4,2.5,0,real,0.2,0,1,3,2,");
    assert_runs("cat a.mtx | sg info -", EXIT_CLEAN, "stdin\n  size          4 x 5, real\n");
    assert_runs("cp a.mtx '=1,2.mtx' && sg info --csv '=1,2.mtx'", EXIT_CLEAN, "\n\"'=1,2\",4,5,");
    assert_runs("sg info a.mtx >/dev/full", EXIT_INCOMPLETE, "could not be written");
}

static void info_goes_on_past_a_bad_file(void **state)
{
    (void)state;
    assert_int_equal(mkdir("folder", 0700), 0);
    scratch_write("folder/a.mtx", REAL_BANNER "1 1 1\n2 1 1\n");
    scratch_write("folder/b.mtx", SAMPLE_FILE);
    assert_runs("sg info --csv folder", EXIT_BAD_INPUT,
                "folder/a.mtx: line 3: row index 2 is out of range: it must be 1 to 1\nb,2,3,3,");
    assert_runs("sg info --csv missing folder/b.mtx", EXIT_BAD_INPUT, "\nb,2,3,3,");
}

static void info_writes_one_matrix(void **state)
{
    (void)state;
    assert_runs("sg info window:2:0:0 --write out.mtx && cat out.mtx", EXIT_CLEAN,
                "\n%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 1\n2 2\n");
    assert_runs("sg info stencil5:1 stencil5:2 --write out.mtx", EXIT_BAD_INPUT,
                "one matrix, not 2");
    assert_runs("gzip -k out.mtx && sg info out.mtx.gz --write out.mtx.gz", EXIT_BAD_INPUT,
                "plain text");
    assert_prints("gzip -t out.mtx.gz", "");
    assert_runs("sg info stencil5:1 --write out.zip", EXIT_BAD_INPUT, "plain text");
    assert_runs("sg info stencil5:1 --write -", EXIT_BAD_INPUT, "plain text");
    assert_runs("sg info stencil5:1 --write /dev/full", EXIT_INCOMPLETE, "/dev/full: No space");
}

static void fetch_makes_a_set_usable(void **state)
{
    (void)state;
    pack("whole", "ustar", "gzip", (const char *[]){"m/m.mtx", SAMPLE_FILE, NULL});
    scratch_write("my.list", "G/m\nstencil5:2\n");
    struct server server;
    server_start(&server,
                 (const struct reply[]){{"404 No", NULL, false}, {"200 OK", "whole", false}, {0}});
    assert_int_equal(setenv("SPARSEGAUGE_MIRROR", server.url, 1), 0);
    assert_int_equal(setenv("SPARSEGAUGE_CACHE", "cache", 1), 0);

    assert_runs("sg fetch G/m G/../m", EXIT_BAD_INPUT, "G/../m: neither GROUP/NAME");
    assert_runs("sg fetch G/absent my.list", EXIT_BAD_INPUT, "\ncache/G/m.tar.gz\n");
    assert_runs("sg info --csv my.list", EXIT_CLEAN, "\nm,2,3,3,");
    assert_runs("sg fetch G/n --mirror \"${SPARSEGAUGE_MIRROR}other\"", EXIT_CLEAN, "[1/1] G/n: ");
    server_stop(&server);
    assert_string_equal(server.requested,
                        "/MM/G/absent.tar.gz /MM/G/m.tar.gz /other/MM/G/n.tar.gz ");
}

static void help_lists_the_generators_and_sets(void **state)
{
    (void)state;
    assert_runs("sg info --help", EXIT_CLEAN, "\n  rmat:S:F        R-MAT");
    assert_runs("sg fetch --help", EXIT_CLEAN, "\n  generated       the 11 generated");
    assert_runs("sg info", EXIT_BAD_INPUT, "usage: sparsegauge info");
    assert_runs("sg fetch", EXIT_BAD_INPUT, "usage: sparsegauge fetch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_describes_a_matrix),
        cmocka_unit_test(info_goes_on_past_a_bad_file),
        cmocka_unit_test(info_writes_one_matrix),
        cmocka_unit_test(fetch_makes_a_set_usable),
        cmocka_unit_test(help_lists_the_generators_and_sets),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
