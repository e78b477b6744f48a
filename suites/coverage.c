#include "suites/coverage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "core/record.h"
#include "suites/axes.h"
#include "suites/case.h"

enum { LARGE_SIZE = 100 };
enum mark { MARK_NONE, MARK_ASKED, MARK_JUDGED };

struct path_count {
    char name[PATH_NAME_BYTES];
    int64_t cases;
};

struct coverage {
    struct path_count *paths; /* in the order of their names */
    size_t path_count;
    struct space *space;
    int64_t asked, judged, large;
    unsigned char pairs[MAX_LEVELS][MAX_LEVELS];
};

struct coverage *coverage_new(void)
{
    struct coverage *coverage = memory_new(1, sizeof *coverage);
    coverage->space = axes_space("", NULL, false);
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    if (!coverage)
        return;
    free(coverage->space);
    free(coverage->paths);
    free(coverage);
}

void coverage_add(struct coverage *coverage, const char *case_name, const struct matrix *matrix,
                  bool judged)
{
    struct sddmm_case c;
    struct error error;
    if (!case_read(case_name, matrix, &c, &error) || c.suite == SUITE_STATUS || !c.entries)
        return;
    coverage->asked++;
    coverage->judged += judged;
    coverage->large += judged && c.m > LARGE_SIZE && c.n > LARGE_SIZE && c.k > LARGE_SIZE;

    int levels[MAX_AXES];
    space_locate(coverage->space, &c, levels);
    const unsigned char mark = judged ? MARK_JUDGED : MARK_ASKED;
    for (int i = 0; i < coverage->space->axis_count; i++)
        for (int j = 0; j < i && levels[i] >= 0; j++)
            if (levels[j] >= 0 && coverage->pairs[levels[i]][levels[j]] < mark)
                coverage->pairs[levels[i]][levels[j]] = mark;
}

char *coverage_describe(const struct coverage *coverage)
{
    if (!coverage->asked)
        return NULL;
    int asked = 0, judged = 0;
    for (int i = 0; i < MAX_LEVELS; i++) {
        for (int j = 0; j < i; j++) {
            asked += coverage->pairs[i][j] != MARK_NONE;
            judged += coverage->pairs[i][j] == MARK_JUDGED;
        }
    }
    return text_format("values judged in %" PRId64 " cases (%" PRId64
                       " with m, n and k over %d), covering %d of the %d pairs of levels asked for",
                       coverage->judged, coverage->large, LARGE_SIZE, judged, asked);
}

void coverage_add_path(struct coverage *coverage, const char *path)
{
    size_t at = 0;
    while (at < coverage->path_count && strcmp(coverage->paths[at].name, path) < 0)
        at++;
    if (at == coverage->path_count || strcmp(coverage->paths[at].name, path) != 0) {
        struct path_count *paths = coverage->paths =
            memory_grow(coverage->paths, coverage->path_count, sizeof *paths);
        memmove(paths + at + 1, paths + at, (coverage->path_count++ - at) * sizeof *paths);
        paths[at].cases = 0;
        text_put(paths[at].name, sizeof paths[at].name, "%s", path);
    }
    coverage->paths[at].cases++;
}

char *coverage_describe_paths(const struct coverage *coverage)
{
    char *text = NULL;
    for (size_t i = 0; i < coverage->path_count; i++)
        text_append(&text, "%s %s %" PRId64, i ? "," : "cases by path:", coverage->paths[i].name,
                    coverage->paths[i].cases);
    return text;
}
