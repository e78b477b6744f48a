#include "suites/selection.h"

#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "suites/listing.h"

/* About a second of work, and as much memory as several workers cannot all be sure to have. */
static const double cost_of_running_alone = 1e9;

const char *const tier_names[] = {"quick", "nightly", "full", NULL};

/* Large enough for libraries to reorder them, or to turn to their tiled and dense kernels. */
static const struct {
    enum tier tier;
    const char *matrix;
} tier_inputs[] = {
    {TIER_QUICK, "pruned:1024:512:10"},    {TIER_QUICK, "stencil27:10:3"},
    {TIER_NIGHTLY, "window:2048:40:4"},    {TIER_NIGHTLY, "rmat:13:16"},
    {TIER_NIGHTLY, "pruned:1920:1920:10"}, {TIER_NIGHTLY, "pruned:6000:6000:1"},
    {TIER_NIGHTLY, "uniform:4096:12"},     {TIER_FULL, "generated"},
};

static bool wants(const struct selection *selection, enum suite suite)
{
    return !selection->suites || (selection->suites >> suite & 1);
}

/* `fields` are written as in a name, and take the place of those of `c`. */
static bool set_fields(struct sddmm_case *c, const char *fields, struct error *error)
{
    const struct sddmm_case before = *c;
    struct schema schema = sddmm_schema;
    schema.defaults = &before;
    char *name = text_format("%s/%s", schema.operation, fields);
    const bool ok = case_name_parse(&schema, name, c, error);
    free(name);
    return ok;
}

static bool check_values(const char *key, const struct chosen *chosen, struct error *error)
{
    const struct field *field = schema_field(&sddmm_schema, key, error);
    double value;
    for (int i = 0; i < chosen->count; i++)
        if (!field_parse(field, chosen->items[i], &value, error))
            return false;
    return true;
}

static bool check_variant(const char *fields, struct error *error)
{
    struct sddmm_case c = *(const struct sddmm_case *)sddmm_schema.defaults;
    c.type = TYPE_CF32; /* so that imaginary parts count */
    if (!set_fields(&c, fields, error))
        return false;
    if (c.matrix[0] || c.suite != SUITE_NUMERICS)
        return error_set(error, EXIT_BAD_INPUT, "it cannot set matrix or suite");
    c.matrix[0] = '-';
    struct sddmm_case settled = c;
    case_settle(&settled);
    for (size_t i = 0; i < sddmm_schema.field_count; i++) {
        const struct field *field = &sddmm_schema.fields[i];
        if (!field->derived && field->kind != FIELD_TEXT &&
            field_get(field, &c) != field_get(field, &settled))
            return error_set(error, EXIT_BAD_INPUT, "in %s, %s has no effect on a matrix", fields,
                             field->key);
    }
    return true;
}

bool selection_check(const struct selection *selection, struct error *error)
{
    for (int i = 0; i < selection->variants.count; i++)
        if (!check_variant(selection->variants.items[i], error))
            return error_prefix(error, "--with");
    return check_values("k", &selection->k, error) &&
           check_values("type", &selection->types, error) &&
           check_values("layout", &selection->layouts, error);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void add_unless_listed(struct case_list *list, const char *name, const struct sddmm_case *c)
{
    if (tfind(name, &list->names, by_name))
        return;
    const double cost = case_cost(c);
    list->items = memory_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count] =
        (struct listed_case){text_format("%s", name), c->suite, cost,
                             c->suite == SUITE_TIMING || cost > cost_of_running_alone};
    tsearch(list->items[list->count++].name, &list->names, by_name);
}

bool case_name_matrix(const char *name, char label[FIELD_TEXT_BYTES], struct error *error)
{
    struct sddmm_case c;
    if (!case_read(name, NULL, &c, error))
        return false;
    memcpy(label, c.matrix, sizeof c.matrix);
    return true;
}

bool case_label_fits(const char *label, const struct matrix *matrix)
{
    char hash[FIELD_TEXT_BYTES];
    case_matrix_label("", true, matrix, hash);
    return !strcmp(label + strcspn(label, "@"), hash);
}

bool case_list_add_named(struct case_list *list, const char *name, const struct matrix *matrix,
                         struct error *error)
{
    struct sddmm_case c, sized;
    if (!case_read(name, NULL, &c, error) || !case_read(name, matrix, &sized, error))
        return false;
    char settled[CASE_NAME_BYTES];
    case_name_write(&sddmm_schema, &c, settled);
    add_unless_listed(list, settled, &sized);
    return true;
}

void case_list_free(struct case_list *list)
{
    tdestroy(list->names, free);
    free(list->items);
    *list = (struct case_list){0};
}

void listing_add(struct listing *listing, const struct sddmm_case *c)
{
    struct sddmm_case settled = *c;
    case_settle(&settled);
    char name[CASE_NAME_BYTES];
    case_name_write(&sddmm_schema, &settled, name);
    if (listing->selection->filter && fnmatch(listing->selection->filter, name, 0) != 0)
        return;
    case_take_sizes(&settled, listing->matrix);
    add_unless_listed(&listing->list, name, &settled);
}

