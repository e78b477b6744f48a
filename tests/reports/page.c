/* report: the figures on the page. */
#include <stdlib.h>

#include "core/memory.h"
#include "tests/reports/simulation.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Looks in a section of page.html, with | between cells and no other markup. */
static void assert_shows(const char *section, const char *expected)
{
    char *script = text_format("sed -n '/<section id=%s>/,/<\\/section>/p' page.html | sed -E "
                               "'s/<td[^>]*>/|/g; s/<[^>]*>//g'",
                               section);
    assert_runs(script, EXIT_CLEAN, expected);
    free(script);
}

static void the_figures_follow_from_the_runs(void **state)
{
    (void)state;
    simulate("run", (struct simulation){.timed_count = 3,
                                        .numerics_count = 4,
                                        .wrong_count = 1,
                                        .slowdown = 7,
                                        .slow_case = 3});
    assert_prints("sed -i '/m2.*vendor/s/,pass,/,unsupported,/' run/results.csv; sg report run "
                  "--out page.html --chart chart.svg",
                  "");
    assert_shows("headline", "5.66\u00d7speed of sg against vendor");
    assert_shows("headline", "2 cases, from 2.00\u00d7 to 16.00\u00d7; faster in 2. Left out, "
                             "because not both passed them: 1.");
    assert_shows("speed", "|m2 k=32 f32 rc|\u2013|unsupported|20|");
    assert_shows("floor", "|f32|vendor|2|45|80\n");
    assert_shows("accuracy", "|f64|sg|3|0.125|0.125");
    assert_shows("accuracy", "not every series passed them: 2.");
    assert_shows("support",
                 "|f64|not tried|not tried|not tried|not tried|not tried|3 of 4, 1 faulty");
    assert_shows("faults", "|sparsegauge repro sddmm/type=f64/");
    assert_shows("preprocess", "|m1 k=32 f32 rc|sg|100|10|\u2013|10\n");
    assert_shows("preprocess", "|m1 k=32 f32 rc|vendor|5|20|\u2013|never\n");
    assert_prints("grep -c '<title>k = 32: 16\u00d7' chart.svg", "1\n");
}

static void a_plan_is_weighed_against_the_same_case_without_one(void **state)
{
    (void)state;
    simulate("planned", (struct simulation){.timed_count = 1});
    assert_prints("cp -r planned bare; sed -i 's,/k=,/plan=none&,; s/,rc,10,10,100,/,rc,14,14,0,/' "
                  "bare/*.csv; sg report planned bare --out page.html",
                  "");
    assert_shows("preprocess", "|m1 k=32 f32 rc|sg|100|10|25|10\n");
}

static void vendors_on_two_machines_are_headlined_and_our_kernels_kept_apart(void **state)
{
    (void)state;
    simulate("green", (struct simulation){.timed_count = 2, .vendor = "cusparse"});
    simulate("red", (struct simulation){.timed_count = 3,
                                        .vendor = "rocsparse",
                                        .device = "hip:0",
                                        .model = "Model B",
                                        .slowdown = 0.25});
    assert_prints("sg report green red --versus cusparse,'model b' --out page.html", "");
    assert_shows("headline", "1.25\u00d7speed of cusparse on Model A against rocsparse on Model B");
    assert_runs("sed -n '/Apart from/,/<.section/p' page.html", EXIT_CLEAN,
                "2.50\u00d7</b><h4>speed of sg on Model B against rocsparse");
    assert_runs("sg report green red --versus sg,cusparse --out page.html", EXIT_BAD_INPUT,
                "\"sg\" names several");
    assert_runs("sg report green red --versus sg@model\\ a,mkl --out page.html", EXIT_BAD_INPUT,
                "\"mkl\" names none");
}

static void runs_of_one_machine_make_a_trend_across_versions(void **state)
{
    (void)state;
    simulate("march",
             (struct simulation){
                 .timed_count = 2, .time = "2027-03-01", .version = "2.0.0", .slowdown = 0.1});
    simulate("january", (struct simulation){.timed_count = 3, .time = "2027-01-01"});
    simulate("elsewhere",
             (struct simulation){.timed_count = 3, .time = "2027-02-01", .host = "other"});
    assert_prints("sg report march january elsewhere --out page.html", "");
    assert_shows("trends", "|vendor on cuda:0 of node|2027-03-01|2.0.0||+10.0|2|1|0");
    assert_prints("sg report january elsewhere --out page.html; ! grep id=trends page.html", "");
}

static void a_later_pass_hides_a_failure_only_on_the_same_gpu(void **state)
{
    (void)state;
    simulate("failed", (struct simulation){.numerics_count = 1, .wrong_count = 1, .gpu_count = 2});
    simulate("mended", (struct simulation){.numerics_count = 1, .time = "2027-02-01"});
    assert_prints("sg report failed --out page.html", "");
    assert_shows("headline", "1case shows a fault in vendor");
    assert_prints("sg report mended failed --out page.html", "");
    assert_shows("faults", "No case showed a fault");
}

static void what_weakens_a_run_is_said_first(void **state)
{
    (void)state;
    simulate("weak", (struct simulation){.timed_count = 1});
    assert_prints("sed -i s/complete,true/complete,false/ weak/run.csv; printf '%s\\n' "
                  "device.cuda:0.throttled,heat "
                  "device.cuda:0.other_users,0 backend.vendor.unmet,unmet >>weak/run.csv; sg "
                  "report weak --out page.html",
                  "");
    assert_shows("headline", "Not complete: 1 of 1 runs. Cases may be missing.\nNote that "
                             "unmet.\nTimes on cuda:0 in weak may be off (throttled: heat).");
}

static void statuses_are_compared_by_meaning(void **state)
{
    (void)state;
    simulate("asked", (struct simulation){.numerics_count = 1});
    assert_prints(
        "row() { echo "
        "sddmm/suite=status/call=compute/spoil=$1,status,$2,cuda:0,pass,compute,$3,,,,0,,; }; "
        "{ row a sg sg_status_invalid_value; row a vendor CUSPARSE_STATUS_INVALID_VALUE; "
        "row b sg sg_status_invalid_size; row b vendor CUSPARSE_STATUS_SUCCESS; } "
        ">>asked/results.csv; "
        "sg report asked --out page.html",
        "");
    assert_shows("statuses",
                 "|compute|a|same|CUSPARSE_STATUS_INVALID_VALUE|sg_status_invalid_value|");
    assert_shows("statuses", "Case\n|compute|b|one accepts|");
}

static void a_run_too_large_to_show_still_makes_a_small_page(void **state)
{
    (void)state;
    simulate("large", (struct simulation){
                          .timed_count = 2500, .numerics_count = 20000, .wrong_count = 20000});
    assert_prints("sg report large --out page.html; find page.html -size -4000k", "page.html\n");
    assert_shows("faults", "more rows are left out");
    assert_shows("speed", "Shown: 48 of 2500 matrices");
    assert_runs("sg report large --out large/run.csv", EXIT_BAD_INPUT, "not an earlier report");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_follow_from_the_runs),
        cmocka_unit_test(a_plan_is_weighed_against_the_same_case_without_one),
        cmocka_unit_test(vendors_on_two_machines_are_headlined_and_our_kernels_kept_apart),
        cmocka_unit_test(runs_of_one_machine_make_a_trend_across_versions),
        cmocka_unit_test(a_later_pass_hides_a_failure_only_on_the_same_gpu),
        cmocka_unit_test(what_weakens_a_run_is_said_first),
        cmocka_unit_test(statuses_are_compared_by_meaning),
        cmocka_unit_test(a_run_too_large_to_show_still_makes_a_small_page),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
