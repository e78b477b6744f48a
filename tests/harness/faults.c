/* What the supervisor makes of backends that fail, die or hang. */
#include <stdlib.h>

#include "core/memory.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Two timed cases, on the test backend and then on a sound one in the same worker. */
#define TIMED "sg run stencil5:6 --suite timing --k 3,4 --backend \"$FAULTY\",cpu "
#define KNOWN_HEADER "id,library,versions,when,symptoms,reason\n"

static void broken_backends_get_no_time_and_the_run_goes_on(void **state)
{
    (void)state;
    static const char *const bugs[][2] = {{"last_entry_wrong", "fail"},
                                          {"writes_nan", "fail"},
                                          {"writes_nothing", "fail"},
                                          {"segfault", "crash"},
                                          {"hang", "timeout"}};
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        setenv("SG_TEST_BUG", bugs[i][0], 1);
        setenv("VERDICT", bugs[i][1], 1);
        assert_runs(TIMED "--out $SG_TEST_BUG --timeout 2", EXIT_FINDINGS,
                    "repro sddmm/suite=timing/matrix=stencil5:6/k=4 --backend ");
        assert_prints("cd $SG_TEST_BUG; grep -c ,faulty,host,$VERDICT,compute, results.csv; "
                      "grep -c ,cpu,host,pass, results.csv; cut -d, -f2 timings.csv; "
                      "grep -c faulty samples.csv; grep ^complete run.csv",
                      "2\n2\nbackend\ncpu\ncpu\n0\ncomplete,true\n");
    }
}

static void a_crash_that_does_not_repeat_is_reported(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=crashes_once " TIMED "--out once", EXIT_FINDINGS,
                "did not happen again when retried alone");
    assert_prints("grep ,faulty, once/results.csv | cut -d, -f5; grep -c ,faulty, once/timings.csv",
                  "crash\npass\n1\n");
}

static void a_worker_killed_from_outside_blames_no_library(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=killed_from_outside " TIMED "--out killed", EXIT_INCOMPLETE,
                "results are missing because a worker died");
    assert_prints("cut -d, -f5 killed/results.csv | uniq; grep ^complete killed/run.csv",
                  "verdict\ncomplete,false\n");
}

static void a_worker_dies_with_its_supervisor(void **state)
{
    (void)state;
    assert_prints("export SG_TEST_BUG=hang; \"$BUILD/bin/sparsegauge\" run stencil5:6 --backend "
                  "\"$FAULTY\" --out orphan & "
                  "until [ -s orphan/run.csv ] && worker=$(pgrep -P $!); do sleep 0.1; done; "
                  "sleep 0.3; kill -9 $!; wait $! 2>/dev/null; "
                  "while ps -o stat= -p $worker | grep -qv Z; do sleep 0.1; done; "
                  "grep ^complete orphan/run.csv",
                  "complete,false\n");
}

static void a_slow_first_call_is_in_no_sample(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=slow_first_call " TIMED "--out slow", EXIT_CLEAN, "x the speed of");
    /* The slow call takes 400,000 us, a thousand times what the others need. */
    assert_prints("awk -F, '$2 == \"faulty\" { n++; slow += $6 >= 400000 } "
                  "END { print (n >= 10), slow }' slow/samples.csv; "
                  "grep ,faulty, slow/timings.csv | cut -d, -f4-12,16",
                  "1 0\ndefault,stencil5:6,36,36,156,3,f32,csr,rc,64\n"
                  "default,stencil5:6,36,36,156,4,f32,csr,rc,64\n");
}

static void what_a_library_prints_goes_to_the_log(void **state)
{
    (void)state;
    assert_prints("SG_TEST_BUG=prints " TIMED
                  "--out noisy | grep -c 'a word'; uniq noisy/libraries.log",
                  "0\na word from the library\n");
}

#define OTHER "SG_TEST_LIBRARY=theirs sg run stencil5:6 --suite numerics --backend \"$FAULTY\" "

static void known_faults_are_narrow_and_counted(void **state)
{
    (void)state;
    scratch_write("known.csv", KNOWN_HEADER "tail,theirs,0.1,k=33..39,wrong,drops the tail\n");
    setenv("SG_TEST_BUG", "k_tail_dropped", 1);
    assert_runs(OTHER "--known known.csv --k 33", EXIT_CLEAN, "5 known, 0 fail");
    assert_runs(OTHER "--known known.csv --k 33,41", EXIT_FINDINGS, "5 known, 2 fail");
    assert_runs("SG_TEST_BUG=writes_nan " OTHER "--known known.csv --k 33", EXIT_FINDINGS,
                "5 fail");
    assert_runs("SG_TEST_BUG=forward " OTHER "--known known.csv --k 33", EXIT_CLEAN,
                "known fault tail showed in none of its 5 cases");
    scratch_write("old.csv", KNOWN_HEADER "tail,theirs,0.0,k=33..39,wrong,drops the tail\n");
    assert_runs(OTHER "--known old.csv --k 33", EXIT_FINDINGS, "5 fail");
    scratch_write("own.csv", KNOWN_HEADER "tail,sg,,k=33,wrong,drops the tail\n");
    assert_runs(OTHER "--known own.csv", EXIT_BAD_INPUT, "never waived");
}

