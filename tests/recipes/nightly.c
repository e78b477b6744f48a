/* The recipes in scripts/nightly. */
#include "tests/harness/simulation.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define SETTINGS                                                                                   \
    "export SPARSEGAUGE=\"$BUILD/bin/sparsegauge\" GATE=\"$SOURCE/scripts/nightly/gate\" "         \
    "STORE=\"it's a store\" GPUS=1; "
#define NIGHT "\"$GATE\" \"$STORE\" stencil5:3 --k 3" SIMULATED
#define ACCEPT "\"$GATE\" --accept \"$STORE\" "

static void the_baseline_stays_pinned_so_slow_drift_is_caught(void **state)
{
    (void)state;
    assert_runs(SETTINGS NIGHT, EXIT_INCOMPLETE, "nothing was compared");
    assert_runs(SETTINGS ACCEPT, EXIT_CLEAN, "The baseline is now");
    assert_runs(SETTINGS "SG_TEST_CALL_US=104 " NIGHT, EXIT_CLEAN, "6 pass");
    assert_runs(SETTINGS "SG_TEST_CALL_US=108 " NIGHT, EXIT_FINDINGS, "was 100.0 us");
    assert_runs(SETTINGS ACCEPT "; SG_TEST_CALL_US=108 " NIGHT, EXIT_CLEAN, "6 pass");
    assert_runs(SETTINGS "SG_TEST_DEAD=1 " NIGHT, EXIT_INCOMPLETE, "fell off the bus");
    assert_runs(SETTINGS ACCEPT, EXIT_BAD_INPUT, "is not a complete run");
    assert_runs(SETTINGS NIGHT "--typo", EXIT_BAD_INPUT, "--typo");
    assert_prints(SETTINGS "ls \"$STORE\"", "baseline\nlock\nruns\n");
    assert_runs(SETTINGS "flock \"$STORE/lock\" " NIGHT, EXIT_INCOMPLETE, "still using");
    assert_runs(SETTINGS "rm -r \"$STORE/runs\"; " NIGHT, EXIT_BAD_INPUT, "--baseline: ");
}

/* The job as cron runs it, on a program that narrows the run to a few cases. */
#define CRON_JOB                                                                                   \
    SETTINGS                                                                                       \
    "SPARSEGAUGE=./narrow STORE=cron; cron_job() { "                                               \
    "sh -c \"$(sed -n 's/^30 2 \\* \\* \\* //p' \"$SOURCE/scripts/nightly/crontab\")\"; }; "

static void cron_hears_only_of_a_bad_night(void **state)
{
    (void)state;
    scratch_write("narrow", "#!/bin/sh\nexec \"$BUILD/bin/sparsegauge\" \"$@\" stencil5:3 "
                            "--suite timing" SIMULATED "\n");
    assert_runs(CRON_JOB "chmod +x narrow; cron_job", EXIT_INCOMPLETE, "--accept");
    assert_prints(CRON_JOB ACCEPT ">/dev/null; cron_job", "");
    assert_runs(CRON_JOB "GPUS=2; cron_job", EXIT_INCOMPLETE, "1 of the 2 required GPUs");
    assert_runs(CRON_JOB "export SG_TEST_SLOW_K=32; cron_job", EXIT_FINDINGS, "Exit code 1");
}

static void actionlint_accepts_the_workflow(void **state)
{
    (void)state;
    skip_unless("command -v actionlint");
    assert_prints("actionlint \"$SOURCE/scripts/nightly/github.yml\"", "");
}

static void sanitize_gpu_names_its_missing_tool(void **state)
{
    (void)state;
    assert_runs(
        "shell=$(command -v bash); PATH=/none \"$shell\" \"$SOURCE/scripts/sanitize-gpu\" x",
        EXIT_FINDINGS, "is not on the PATH");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_baseline_stays_pinned_so_slow_drift_is_caught),
        cmocka_unit_test(cron_hears_only_of_a_bad_night),
        cmocka_unit_test(actionlint_accepts_the_workflow),
        cmocka_unit_test(sanitize_gpu_names_its_missing_tool),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
