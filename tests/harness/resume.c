/* run --resume, --max-minutes, and a disk that fills up. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/random.h"
#include "tests/harness/simulation.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { POLL_US = 50, MOST_DELAY_US = 300 };

/* Processes start slowly under the sanitizers, and a few kills reach all the code. */
#ifdef __SANITIZE_ADDRESS__
enum { KILLS = 10 };
#else
enum { KILLS = 50 };
#endif

#define SAME_AS_WHOLE(folder)                                                                      \
    "sg run \"$@\" --resume --out " folder " 2>/dev/null | grep -E '^sim|^  [kv]' | sort >said; "  \
    "rows " folder " | diff - whole.rows; diff said whole.said; diff " folder "/patterns.csv "     \
    "whole; grep ^complete " folder "/run.csv"

static int make_whole_run(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    assert_runs(MIXED "sg run \"$@\" --out whole >out; code=$?; rows whole >whole.rows; "
                      "grep -E '^sim|^  [kv]' out | sort >whole.said; cat out; exit $code",
                EXIT_FINDINGS, "sim on gpu:1: 18 pass, 5 known, 13 skipped, 9 fail");
    return 0;
}

static off_t size_of(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? file.st_size : -1;
}

/* Waits for `path` to reach a size, and a little more. False if the run was over by then. */
static bool kill_a_run(const char *path, off_t bytes, useconds_t delay_us)
{
    assert_prints("rm -rf killed", "");
    const pid_t pid = fork();
    if (!pid) {
        execl("/bin/sh", "sh", "-c",
              MIXED "exec \"$BUILD/bin/sparsegauge\" run \"$@\" --out killed >/dev/null 2>&1",
              NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    while (size_of(path) < bytes) {
        if (waitpid(pid, &status, WNOHANG))
            return false;
        usleep(POLL_US);
    }
    usleep(delay_us);
    kill(pid, SIGKILL);
    waitpid(pid, &status, 0);
    return WIFSIGNALED(status) && size_of("killed/results.csv") < size_of("whole/results.csv");
}

static void a_run_killed_at_50_random_points_resumes_to_the_same(void **state)
{
    (void)state;
    static const char *const files[] = {"results.csv", "samples.csv", "timings.csv"};
    struct random random = {.key = 6};
    for (int kills = 0, tries = 0; kills < KILLS; tries++) {
        assert_true(tries < 20 * KILLS);
        const char *file = files[random_below(&random, COUNT_OF(files))];
        char *path = text_format("killed/%s", file), *whole = text_format("whole/%s", file);
        /* The first few meet the folder while it is being made. */
        const bool killed = kill_a_run(path, kills < 5 ? 0 : random_below(&random, size_of(whole)),
                                       (useconds_t)random_below(&random, MOST_DELAY_US));
        free(path);
        free(whole);
        if (killed)
            assert_prints(MIXED SAME_AS_WHOLE("killed"), "complete,true\n");
        kills += killed;
    }
}

/* As a terminal does it: to the workers too. One backend has a result, and the other hangs. */
static void ctrl_c_sums_up_blames_nobody_and_can_be_resumed(void **state)
{
    (void)state;
#define ARGUMENTS                                                                                  \
    "run stencil5:2 --suite numerics --backend cpu,\"$BUILD/tests/faulty.so\" --out stopped"
    const pid_t pid = fork();
    if (!pid) {
        setpgid(0, 0);
        signal(SIGINT, SIG_DFL);
        execl("/bin/sh", "sh", "-c",
              "SG_TEST_BUG=hang exec \"$BUILD/bin/sparsegauge\" " ARGUMENTS " >said 2>&1", NULL);
        _exit(EXIT_FAILURE);
    }
    assert_prints(
        "timeout 60 sh -c 'until grep -qs ,pass, stopped/results.csv; do sleep 0.01; done'", "");
    kill(-pid, SIGINT);
    int status = 0;
    waitpid(pid, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_runs("cat said", EXIT_CLEAN,
                "interrupted; the same arguments with --resume --out stopped go on\ncpu on host: 1 "
                "pass, 0 fail");
    assert_prints("grep ^complete stopped/run.csv; wc -l <stopped/results.csv",
                  "complete,false\n2\n");
    assert_runs("SG_TEST_BUG=forward sg " ARGUMENTS " --resume", EXIT_CLEAN,
                "cpu on host: 9 pass, 0 fail");
#undef ARGUMENTS
}

/* A kill seldom lands inside a write, so these cuts are made by hand. */
static void torn_and_uncommitted_rows_are_dropped(void **state)
{
    (void)state;
    assert_prints(
        MIXED "cp -r whole torn; cd torn; sed -i s/^complete,true/complete,false/ run.csv; "
              "head -n 30 ../whole/results.csv >results.csv; "
              "printf 'sddmm/k=1,numerics,sim,gpu:0,fail,,,,,\"two\\nlines' >>results.csv; "
              "truncate -s -9 samples.csv timings.csv patterns.csv; cd ..; " SAME_AS_WHOLE("torn"),
        "complete,true\n");
    assert_prints(
        MIXED
        "mkdir stub; printf case,su >stub/results.csv; : >stub/run.csv.new; " SAME_AS_WHOLE("stub"),
        "complete,true\n");
}

static void a_complete_run_gains_nothing_and_keeps_its_exit_code(void **state)
{
    (void)state;
    assert_runs(MIXED "cp -r whole again; sg run \"$@\" --resume --out again", EXIT_FINDINGS,
                "Resuming again after 90 results");
    assert_prints("diff -r -x run.csv whole again; grep -c ^resumed, again/run.csv", "1\n");
}

#define REFUSED(change, options)                                                                   \
    MIXED "rm -rf other kept; cp -r whole other; " change "; cp -r other kept; "                   \
          "sg run \"$@\" --resume --out other " options                                            \
          "; code=$?; diff -r other kept && exit $code"

static void another_run_is_refused_and_left_as_it_is(void **state)
{
    (void)state;
    assert_runs(REFUSED(":", "--seed 2"), EXIT_BAD_INPUT, "asked for: sparsegauge run stencil5:3");
    assert_runs(REFUSED(":", "stencil5:5"), EXIT_BAD_INPUT, "other cases or other files");
    assert_runs(REFUSED(":", "--shard 1/2"), EXIT_BAD_INPUT, "shard was 1/1, and is now 1/2");
    assert_runs(REFUSED("export SG_TEST_DRIVER=2", ""), EXIT_BAD_INPUT,
                "driver was 1, and is now 2");
    assert_runs(REFUSED("SG_TEST_GPUS=1", ""), EXIT_BAD_INPUT, "gpu:1.name was Simulated GPU");
    assert_runs(REFUSED("sed -i 's/$/\\r/' other/results.csv", ""), EXIT_BAD_INPUT,
                "saved by another program");
    assert_runs(REFUSED("rm other/run.csv other/libraries.log", ""), EXIT_BAD_INPUT,
                "never overwrites");
    assert_runs(REFUSED("exec 9<other/results.csv; flock 9", ""), EXIT_BAD_INPUT,
                "another run is writing to other");
    assert_runs("sg run --resume", EXIT_BAD_INPUT, "--resume needs --out");
}

static void a_file_that_has_changed_is_noticed(void **state)
{
    (void)state;
    scratch_write("a.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 1\n");
    assert_runs("sg run a.mtx --out file" SIMULATED "; sed -i '$s/1/2/' a.mtx; "
                "sg run a.mtx --resume --out file" SIMULATED,
                EXIT_INCOMPLETE, "12 earlier results are of cases that this run lacks");
}

static void the_cases_of_a_killed_worker_are_run_again(void **state)
{
    (void)state;
    assert_runs(
        "set -- stencil5:2 --suite numerics --backend \"$FAULTY\" --out lost; "
        "SG_TEST_BUG=killed_from_outside sg run \"$@\" >/dev/null 2>&1; sg run \"$@\" --resume",
        EXIT_CLEAN, " pass, 0 fail");
}

static void sittings_of_limited_length_add_up(void **state)
{
    (void)state;
    assert_runs(MIXED "sg run \"$@\" --max-minutes 1e-6 --out short", EXIT_INCOMPLETE,
                "--resume --out short");
    assert_prints(MIXED
                  "before=$(wc -l <short/results.csv); "
                  "sg run \"$@\" --max-minutes 1e-6 --resume --out short >/dev/null 2>&1; echo $?; "
                  "test $(wc -l <short/results.csv) -gt $before && " SAME_AS_WHOLE("short"),
                  "3\ncomplete,true\n");
    assert_runs("sg run stencil5:2 --suite timing --k 1 --max-minutes 1e-6" SIMULATED, EXIT_CLEAN,
                "1 pass");
}

/* A limit on the size of files fails a write part of the way, as a full disk does. */
static void a_full_disk_is_incomplete_and_can_be_resumed(void **state)
{
    (void)state;
    assert_runs(MIXED "ulimit -f 16; sg run \"$@\" --out full", EXIT_INCOMPLETE,
                "cannot write full/samples.csv: File too large");
    assert_prints(MIXED "grep ^complete full/run.csv; " SAME_AS_WHOLE("full"),
                  "complete,false\ncomplete,true\n");
    assert_runs("sg run stencil5:2" SIMULATED ">/dev/full", EXIT_INCOMPLETE,
                "could not be written");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_killed_at_50_random_points_resumes_to_the_same),
        cmocka_unit_test(ctrl_c_sums_up_blames_nobody_and_can_be_resumed),
        cmocka_unit_test(torn_and_uncommitted_rows_are_dropped),
        cmocka_unit_test(a_complete_run_gains_nothing_and_keeps_its_exit_code),
        cmocka_unit_test(another_run_is_refused_and_left_as_it_is),
        cmocka_unit_test(a_file_that_has_changed_is_noticed),
        cmocka_unit_test(the_cases_of_a_killed_worker_are_run_again),
        cmocka_unit_test(sittings_of_limited_length_add_up),
        cmocka_unit_test(a_full_disk_is_incomplete_and_can_be_resumed),
    };
    return cmocka_run_group_tests(tests, make_whole_run, scratch_leave);
}
