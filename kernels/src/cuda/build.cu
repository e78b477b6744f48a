/* Builds plans by sorting the entries. Stable sorts make each the same on every run. */
#include <utility>

#include "cuda/steps.cuh"

namespace
{

int32_t *as_indices(uint32_t *array)
{
    return reinterpret_cast<int32_t *>(array);
}

__global__ void key_by_panel(int count, const entry_list list, int panel_rows,
                             const sort_arrays sorted)
{
    const int i = thread_number();

    if (i < count)
        sorted.keys[i] = list.rows[sorted.numbers[i]] / panel_rows;
}

/* Marks each entry that starts a panel, or a new group of 2^`group_bits` columns within one. */
__global__ void mark_columns(int count, const entry_list list, const sort_arrays sorted,
                             int group_bits, uint32_t *marks)
{
    const int i = thread_number();

    if (i < count)
        marks[i] =
            i == 0 || sorted.keys[i] != sorted.keys[i - 1] ||
            (list.columns[sorted.numbers[i]] ^ list.columns[sorted.numbers[i - 1]]) >> group_bits;
}

/* Leaves the entries sorted by panel and then column, with their panels as keys. */
void sort_into_panels(planning &planning, int panel_rows)
{
    for_each(planning, key_by_panel, planning.survey.entries, planning.list, panel_rows,
             planning.sorted);
    sort_pairs(planning, planning.survey.entries, 0, (planning.rows - 1) / panel_rows);
}

/* For each entry of such panels, the groups of 2^`group_bits` columns that start up to it. */
void count_columns(planning &planning, int group_bits, uint32_t *counts)
{
    for_each(planning, mark_columns, planning.survey.entries, planning.list, planning.sorted,
             group_bits, counts);
    sum_prefixes(planning, counts, planning.survey.entries);
}

/* Padding sorts last. */
__global__ void key_by_band(int count, const entry_list list, uint32_t columns, int band_columns,
                            const sort_arrays sorted)
{
    const int i = thread_number();

    if (i >= count)
        return;

    const int column = list.columns[sorted.numbers[i]];

    sorted.keys[i] = column < 0 ? (columns - 1) / band_columns + 1 : column / band_columns;
}

__global__ void write_in_order(int count, const pattern pattern, const entry_list from,
                               const uint32_t *numbers, const entry_list to)
{
    const int i = thread_number();

    if (i >= count)
        return;
    to.rows[i] = from.rows[numbers[i]];
    to.columns[i] = from.columns[numbers[i]];
    to.positions[i] = static_cast<int32_t>(position_of_entry(&pattern, numbers[i]));
}

entry_list list_in_order(planning &planning)
{
    const sort_arrays &sorted = planning.sorted;
    const entry_list list = {as_indices(sorted.keys), as_indices(sorted.spare_keys),
                             as_indices(sorted.spare_numbers), planning.survey.entries, false};

    for_each(planning, write_in_order, list.count, planning.pattern, planning.list, sorted.numbers,
             list);
    return list;
}

/* Which of its panel's columns entry i has. `seen` counts columns over all panels. */
DEVICE int column_rank(const uint32_t *panels, const uint32_t *seen, int i)
{
    int first = 0;

    for (int last = i; first < last;) {
        const int middle = (first + last) / 2;

        if (panels[middle] < panels[i])
            first = middle + 1;
        else
            last = middle;
    }
    return static_cast<int>(seen[i] - seen[first]);
}

__global__ void mark_strips(int count, const uint32_t *panels, const uint32_t *seen,
                            uint32_t *marks)
{
    const int i = thread_number();

    if (i < count)
        marks[i] =
            (i == 0 || seen[i] != seen[i - 1]) && column_rank(panels, seen, i) % STRIP_COLUMNS == 0;
}

/*
 * spare_numbers counts the tiles up to each entry, and spare_keys the columns of strips. Each
 * entry's column in `list`, which no other thread reads, becomes one key of its tile, row and
 * column.
 */
__global__ void write_tiles(int count, const entry_list list, const sort_arrays sorted,
                            const tile_shape shape, const tile_list to, survey *survey)
{
    const int i = thread_number();

    if (i >= count)
        return;

    const uint32_t *const tiles_seen = sorted.spare_numbers;
    const int number = static_cast<int>(tiles_seen[i]) - 1;
    const int row = list.rows[sorted.numbers[i]], column = list.columns[sorted.numbers[i]];
    const int down = row % (1 << shape.row_bits);
    const int across =
        (shape.lists_columns ? column_rank(sorted.keys, sorted.spare_keys, i) : column) %
        (1 << shape.column_bits);
    tile &tile = to.tiles[number];

    if (i == 0 || tiles_seen[i] != tiles_seen[i - 1]) {
        tile.begin = i;
        tile.first_row = row - down;
        tile.first_column = column - across;
    }
    if (i == count - 1 || tiles_seen[i] != tiles_seen[i + 1])
        tile.end = i + 1;
    if (i == count - 1)
        survey->tiles = number + 1;
    if (shape.lists_columns)
        to.columns[number * STRIP_COLUMNS + strip_column_place(across)] = column;
    list.columns[sorted.numbers[i]] =
        (number << shape.row_bits | down) << shape.column_bits | across;
}

__global__ void key_by_position(int count, const pattern pattern, const sort_arrays sorted)
{
    const int i = thread_number();

    if (i < count)
        sorted.keys[i] = static_cast<uint32_t>(position_of_entry(&pattern, sorted.numbers[i]));
}

__global__ void key_by_cell(int count, const entry_list list, const sort_arrays sorted)
{
    const int i = thread_number();

    if (i < count)
        sorted.keys[i] = list.columns[sorted.numbers[i]];
}

__global__ void write_entries(int count, const pattern pattern, const sort_arrays sorted,
                              const tile_shape shape, const tile_list to, survey *survey)
{
    const int i = thread_number();

    if (i >= count)
        return;

    const uint32_t key = sorted.keys[i], tile_row = key >> shape.column_bits;
    const int position = static_cast<int>(position_of_entry(&pattern, sorted.numbers[i]));

    to.cells[i] = static_cast<uint16_t>(cell_of(tile_row % (1 << shape.row_bits),
                                                key % (1 << shape.column_bits), shape.column_bits));
    to.positions[i] = position;
    if (i == 0 || sorted.keys[i - 1] >> shape.column_bits != tile_row)
        to.biases[tile_row] = position - i;
    else if (position != position_of_entry(&pattern, sorted.numbers[i - 1]) + 1)
        survey->has_gaps = 1;
}

} // namespace

