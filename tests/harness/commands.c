/* run and list: their arguments, folders and exit codes. */
#include <stdlib.h>

#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define MATRIX "%%MatrixMarket matrix coordinate pattern general\n3 4 3\n1 1\n2 4\n3 2\n"
#define SMALL " --backend cpu --suite numerics --k 2 "

static void list_names_what_run_runs(void **state)
{
    (void)state;
    assert_prints(
        "set -- --suite numerics --type cf64 --filter '*=1*/m=2*' --seed 7; "
        "sg list \"$@\" | sort >listed; sg run \"$@\" --backend cpu --out same >/dev/null; "
        "tail -n +2 same/results.csv | cut -d, -f1 | sort | cmp - listed; "
        "grep -vc 'type=cf64.*seed=7' listed; test -s listed",
        "0\n");
}

static void a_matrix_gets_numerics_and_timing(void **state)
{
    (void)state;
    scratch_write("a.mtx", MATRIX);
    assert_runs("gzip a.mtx && sg run a.mtx.gz --backend cpu --k 5 --type f16,f64 --out timed",
                EXIT_CLEAN, "cpu on host: 12 pass, 0 fail");
    assert_prints(
        "cut -d, -f5-12 timed/timings.csv",
        "matrix,m,n,nnz,k,type,format,layout\na,3,4,3,5,f16,csr,rc\na,3,4,3,5,f64,csr,rc\n");
    assert_runs("cat timed/run.csv", EXIT_CLEAN, "format_version,1\ncomplete,true\n");
    assert_prints("sed -n 's/^seconds\\.\\(.*\\),[0-9]*\\.[0-9]$/\\1/p' timed/run.csv | xargs",
                  "starting inputs operands reference copies calls timing\n");
}

static void a_run_records_paths_and_break_even(void **state)
{
    (void)state;
    assert_runs("sg run pruned:300:300:40 --suite timing --k 40 --layout rc,cr --out paths "
                "--backend cpu,\"$FAULTY\"",
                EXIT_CLEAN, "cases by path: host 1, pack+host 1\n");
    assert_prints("awk -F, '$3 == \"cpu\" { print $NF }' paths/results.csv", "host\npack+host\n");
    /* Whichever is faster, it alone has a count, and that is the first at which it is not behind.
     */
    assert_prints("awk -F, 'NR > 1 { cold[NR % 2] = $13; first[NR % 2] = $15; calls[NR % 2] = $NF }"
                  "NR > 1 && NR % 2 { for (i = 0; i < 2; i++) {"
                  "  gain = cold[1 - i] - cold[i]; debt = first[i] - first[1 - i]; n = calls[i];"
                  "  if (gain > 0.02 * cold[i] && !(n >= 1 && n * gain >= 0.99 * debt &&"
                  "      (n == 1 || (n - 1) * gain < 1.01 * debt))) print;"
                  "  if (gain < 0 && n != \"\") print } }"
                  "END { print $0 ~ /^sddmm/, NR }' paths/timings.csv",
                  "1 5\n");
}

static void a_matrix_given_twice_counts_once(void **state)
{
    (void)state;
    scratch_write("twice.mtx", MATRIX);
    assert_prints("sg list twice.mtx stencil5:2 >once; test -s once && "
                  "sg list twice.mtx stencil5:2 ./twice.mtx stencil5:2 | cmp - once",
                  "");
}

static void cases_skipped_for_lack_of_memory_stand_out(void **state)
{
    (void)state;
    assert_runs(
        "sg run stencil5:99 --with beta=0,pada=8000000000 --layout rc --out short" SMALL,
        EXIT_CLEAN,
        "2 pass, 2 skipped, 0 fail\n  NOT CHECKED: 2 cases were skipped for lack of memory");
    assert_runs(
        "sg run stencil5:99 --with beta=0,pada=8000000000 --layout rc --out short --resume" SMALL,
        EXIT_CLEAN, "NOT CHECKED: 2 cases");
}

static void an_earlier_run_is_never_overwritten(void **state)
{
    (void)state;
    assert_runs("sg run stencil5:2 --out kept" SMALL, EXIT_CLEAN, "Results are in kept");
    assert_runs("cp -r kept copy; sg run stencil5:3 --out kept" SMALL, EXIT_BAD_INPUT,
                "never overwrites");
    assert_prints("diff -r kept copy", "");
    assert_prints("for i in 1 2; do sg run stencil5:2" SMALL
                  ">/dev/null; done; ls runs | wc -l; rm -r runs",
                  "2\n");
}

static void a_bad_file_is_recorded_and_the_rest_run(void **state)
{
    (void)state;
    assert_prints("mkdir folder", "");
    scratch_write("folder/bad.mtx",
                  "%%MatrixMarket matrix coordinate pattern general\n1 1 1\n2 1\n");
    scratch_write("folder/good.mtx", MATRIX);
    assert_runs("sg run folder folder/good.mtx --out mixed" SMALL, EXIT_BAD_INPUT, "5 pass");
    assert_runs("cat mixed/run.csv", EXIT_CLEAN, "bad.mtx: line 3");
    assert_runs("sg run folder/bad.mtx --out none" SMALL "; test -e none || exit 2", EXIT_BAD_INPUT,
                "line 3");
}