static void a_known_fault_that_cannot_match_is_pointed_out(void **state)
{
    (void)state;
    static const char *const rows[][2] = {
        {"theirs,,kk=3,wrong", "no field is called \"kk\""},
        {"theirs,,format=crs,wrong", "\"crs\" is not one of"},
        {"theirs,,k=9..3,wrong", "row 2: the row can never match: no value of k"},
        {"theirs,,m=2 k=1 k=2,wrong", "no value of k"},
        {"theirs,,k=3..4 k!=3|4,wrong", "no value of k"},
        {"theirs,,base!=0|1,wrong", "no value of base"},
        {"theirs,13..12,k=3,wrong", "its versions end before they start"},
        {"theirs,,k=3,not_run", "not_run is never a finding"},
        {",,k=3,wrong", "needs an id, a library"},
    };
    setenv("SG_TEST_BUG", "forward", 1);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *text = text_format(KNOWN_HEADER "x,%s,why\n", rows[i][0]);
        scratch_write("never.csv", text);
        free(text);
        assert_runs(OTHER "--known never.csv --k 3", EXIT_BAD_INPUT, rows[i][1]);
    }
    scratch_write("typo.csv", KNOWN_HEADER "a,theirs,,k=3,wrong,why\nb,cusparse,,k=3,wrong,why\n"
                                           "c,cuSPARSE,,k=3,wrong,why\n");
    assert_prints(OTHER "--known typo.csv --k 3 2>&1 | grep -o 'fault . matches nothing'",
                  "fault c matches nothing\n");
}

static void only_a_sample_of_a_fatal_known_fault_runs(void **state)
{
    (void)state;
    scratch_write("fatal.csv", KNOWN_HEADER "dies,theirs,,k=1..9,crash,it dies\n");
    assert_runs("SG_TEST_BUG=segfault " OTHER "--known fatal.csv --k 1,2,3,4,5", EXIT_CLEAN,
                "5 known, 8 skipped");
}

static void what_no_contract_promises_is_no_failure(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=refuses_batches " OTHER "--k 2 --layout rc --with batch=2,batch=1",
                EXIT_CLEAN, "2 pass, 2 unsupported, 0 fail");
    assert_runs("SG_TEST_BUG=beta_zero_keeps_nan " OTHER "--k 2 --with old=nan", EXIT_CLEAN,
                "5 note");
}

static void a_library_cannot_get_by_on_its_first_calls(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=idles_when_timed " TIMED, EXIT_FINDINGS, ", after being timed");
    assert_runs("SG_TEST_BUG=refuses_repeats " OTHER, EXIT_FINDINGS, "had carried out before");
}

static void long_sums_hide_no_lost_term_or_bit(void **state)
{
    (void)state;
    assert_runs("SG_TEST_BUG=tf32_operands " OTHER "--k 4096 --layout rc", EXIT_FINDINGS,
                "data=probe");
    assert_runs("SG_TEST_BUG=k_tail_dropped " OTHER "--k 8193 --layout rc", EXIT_FINDINGS,
                "data=integers");
}

#define BESIDE "sg repro sddmm/repeats=1/m=9/n=9/k=9 --backend "

static void one_library_does_not_disturb_the_next(void **state)
{
    (void)state;
    assert_prints(BESIDE "cpu | grep ^cpu >alone; for bug in rounds_process_wide changes_alpha; do "
                         "SG_TEST_BUG=$bug " BESIDE
                         "\"$FAULTY\",cpu | grep ^cpu | cmp - alone; done",
                  "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_backends_get_no_time_and_the_run_goes_on),
        cmocka_unit_test(a_crash_that_does_not_repeat_is_reported),
        cmocka_unit_test(a_worker_killed_from_outside_blames_no_library),
        cmocka_unit_test(a_library_cannot_get_by_on_its_first_calls),
        cmocka_unit_test(long_sums_hide_no_lost_term_or_bit),
        cmocka_unit_test(one_library_does_not_disturb_the_next),
        cmocka_unit_test(a_worker_dies_with_its_supervisor),
        cmocka_unit_test(a_slow_first_call_is_in_no_sample),
        cmocka_unit_test(what_a_library_prints_goes_to_the_log),
        cmocka_unit_test(known_faults_are_narrow_and_counted),
        cmocka_unit_test(a_known_fault_that_cannot_match_is_pointed_out),
        cmocka_unit_test(only_a_sample_of_a_fatal_known_fault_runs),
        cmocka_unit_test(what_no_contract_promises_is_no_failure),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
