#include "core/csv_file.h"

#include <csv.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/paths.h"
#include "core/source.h"

#define FORM "the file must be comma-separated UTF-8, with its header first"

static bool needs_guard(const char *text)
{
    return text[0] && strchr("=+-@\t\r'", text[0]);
}

static void begin_cell(struct csv_row *row)
{
    if (row->cells++)
        fputc(',', row->file);
}

void csv_put_text(struct csv_row *row, const char *text)
{
    begin_cell(row);
    char *guarded = needs_guard(text) ? text_format("'%s", text) : NULL;
    const char *cell = guarded ? guarded : text;
    if (strpbrk(cell, ",\"\r\n\t "))
        csv_fwrite(row->file, cell, strlen(cell));
    else
        fputs(cell, row->file);
    free(guarded);
}

void csv_put_integer(struct csv_row *row, int64_t value)
{
    begin_cell(row);
    fprintf(row->file, "%" PRId64, value);
}

void csv_put_real(struct csv_row *row, double value, int digits)
{
    begin_cell(row);
    fprintf(row->file, "%.*g", digits, value);
}

void csv_end_row(struct csv_row *row)
{
    fputc('\n', row->file);
    row->cells = 0;
}

struct reader {
    const struct csv_layout *layout;
    size_t column_count;
    size_t *positions;   /* of each wanted column in the file, or SIZE_MAX */
    const char **wanted; /* the current row's cells at those positions */
    char *text;          /* the current row's cells, end to end */
    size_t text_bytes, text_capacity;
    size_t *starts; /* of each cell in `text` */
    size_t cell_count, most_cells, header_cells, rows;
    csv_visitor *visit;
    void *context;
    struct error *error;
    bool ok;
};

static void on_cell(void *text, size_t length, void *context)
{
    struct reader *reader = context;
    const char *cell = length ? text : "";
    const size_t guard = cell[0] == '\'' && needs_guard(cell + 1), bytes = length - guard + 1;
    while (reader->text_capacity < reader->text_bytes + bytes) {
        reader->text = memory_grow(reader->text, reader->text_capacity, 1);
        reader->text_capacity = reader->text_capacity ? 2 * reader->text_capacity : 1;
    }
    if (reader->cell_count == reader->most_cells)
        reader->starts = memory_grow(reader->starts, reader->most_cells++, sizeof *reader->starts);
    reader->starts[reader->cell_count++] = reader->text_bytes;
    memcpy(reader->text + reader->text_bytes, cell + guard, bytes);
    reader->text_bytes += bytes;
}

static const char *cell_at(const struct reader *reader, size_t position)
{
    return position < reader->cell_count ? reader->text + reader->starts[position] : "";
}

static bool take_header(struct reader *reader)
{
    reader->header_cells = reader->cell_count;
    for (size_t i = 0; i < reader->column_count; i++) {
        const char *column = reader->layout->columns[i];
        reader->positions[i] = SIZE_MAX;
        for (size_t at = 0; at < reader->cell_count; at++) {
            if (strcasecmp(cell_at(reader, at), column) != 0)
                continue;
            if (reader->positions[i] != SIZE_MAX)
                return error_set(reader->error, EXIT_BAD_INPUT,
                                 "the header has the column \"%s\" twice", column);
            reader->positions[i] = at;
        }
        if (reader->positions[i] == SIZE_MAX &&
            i + reader->layout->optional_count < reader->column_count)
            return error_set(reader->error, EXIT_BAD_INPUT, "the header has no column \"%s\"%s",
                             column, reader->cell_count == 1 ? "; " FORM : "");
    }
    return true;
}

static bool take_row(struct reader *reader)
{
    if (reader->cell_count != reader->header_cells)
        return error_set(reader->error, EXIT_BAD_INPUT, "%zu cells, but the header has %zu",
                         reader->cell_count, reader->header_cells);
    for (size_t i = 0; i < reader->column_count; i++)
        reader->wanted[i] = cell_at(reader, reader->positions[i]);
    return reader->visit(reader->context, reader->wanted, reader->error);
}

static void on_row(int terminator, void *context)
{
    (void)terminator;
    struct reader *reader = context;
    /* A spreadsheet saves an empty row as a line of commas. */
    const bool blank = reader->text_bytes == reader->cell_count;
    reader->rows += reader->ok;
    if (reader->ok && !blank)
        reader->ok = reader->header_cells ? take_row(reader) : take_header(reader);
    reader->cell_count = reader->text_bytes = 0;
}

static bool parse_source(struct source *source, const char *path, struct reader *reader)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    char buffer[1 << 16];
    size_t bytes = sizeof buffer;
    bool readable = true, well_formed = true;
    for (bool first = true; reader->ok && well_formed && bytes == sizeof buffer; first = false) {
        readable = source_read(source, buffer, sizeof buffer, &bytes, reader->error);
        if (!readable)
            break;
        const size_t skip = first && bytes >= 3 && !memcmp(buffer, byte_order_mark, 3) ? 3 : 0;
        well_formed = csv_parse(&parser, buffer + skip, bytes - skip, on_cell, on_row, reader) ==
                      bytes - skip;
    }
    if (readable && well_formed && !reader->layout->may_be_cut)
        well_formed = csv_fini(&parser, on_cell, on_row, reader) == 0;
    csv_free(&parser);

    if (!readable)
        return false;
    if (!reader->ok)
        return error_prefix(reader->error, "%s: row %zu", path, reader->rows);
    if (!well_formed)
        return error_set(reader->error, EXIT_BAD_INPUT, "%s: row %zu: a quote is out of place%s",
                         path, reader->rows + 1, reader->header_cells ? "" : "; " FORM);
    return reader->header_cells ||
           error_set(reader->error, EXIT_BAD_INPUT, "%s: the file is empty", path);
}

bool csv_read_layout(const char *path, const struct csv_layout *layout, csv_visitor *visit,
                     void *context, struct error *error)
{
    struct reader reader = {
        .layout = layout, .visit = visit, .context = context, .error = error, .ok = true};
    while (layout->columns[reader.column_count])
        reader.column_count++;
    reader.positions = memory_new(reader.column_count, sizeof *reader.positions);
    reader.wanted = memory_new(reader.column_count, sizeof *reader.wanted);

    char *compressed = text_format("%s.gz", path);
    const bool plain = access(path, F_OK) == 0, packed = !plain && access(compressed, F_OK) == 0;
    const bool excused = layout->may_be_absent && !plain && !packed;
    path = packed ? compressed : path;
    struct source *source = excused ? NULL : source_open(path, error);
    const bool ok =
        excused || source_close(source, source && parse_source(source, path, &reader), error);

    free(compressed);
    free(reader.text);
    free(reader.starts);
    free(reader.wanted);
    free(reader.positions);
    return ok;
}

bool csv_read(const char *path, const char *const *columns, csv_visitor *visit, void *context,
              struct error *error)
{
    return csv_read_layout(path, &(struct csv_layout){.columns = columns}, visit, context, error);
}

bool csv_read_data(const char *name, const char *const *columns, csv_visitor *visit, void *context,
                   struct error *error)
{
    char *path = path_of_data(name);
    const bool ok = csv_read(path, columns, visit, context, error);
    free(path);
    if (!ok)
        error->code = EXIT_INCOMPLETE;
    return ok;
}
