/* A damaged file that has a checksum is refused, or else loads as the sound one does. */
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "matrices/matrix_file.h"
#include "tests/matrices/loading.h"
#include "tests/support/program.h"

#define DAMAGED "the packed data is damaged or cut short"

enum { GZIP_TRAILER_BYTES = 8 };

static const char *const filters[] = {"gzip", "bzip2", "xz", "zstd"};

/* A negative offset counts from the end. Returns false past it. */
static bool flip_bit(const char *path, long offset)
{
    FILE *file = fopen(path, "r+");
    assert_non_null(file);
    assert_int_equal(fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET), 0);
    const int byte = fgetc(file);
    if (byte != EOF) {
        assert_int_equal(fseek(file, -1, SEEK_CUR), 0);
        fputc(byte ^ 1, file);
    }
    assert_int_equal(fclose(file), 0);
    return byte != EOF;
}

static void assert_no_byte_can_mislead(const char *path)
{
    assert_loads(path, SAMPLE_MATRIX);
    for (long offset = 0; flip_bit(path, offset); offset++) {
        struct matrix matrix;
        struct error error;
        if (matrix_file_read(path, &matrix, &error))
            assert_loads(path, SAMPLE_MATRIX);
        else
            assert_refused(path, path);
        matrix_free(&matrix);
        flip_bit(path, offset);
    }
}

/* libarchive writes zstd without a checksum, which the program of that name adds. */
static void compress(const char *program, const char *path)
{
    char *script = text_format("%s -c %s >packed", program, path);
    char *wanted = text_format("command -v %s", program);
    skip_unless(wanted);
    assert_prints(script, "");
    free(wanted);
    free(script);
}

static void no_flipped_bit_changes_a_matrix(void **state)
{
    (void)state;
    pack("a.zip", "zip", NULL, (const char *[]){"m/m.mtx", SAMPLE_FILE, NULL});
    assert_no_byte_can_mislead("a.zip");
    scratch_write("a.mtx", SAMPLE_FILE);
    pack("a.tar", "ustar", NULL, (const char *[]){"m/m.mtx", SAMPLE_FILE, NULL});
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        compress(filters[i], "a.mtx");
        assert_no_byte_can_mislead("packed");
        compress(filters[i], "a.tar");
        assert_no_byte_can_mislead("packed");
    }
}

static void pack_with_long_notes(void)
{
    char *notes = text_format("%*s", 4 << 20, "notes");
    pack("a.tar", "ustar", NULL, (const char *[]){"m/m.mtx", SAMPLE_FILE, "m/z", notes, NULL});
    free(notes);
}

static void the_checksum_far_behind_the_matrix_is_reached(void **state)
{
    (void)state;
    pack_with_long_notes();
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        compress(filters[i], "a.tar");
        assert_loads("packed", SAMPLE_MATRIX);
        flip_bit("packed", -3);
        assert_refused("packed", "packed: " DAMAGED);
        assert_runs("cat packed | sg info -", EXIT_BAD_INPUT, DAMAGED);
        struct error error;
        assert_false(matrix_file_check_archive("packed", &error));
        assert_contains(error.message, DAMAGED);
    }
}

static void gzip_may_have_several_members_and_padding(void **state)
{
    (void)state;
    scratch_write("a.mtx", SAMPLE_FILE);
    assert_prints("{ head -c 60 a.mtx | gzip; tail -c +61 a.mtx | gzip; gzip </dev/null; "
                  "head -c 9 /dev/zero; } >a.gz; gzip <a.gz >twice.gz",
                  "");
    assert_no_byte_can_mislead("a.gz");
    assert_loads("twice.gz", SAMPLE_MATRIX);
    assert_prints("{ gzip <a.mtx; gzip </dev/null | tail -c +2; } >a.gz", "");
    assert_refused("a.gz", "a.gz: " DAMAGED ": gzip: incorrect header check");
}

static void a_file_compressed_twice_has_both_checksums_verified(void **state)
{
    (void)state;
    pack_with_long_notes();
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        compress(filters[i], "a.tar");
        assert_prints("gzip <packed >twice.gz", "");
        assert_loads("twice.gz", SAMPLE_MATRIX);
        flip_bit("twice.gz", -GZIP_TRAILER_BYTES);
        assert_refused("twice.gz", DAMAGED);
        flip_bit("packed", -3);
        assert_prints("gzip <packed >twice.gz", "");
        assert_refused("twice.gz", DAMAGED);
    }
}

static void damage_is_named_before_the_bad_line_that_it_causes(void **state)
{
    (void)state;
    char *text = text_format(REAL_BANNER "1 1 1\n1 1 x\n%%%*s\n", 4 << 20, "");
    pack("a.gz", "raw", "gzip", (const char *[]){"a", text, NULL});
    free(text);
    assert_refused("a.gz", "a.gz: line 3");
    flip_bit("a.gz", -GZIP_TRAILER_BYTES);
    assert_refused("a.gz", "a.gz: " DAMAGED ": gzip: incorrect data check");
}

static void so_is_damage_in_a_zip_archive(void **state)
{
    (void)state;
    char *text = text_format(REAL_BANNER "1 1 1\n1 1 x\n%%%*s\n", 4 << 20, "");
    pack("a.zip", "zip", NULL, (const char *[]){"a.mtx", text, NULL});
    free(text);
    assert_refused("a.zip", "a.zip(a.mtx): line 3");
    /* In a pipe, the checksum that counts follows this signature. */
    char *offset = NULL;
    assert_int_equal(script_run("LC_ALL=C grep -aboP 'PK\\x07\\x08' a.zip", &offset), 0);
    flip_bit("a.zip", strtol(offset, NULL, 10) + 4);
    free(offset);
    assert_runs("cat a.zip | sg info -", EXIT_BAD_INPUT, "(a.mtx): " DAMAGED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_flipped_bit_changes_a_matrix),
        cmocka_unit_test(the_checksum_far_behind_the_matrix_is_reached),
        cmocka_unit_test(gzip_may_have_several_members_and_padding),
        cmocka_unit_test(a_file_compressed_twice_has_both_checksums_verified),
        cmocka_unit_test(damage_is_named_before_the_bad_line_that_it_causes),
        cmocka_unit_test(so_is_damage_in_a_zip_archive),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