static void set_own_fields(struct sddmm_case *c, const char *fields)
{
    struct error error;
    if (!set_fields(c, fields, &error)) {
        error_report(&error);
        abort();
    }
}

void listing_add_fields(struct listing *listing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *fields = text_vformat(format, arguments);
    va_end(arguments);
    struct sddmm_case c = listing->base;
    set_own_fields(&c, fields);
    free(fields);
    listing_add(listing, &c);
}

/* The layout is of op(A) and op(B), so an operand that a variant transposes changes its order. */
static void add_variants(struct listing *listing, const struct sddmm_case *plain)
{
    const struct chosen *variants = &listing->selection->variants;
    if (!variants->count)
        listing_add(listing, plain);
    for (int i = 0; i < variants->count; i++) {
        struct sddmm_case c = *plain;
        set_own_fields(&c, variants->items[i]);
        if (c.op_a != SGB_OP_NONE && !strstr(variants->items[i], "ordera"))
            c.order_a = !c.order_a;
        if (c.op_b != SGB_OP_NONE && !strstr(variants->items[i], "orderb"))
            c.order_b = !c.order_b;
        listing_add(listing, &c);
    }
}

/*
 * On uniform data the bound grows faster with k than the result does. Whole numbers show a lost
 * term, and probes a lost bit, however long k is.
 */
static void add_for_suite(struct listing *listing, struct sddmm_case c, bool is_first_layout)
{
    if (c.suite == SUITE_NUMERICS)
        c.data = DATA_INTEGERS;
    add_variants(listing, &c);
    c.data = DATA_PROBE;
    if (c.suite == SUITE_NUMERICS && is_first_layout)
        add_variants(listing, &c);
}

static const struct chosen *or_usual(const struct chosen *chosen, const struct chosen *usual)
{
    return chosen->count ? chosen : usual;
}

void list_matrix_cases(struct listing *listing, enum suite suite)
{
    static const struct chosen usual_k = {{"32", "128", "256"}, 3}, f32 = {{"f32"}, 1};
    static const struct chosen rc = {{"rc"}, 1}, all_layouts = {{"rc", "rr", "cc", "cr"}, 4};
    const struct selection *selection = listing->selection;
    const struct chosen *k = or_usual(&selection->k, &usual_k);
    const struct chosen *types = or_usual(&selection->types, &f32);
    for (int t = 0; t < types->count; t++) {
        for (int i = 0; i < k->count; i++) {
            const bool all = suite == SUITE_NUMERICS && i == 0;
            const struct chosen *layouts = or_usual(&selection->layouts, all ? &all_layouts : &rc);
            for (int l = 0; l < layouts->count; l++) {
                char *fields = text_format("suite=%s/type=%s/k=%s/ordera=%c/orderb=%c",
                                           suite_names[suite], types->items[t], k->items[i],
                                           layouts->items[l][0], layouts->items[l][1]);
                struct sddmm_case c = listing->base;
                set_own_fields(&c, fields);
                free(fields);
                add_for_suite(listing, c, l == 0);
            }
        }
    }
}

bool selection_add_inputs(const struct selection *selection, struct input_list *inputs,
                          struct error *error)
{
    if (!wants(selection, SUITE_NUMERICS) && !wants(selection, SUITE_TIMING))
        return true;
    for (size_t i = 0; i < COUNT_OF(tier_inputs); i++) {
        /* The full tier's patterns are there to be timed. */
        const bool of_use = tier_inputs[i].tier < TIER_FULL || wants(selection, SUITE_TIMING);
        if (tier_inputs[i].tier <= selection->tier && of_use &&
            !input_list_add(inputs, tier_inputs[i].matrix, error))
            return false;
    }
    return true;
}

static bool is_only_timed(const struct selection *selection, const struct input *input)
{
    for (size_t i = 0; i < COUNT_OF(tier_inputs); i++)
        if (!strcmp(tier_inputs[i].matrix, input->name))
            return false;
    return !selection->own_inputs;
}

struct case_list selection_cases(const struct selection *selection, const struct input *input,
                                 const struct matrix *matrix)
{
    struct listing listing = {
        selection, matrix, *(const struct sddmm_case *)sddmm_schema.defaults, {0}};
    listing.base.seed = selection->seed;
    if (input) {
        case_matrix_label(input->name, input->path, matrix, listing.base.matrix);
        if (wants(selection, SUITE_NUMERICS) && !is_only_timed(selection, input))
            list_numerics_cases(&listing);
        if (wants(selection, SUITE_TIMING))
            list_matrix_cases(&listing, SUITE_TIMING);
        return listing.list;
    }
    /* Beside a matrix, the status suite runs only where it is asked for by name. */
    if (wants(selection, SUITE_STATUS) && (selection->suites || !selection->own_inputs))
        list_status_cases(&listing);
    if (wants(selection, SUITE_NUMERICS) && !selection->own_inputs)
        list_numerics_cases(&listing);
    return listing.list;
}