static void bad_usage_names_its_cause(void **state)
{
    (void)state;
    assert_runs("sg run --tier weekly", EXIT_BAD_INPUT, "--tier: \"weekly\" is not one of quick,");
    assert_runs("sg run --k 32,x", EXIT_BAD_INPUT, "k: \"x\" is not a whole number");
    assert_runs("sg list --type f8", EXIT_BAD_INPUT, "\"f8\" is not one of f32,");
    assert_runs("sg list --with colour=red", EXIT_BAD_INPUT, "no field is called \"colour\"");
    assert_runs("sg run --backend cusprase", EXIT_BAD_INPUT, "\"cusprase\" is not one of cpu,");
    assert_runs("sg run --backend cpu,cpu", EXIT_BAD_INPUT, "two backends are called cpu");
    assert_runs("sg list --with block=4", EXIT_BAD_INPUT, "block has no effect");
    assert_runs("sg list --filter a --filter b", EXIT_BAD_INPUT, "given twice");
    assert_runs("sg run --frobnicate", EXIT_BAD_INPUT, "--frobnicate");
    assert_runs("sg run missing.mtx", EXIT_BAD_INPUT, "missing.mtx");
    assert_runs("sg walk", EXIT_BAD_INPUT, "\"walk\" is not one of run,");
}

static void an_incomplete_run_is_never_green(void **state)
{
    (void)state;
    assert_runs("CUDA_VISIBLE_DEVICES= sg run stencil5:2 --backend sg", EXIT_INCOMPLETE,
                "sg is left out");
    assert_runs("sg run stencil5:2 --backend ./missing.so" SMALL, EXIT_INCOMPLETE, "5 pass");
    assert_runs("sg run --backend cpu --filter nothing", EXIT_INCOMPLETE, "no case ran");
    assert_runs("touch file; sg run stencil5:2 --out file/run" SMALL, EXIT_INCOMPLETE,
                "cannot write");
    assert_runs("sg run stencil5:2 --with batch=1000000/pada=100000000" SMALL, EXIT_INCOMPLETE,
                "5 skipped");
}

static void without_a_gpu_the_host_is_used_and_it_says_why(void **state)
{
    (void)state;
    assert_runs("CUDA_VISIBLE_DEVICES= sg run stencil5:2 --suite numerics >out 2>&1; cat out",
                EXIT_CLEAN, "cpu on host: 9 pass");
    assert_runs("cat out", EXIT_CLEAN, "cusparse");
    assert_runs("grep '^sg[ ,]' out", EXIT_CLEAN, " left out: ");
    assert_runs("grep hipsparse out", EXIT_CLEAN, " left out: ");
}

static void another_build_of_a_library_gets_its_own_label(void **state)
{
    (void)state;
    assert_runs("cp -L \"$BUILD/lib/libsg_sddmm.so\" old.so; sg run stencil5:2 --backend "
                "old=cpu@./old.so" SMALL,
                EXIT_CLEAN, "old on host: 5 pass");
    assert_runs("sg run stencil5:2 --backend old=cpu@libm.so.6", EXIT_INCOMPLETE, "another soname");
    assert_runs("sg run stencil5:2 --backend old=cpu@./gone.so", EXIT_INCOMPLETE, "gone.so");
}

static void an_odd_file_name_stays_text(void **state)
{
    (void)state;
    scratch_write("=1+1,\"x\" $(touch hit)'.mtx", MATRIX);
    assert_runs("sg run ./=1* --backend cpu --k 2 --out odd >/dev/null; cat odd/timings.csv",
                EXIT_CLEAN, ",\"'=1+1,\"\"x\"\" $(touch hit)'\",3,4,3,");
    assert_runs("export SG_TEST_BUG=writes_nan; sg run ./=1* --backend \"$FAULTY\" --k 2 | grep "
                "-m1 ' repro ' >again; "
                "sh again; code=$?; test ! -e hit && exit $code",
                EXIT_FINDINGS, "3 of 3 entries wrong");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(list_names_what_run_runs),
        cmocka_unit_test(a_matrix_gets_numerics_and_timing),
        cmocka_unit_test(a_run_records_paths_and_break_even),
        cmocka_unit_test(a_matrix_given_twice_counts_once),
        cmocka_unit_test(cases_skipped_for_lack_of_memory_stand_out),
        cmocka_unit_test(an_earlier_run_is_never_overwritten),
        cmocka_unit_test(a_bad_file_is_recorded_and_the_rest_run),
        cmocka_unit_test(bad_usage_names_its_cause),
        cmocka_unit_test(an_incomplete_run_is_never_green),
        cmocka_unit_test(without_a_gpu_the_host_is_used_and_it_says_why),
        cmocka_unit_test(another_build_of_a_library_gets_its_own_label),
        cmocka_unit_test(an_odd_file_name_stays_text),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