entry_list build_sweep(planning *planning, int32_t panel_rows)
{
    sort_into_panels(*planning, panel_rows);

    entry_list sweep = list_in_order(*planning);

    std::swap(sweep.rows, sweep.columns);
    return sweep;
}

entry_list build_bands(planning *planning, int32_t band_columns)
{
    const int count = planning->list.count;

    order_by_row(*planning);
    for_each(*planning, key_by_band, count, planning->list, planning->columns, band_columns,
             planning->sorted);
    sort_pairs(*planning, count, 0, (planning->columns - 1) / band_columns + 1);
    return list_in_order(*planning);
}

tile_list build_tiles(planning *planning, tile_shape shape, int32_t most_tiles)
{
    const int count = planning->survey.entries;
    sort_arrays &sorted = planning->sorted;
    /* ELL and BSR do not keep the entries of a row together, so tiles store in the order of C. */
    const bool by_position =
        planning->pattern.kind == PATTERN_PADDED || planning->pattern.block_dim > 1;
    tile_list list = {};

    list.row_bits = shape.row_bits;
    list.tiles = reinterpret_cast<tile *>(planning->tile_space.start);
    list.biases = reinterpret_cast<int32_t *>(list.tiles + most_tiles);
    list.columns = list.biases + (static_cast<int64_t>(most_tiles) << shape.row_bits);
    /* The columns that fill up a panel's last strip are column 0. */
    fill(*planning, list.tiles, 0, most_tiles * tile_bytes(shape));
    sort_into_panels(*planning, 1 << shape.row_bits);
    if (shape.lists_columns) {
        count_columns(*planning, 0, sorted.spare_keys);
        for_each(*planning, mark_strips, count, sorted.keys, sorted.spare_keys,
                 sorted.spare_numbers);
        sum_prefixes(*planning, sorted.spare_numbers, count);
    } else {
        count_columns(*planning, DENSE_BITS, sorted.spare_numbers);
    }
    for_each(*planning, write_tiles, count, planning->list, sorted, shape, list,
             planning->on_device);
    if (by_position) {
        for_each(*planning, key_by_position, count, planning->pattern, sorted);
        sort_pairs(*planning, count, 0, planning->list.count - 1);
    }
    for_each(*planning, key_by_cell, count, planning->list, sorted);
    sort_pairs(*planning, count, shape.column_bits + (by_position ? shape.row_bits : 0),
               (static_cast<uint32_t>(most_tiles) << (shape.row_bits + shape.column_bits)) - 1);
    list.cells = reinterpret_cast<uint16_t *>(sorted.spare_keys);
    list.positions = as_indices(sorted.spare_numbers);
    for_each(*planning, write_entries, count, planning->pattern, sorted, shape, list,
             planning->on_device);
    fetch_survey(*planning);
    list.count = planning->survey.tiles;
    if (!by_position && !planning->survey.has_gaps)
        list.positions = nullptr;
    return list;
}
