// A work-group's results on their way through local memory, for rows that do not start on a sector
// of memory. The tile is a team wide and a few strips high, and goes on into the next planes. It
// lies as far past a multiple of 16 bytes as its place in the destination does, so that it is
// stored in aligned runs:
//
//   runs     |    |    |    |    |    |    |    |    |
//   segment     aaaaaaaaaaabbbbbbbbbbbccccccccccc        whole rows with no gaps are one segment,
//   stored      ..[  ] [  ] [  ] [  ] [  ] [  ] ..       and other rows are one each
//
//   TILE_LENGTH  the elements that a tile may hold; with 0, work-items store their own results
#include "lib/destination.cl"
#include "resize/rows/parameters.h"

#if TILE_LENGTH

#define TILE_RUN ((int)(tile_run_bytes / sizeof(DestinationBits)))

typedef struct {
    Item first_strip;
    Index top, start;  // its first row, counted through all planes, and its first element
    int team, rows, width;
    int skew;  // elements before its first in local memory
} Tile;

INLINE Index top_of_strip(TABLES, const BandParameters* p, Item strip) {
    const int band_group = take_digit(&strip, p->band_groups);
    return (Index)strip * (int)p->axes.y.length.value + tables[p->tile.tops + band_group];
}

INLINE Tile locate_tile(DESTINATION, TABLES, const BandParameters* p) {
    Tile tile;
    Item number = group_number();
    tile.team = take_digit(&number, p->teams);
    tile.first_strip = number * p->tile.strips;
    tile.top = top_of_strip(tables, p, tile.first_strip);
    const Item end = min(tile.first_strip + p->tile.strips, (Item)to_index(p->tile.all_strips));
    tile.rows = (int)(top_of_strip(tables, p, end) - tile.top);
    const int most_width = p->team.value * ELEMENTS;
    tile.width = min(most_width, p->columns - tile.team * most_width);
    tile.start = tile.top * to_index(p->axes.y.destination_step) + tile.team * most_width;
    tile.skew = ((uint)(size_t)destination / sizeof(DestinationBits) + (uint)tile.start) % TILE_RUN;
    return tile;
}

INLINE void store_tile(DESTINATION, const BandParameters* p, Tile tile,
                       const local DestinationBits* elements) {
    const TileLayout layout = p->tile;
    const Index pitch = to_index(p->axes.y.destination_step);
    const int segments = layout.is_one_segment ? 1 : tile.rows;
    const int length = layout.is_one_segment ? tile.rows * tile.width : tile.width;
    const int runs =
        layout.is_one_segment ? length / TILE_RUN : tile.rows * (int)layout.runs_in_segment.value;
    ROLLED for (int i = get_local_id(0); i < runs; i += GROUP_SIZE) {
        Item segment = i;
        int x = take_digit(&segment, layout.runs_in_segment) * TILE_RUN;
        const int first = tile.skew + (int)segment * layout.pitch;
        x += -first & (TILE_RUN - 1);
        if (x + TILE_RUN <= length) {
            TAKES_PATH(tile_runs);
            *(global uint4*)(destination + (tile.start + (int)segment * pitch + x)) =
                *(const local uint4*)(elements + first + x);
        }
    }
    ROLLED for (uint i = get_local_id(0); i < (uint)segments * TILE_RUN; i += GROUP_SIZE) {
        const int segment = i / TILE_RUN, lane = i % TILE_RUN;
        const int first = tile.skew + segment * layout.pitch;
        const Index start = tile.start + segment * pitch;
        const int head = min(-first & (TILE_RUN - 1), length);
        const int tail = head + ((length - head) & -TILE_RUN) + lane;
        if (lane < head) {
            destination[start + lane] = elements[first + lane];
        }
        if (tail < length) {
            destination[start + tail] = elements[first + tail];
        }
    }
}

#endif
