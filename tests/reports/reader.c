/* Folders as kills, spreadsheets and accidents leave them. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/csv_file.h"
#include "core/memory.h"
#include "core/run_reader.h"
#include "tests/reports/simulation.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const struct simulation small = {
    .timed_count = 2, .numerics_count = 2, .wrong_count = 1, .scatter = 0.002};

static char *text_of(const char *script)
{
    char *text;
    assert_int_equal(script_run(script, &text), 0);
    return text;
}

static void a_kill_at_any_byte_keeps_exactly_the_finished_rows(void **state)
{
    (void)state;
    simulate("killed", small);
    char *text =
        text_of("sed -i s/complete,true/complete,false/ killed/run.csv; printf 'sddmm/su' "
                "| tee -a killed/timings.csv >>killed/samples.csv; cat killed/results.csv");
    size_t finished = 8;
    for (size_t bytes = strlen(text); bytes > strcspn(text, "\n"); bytes--) {
        assert_int_equal(truncate("killed/results.csv", (off_t)bytes), 0);
        struct stored_run run;
        struct error error;
        assert_true(stored_run_read(&run, "killed", WITH_SAMPLES, &error));
        assert_int_equal(run.result_count, finished);
        stored_run_free(&run);
        const bool inside_detail = text[bytes] == '"';
        finished -= finished && text[bytes - 1] == '\n' && !inside_detail;
    }
    assert_int_equal(finished, 0);
    free(text);
}

struct sheet {
    const char *columns[32];
    char *rows;
};

/* Puts the row above those so far, with its cells in reverse and all in quotes. */
static bool prepend_row(void *context, const char *const *cells, struct error *error)
{
    (void)error;
    struct sheet *sheet = context;
    size_t count = 0;
    while (sheet->columns[count])
        count++;
    char *row = NULL;
    while (count--) {
        text_append(&row, "\"");
        for (const char *at = strcmp(cells[count], "true") ? cells[count] : "TRUE"; *at; at++)
            text_append(&row, "%s%c", *at == '"' ? "\"" : "", *at);
        text_append(&row, "\"%s", count ? "," : "");
    }
    if (sheet->rows)
        text_append(&row, "\r\n%s", sheet->rows);
    free(sheet->rows);
    sheet->rows = row;
    return true;
}

static void save_as_a_spreadsheet(const char *path, const char *ending)
{
    char *script = text_format("head -n 1 %s", path), *header = text_of(script), *rest = NULL;
    struct sheet sheet = {0};
    sheet.columns[0] = strtok_r(header, ",\n", &rest);
    for (size_t i = 0; sheet.columns[i]; i++)
        sheet.columns[i + 1] = strtok_r(NULL, ",\n", &rest);
    struct error error;
    assert_true(csv_read(path, sheet.columns, prepend_row, &sheet, &error));
    prepend_row(&sheet, sheet.columns, &error);
    char *text = text_format("\xef\xbb\xbf%s%s", sheet.rows, ending);
    scratch_write(path, text);
    free(text);
    free(sheet.rows);
    free(header);
    free(script);
}

static void a_baseline_saved_by_a_spreadsheet_or_gzipped_compares_the_same(void **state)
{
    (void)state;
    struct simulation slower = small;
    slower.slowdown = 0.5;
    simulate("old", small);
    simulate("new", slower);
    assert_runs("sg compare old new --csv before.csv", EXIT_FINDINGS, "slower: 2");
    save_as_a_spreadsheet("old/run.csv", "\r\n");
    save_as_a_spreadsheet("old/results.csv", "");
    save_as_a_spreadsheet("old/timings.csv", "\r\n,,,\r\n");
    save_as_a_spreadsheet("old/samples.csv", "");
    assert_prints("sg compare old new --csv - 2>/dev/null | cmp - before.csv", "");
    assert_prints("gzip old/*.csv; sg compare old new --csv - 2>/dev/null | cmp - before.csv", "");
}

static void what_cannot_be_read_gets_its_cause(void **state)
{
    (void)state;
    static const char *const damages[][2] = {
        {"cd ..; rm -r bad", "bad: No such file"},
        {"cd ..; rm -r bad; touch bad", "bad is a file"},
        {"rm samples.csv", "bad/samples.csv: No such file"},
        {"sed -i s/format_version,1/format_version,2/ run.csv", "use a newer sparsegauge"},
        {"sed -i /format_version/d run.csv", "bad/run.csv: format_version"},
        {"sed -i 's/,/;/g' results.csv", "must be comma-separated"},
        {"sed -i 1s/verdict/outcome/ results.csv", "no column \"verdict\""},
        {"sed -i 1s/judged/verdict/ results.csv", "\"verdict\" twice"},
        {"sed -i 3s/,pass,/,fine,/ results.csv", "results.csv: row 3: verdict: \"fine\""},
        {"sed -i 2p results.csv", "row 3: a second result"},
        {"truncate -s -30 results.csv", "cells, but the header has"},
        {": >timings.csv", "timings.csv: the file is empty"},
        {"sed -i '2s/,rc,[^,]*/,rc,\"20,5\"/' timings.csv", "row 2: cold_us: \"20,5\""},
        {"sed -i 2d timings.csv", "timings.csv has no row of vendor"},
        {"sed -i /=m2/d samples.csv", "samples.csv has no row of vendor"},
        {"gzip samples.csv; truncate -s -99 samples.csv.gz", "damaged or cut short"},
        {"gzip results.csv; truncate -s -8 results.csv.gz; printf 12345678 >>results.csv.gz",
         "results.csv.gz: the packed data is damaged or cut short: gzip: incorrect data check"},
    };
    simulate("good", small);
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        char *script = text_format("rm -rf bad; cp -r good bad; (cd bad; %s); sg compare bad good",
                                   damages[i][0]);
        assert_runs(script, EXIT_BAD_INPUT, damages[i][1]);
        free(script);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_at_any_byte_keeps_exactly_the_finished_rows),
        cmocka_unit_test(a_baseline_saved_by_a_spreadsheet_or_gzipped_compares_the_same),
        cmocka_unit_test(what_cannot_be_read_gets_its_cause),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
