/* sparsegauge info: loads matrices and describes them. */
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "core/csv_file.h"
#include "matrices/file_name.h"
#include "matrices/generator.h"
#include "matrices/input.h"
#include "matrices/matrix_file.h"
#include "matrices/set.h"

#define USAGE "sparsegauge info MATRIX... [--csv] [--write FILE]"

enum { EXACT_DIGITS = 17, RATIO_DIGITS = 6 };

struct request {
    bool csv;
    const char *write_path; /* or NULL */
};

struct facts {
    double sum_real, sum_imag, density, row_mean;
    int64_t row_min, row_max, empty_rows;
    char pattern_hash[17];
};

static void print_help(void)
{
    puts("Usage: " USAGE "\n"
         "Loads each matrix and prints its size, sum, row lengths and pattern hash.\n"
         "\n"
         "  --csv           one row for each matrix, after a header\n"
         "  --write FILE    also save the matrix, of which there must be one, as Matrix Market\n"
         "  -h, --help      this text\n"
         "\n"
         "MATRIX is a Matrix Market or DLMC file (plain, gzip, bzip2, xz or zstd), a SuiteSparse\n"
         "archive, a folder of those, - for standard input, a fetched GROUP/NAME, a generator:\n");
    generator_print_help(stdout);
    puts("\nor a set, which is a file of your own that ends in .list or one of:\n");
    set_print_help(stdout);
}

/* Compensated, because the entries of a stiffness matrix or a Laplacian nearly cancel. */
static double sum_of(const double *values, int64_t count)
{
    double sum = 0, lost = 0;
    for (int64_t i = 0; i < count; i++) {
        const double next = sum + values[i], added = next - sum;
        lost += (sum - (next - added)) + (values[i] - added);
        sum = next;
    }
    /* The sign of a NaN differs between processors, and printf would show it. */
    return isnan(sum) ? NAN : isfinite(lost) ? sum + lost : sum;
}

static struct facts facts_of(const struct matrix *matrix)
{
    const double nnz = (double)matrix->nnz, rows = (double)matrix->rows;
    struct facts facts = {
        .sum_real = matrix->real ? sum_of(matrix->real, matrix->nnz) : nnz,
        .sum_imag = matrix->imag ? sum_of(matrix->imag, matrix->nnz) : 0,
        .density = matrix->nnz ? nnz / rows / (double)matrix->cols : 0,
        .row_mean = matrix->nnz ? nnz / rows : 0,
        .row_min = matrix->nnz,
    };
    for (int64_t row = 0; row < matrix->rows; row++) {
        const int64_t length = matrix->offsets[row + 1] - matrix->offsets[row];
        facts.row_min = length < facts.row_min ? length : facts.row_min;
        facts.row_max = length > facts.row_max ? length : facts.row_max;
        facts.empty_rows += length == 0;
    }
    snprintf(facts.pattern_hash, sizeof facts.pattern_hash, "%016" PRIx64,
             matrix_pattern_hash(matrix));
    return facts;
}

static void print_csv_header(void)
{
    puts("matrix,rows,cols,nnz,sum_real,sum_imag,field,density,row_min,row_mean,row_max,"
         "empty_rows,pattern_hash");
}

static void print_csv(const char *name, const struct matrix *matrix, const struct facts *facts)
{
    struct csv_row row = {.file = stdout};
    csv_put_text(&row, name);
    csv_put_integer(&row, matrix->rows);
    csv_put_integer(&row, matrix->cols);
    csv_put_integer(&row, matrix->nnz);
    csv_put_real(&row, facts->sum_real, EXACT_DIGITS);
    csv_put_real(&row, facts->sum_imag, EXACT_DIGITS);
    csv_put_text(&row, matrix_field_name(matrix));
    csv_put_real(&row, facts->density, RATIO_DIGITS);
    csv_put_integer(&row, facts->row_min);
    csv_put_real(&row, facts->row_mean, RATIO_DIGITS);
    csv_put_integer(&row, facts->row_max);
    csv_put_integer(&row, facts->empty_rows);
    csv_put_text(&row, facts->pattern_hash);
    csv_end_row(&row);
}

static void print_text(const char *name, const struct matrix *matrix, const struct facts *facts)
{
    printf("%s\n", name);
    printf("  size          %" PRId64 " x %" PRId64 ", %s\n", matrix->rows, matrix->cols,
           matrix_field_name(matrix));
    printf("  entries       %" PRId64 " (%.3g%% of the positions)\n", matrix->nnz,
           100 * facts->density);
    printf("  row lengths   %" PRId64 " to %" PRId64 ", mean %.1f, %" PRId64 " empty\n",
           facts->row_min, facts->row_max, facts->row_mean, facts->empty_rows);
    if (matrix->imag)
        printf("  sum           %.12g%+.12gi\n", facts->sum_real, facts->sum_imag);
    else if (matrix->real)
        printf("  sum           %.12g\n", facts->sum_real);
    printf("  pattern hash  %s\n", facts->pattern_hash);
}

static bool describe(const struct input *input, const struct request *request, struct error *error)
{
    struct matrix matrix;
    if (!input_load(input, &matrix, error))
        return false;
    const struct facts facts = facts_of(&matrix);
    (request->csv ? print_csv : print_text)(input->name, &matrix, &facts);
    const bool done =
        !request->write_path || matrix_file_write(request->write_path, &matrix, error);
    matrix_free(&matrix);
    return done;
}

static bool check_write(const char *path, size_t matrices, struct error *error)
{
    const struct file_name name = file_name_of(path);
    if (name.compressed || name.archive || !strcmp(path, "-"))
        return error_set(
            error, EXIT_BAD_INPUT,
            "info: --write saves a plain text file; give a name such as out.mtx, not \"%s\"", path);
    return matrices <= 1 ||
           error_set(error, EXIT_BAD_INPUT, "info: --write takes one matrix, not %zu", matrices);
}

static enum exit_code describe_list(const struct input_list *inputs, const struct request *request)
{
    enum exit_code code = EXIT_CLEAN;
    struct error error;
    if (request->write_path && !check_write(request->write_path, inputs->count, &error))
        return error_report(&error);
    /* Keeps the output in step with the messages about bad inputs. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (request->csv)
        print_csv_header();
    for (size_t i = 0; i < inputs->count; i++)
        if (!describe(&inputs->items[i], request, &error))
            code = error_report(&error);
    return code;
}

static enum exit_code describe_arguments(char *const *arguments, int count,
                                         const struct request *request)
{
    enum exit_code listed = EXIT_CLEAN;
    struct error error;
    struct input_list inputs = {0};
    for (int i = 0; i < count; i++)
        if (!input_list_add(&inputs, arguments[i], &error))
            listed = error_report(&error);
    const enum exit_code described = describe_list(&inputs, request);
    input_list_free(&inputs);
    return described != EXIT_CLEAN ? described : listed;
}

enum exit_code command_info(int argc, char **argv)
{
    static const struct option options[] = {{"csv", no_argument, NULL, 'c'},
                                            {"write", required_argument, NULL, 'w'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    struct request request = {0};
    int option;
    while ((option = getopt_long(argc, argv, "h", options, NULL)) == 'c' || option == 'w') {
        if (option == 'c')
            request.csv = true;
        else
            request.write_path = optarg;
    }
    if (option == 'h') {
        print_help();
        return EXIT_CLEAN;
    }
    if (option == -1 && optind < argc)
        return describe_arguments(argv + optind, argc - optind, &request);
    struct error error;
    error_set(&error, EXIT_BAD_INPUT, "usage: " USAGE "; see --help");
    return error_report(&error);
}
