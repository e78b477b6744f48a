#include "matrices/set.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "core/memory.h"
#include "core/paths.h"
#include "matrices/collection.h"
#include "matrices/generator.h"
#include "matrices/lines.h"

#define EXTENSION ".list"

bool set_is_list_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, EXTENSION) == 0;
}

static char *path_of_set(const char *argument)
{
    if (set_is_list_file(argument))
        return text_format("%s", argument);
    char *relative = text_format("sets/%s" EXTENSION, argument);
    char *path = path_of_data(relative);
    free(relative);
    return path;
}

bool set_named(const char *argument)
{
    char *path = path_of_set(argument);
    const bool shipped = !strchr(argument, '/') && access(path, F_OK) == 0;
    free(path);
    return shipped || set_is_list_file(argument);
}

static bool visit_member(const char *text, set_visitor *visit, void *context, struct error *error)
{
    const size_t length = word_length(text);
    const char *rest = skip_blanks(text + length);
    if (*rest != '\n' && *rest != '#')
        return error_set(error, EXIT_BAD_INPUT, "\"%s\" follows a matrix; write one a line",
                         show_word(rest).text);
    char *member = text_format("%.*s", (int)length, text);
    const bool visited =
        generator_named(member) || collection_named(member)
            ? visit(context, member, error)
            : error_set(error, EXIT_BAD_INPUT, "\"%s\" is neither a generator nor GROUP/NAME",
                        show_word(text).text);
    free(member);
    return visited;
}

static bool visit_lines(struct line_reader *reader, struct line_block *block, set_visitor *visit,
                        void *context, struct error *error)
{
    bool any = false;
    while (lines_read(reader, block, error)) {
        if (!block->bytes)
            return any || error_set(error, EXIT_BAD_INPUT, "%s: the list names no matrix",
                                    source_name(reader->source));
        for (const char *text = block->text; text < block->text + block->bytes;
             text = next_line(text)) {
            reader->line++;
            text = skip_blanks(text);
            if (*text == '\n' || *text == '#')
                continue;
            if (!visit_member(text, visit, context, error))
                return lines_fail_at(reader, error);
            any = true;
        }
    }
    return lines_fail_after(reader, error);
}

bool set_visit(const char *argument, set_visitor *visit, void *context, struct error *error)
{
    char *path = path_of_set(argument);
    struct source *source = source_open(path, error);
    struct line_reader *reader = memory_new(1, sizeof *reader);
    struct line_block *block = memory_new(1, sizeof *block);
    const bool visited = source && lines_start(reader, source, error) &&
                         visit_lines(reader, block, visit, context, error);
    free(block);
    free(reader);
    free(path);
    return source_close(source, visited, error);
}

/* The first line of a set that ships is a comment that describes it. */
static void print_set(FILE *file, const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    FILE *list = fopen(path, "re");
    free(path);
    if (!list)
        return;
    char line[128];
    if (fgets(line, sizeof line, list))
        fprintf(file, "  %-15.*s %s", (int)(strlen(name) - strlen(EXTENSION)), name,
                line + strspn(line, "# "));
    fclose(list);
}

void set_print_help(FILE *file)
{
    char *folder = path_of_data("sets");
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (set_is_list_file(entries[i]->d_name))
            print_set(file, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(folder);
}
