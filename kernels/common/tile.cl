// What convolve.cl and convolve_fixed.cl share. A work-group makes a tile of the destination from
// up to TILE_COLUMNS columns of the source, which its items read side by side.
//   ELEMENTS     source columns for each work-item
//   INTERLEAVED  a row may hold several channels
#include "common/roles.cl"

#define TILE_COLUMNS (GROUP_SIZE * ELEMENTS)

typedef struct {
    Plane plane;
    int x, width, row_tile;
    int first_x, last_x;  // in the source
} Tile;

// The kernels test this instead of returning early, because PoCL 3 miscompiles the branches that
// follow a conditional barrier.
INLINE bool group_has_work(const Roles* roles) {
    return group_number() * GROUP_SIZE < (Item)to_index(roles->header.items);
}

INLINE Tile locate_tile(TABLES, const ConvolveParameters* p) {
    const Roles* roles = &p->roles;
    Item number = group_number();
    Tile tile;
    tile.x = take_digit(&number, p->x_tiles) * p->tile_width;
    tile.row_tile = take_digit(&number, p->y_tiles);
    tile.plane = locate_plane(tables, roles, number);
    tile.width = min(p->tile_width, (int)roles->x.length.value - tile.x);
    tile.first_x = tables[roles->x.first + tile.x];
    tile.last_x =
        min(tables[roles->x.first + tile.x + tile.width - 1] + roles->x.taps - 1, roles->x.highest);
    return tile;
}

INLINE int channels_in_row(const Roles* roles) {
#ifdef INTERLEAVED
    return roles->inner.value;
#else
    return 1;
#endif
}

// Leaves the column's x in `column`.
INLINE int take_channel(const Roles* roles, Item* column) {
#ifdef INTERLEAVED
    return take_digit(column, roles->inner);
#else
    return 0;
#endif
}

// The item's columns of the source, each GROUP_SIZE after the last.
INLINE void locate_source_columns(TABLES, const Roles* roles, Tile tile, SourceChannel* columns) {
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        Item x = (uint)get_local_id(0) + e * GROUP_SIZE;
        const int channel = tile.plane.first_channel + take_channel(roles, &x);
        columns[e] =
            source_channel(tables, roles, min(channel, (int)roles->channel.length.value - 1));
        columns[e].offset +=
            picked_plane(tables, roles, tile.plane) +
            min(tile.first_x + (int)x, tile.last_x) * source_offset(roles->x.source_step);
    }
}

// A column of the tile's output.
typedef struct {
    int x, channel;
    int first;  // its first tap among the tile's source columns
    int count;  // 0 if it does not exist
} Window;

INLINE Window locate_window(TABLES, const Roles* roles, Tile tile, Item column) {
    const int in_slice = take_channel(roles, &column);
    Window window = {tile.x + (int)column, tile.plane.first_channel + in_slice, 0, 0};
    if ((int)column < tile.width && window.channel < roles->stored_channels) {
        window.first =
            (tables[roles->x.first + window.x] - tile.first_x) * channels_in_row(roles) + in_slice;
        window.count = tables[roles->x.count + window.x];
    }
    return window;
}

// x's weights are stored tap by tap, so that neighbouring items read neighbouring weights.
INLINE Value window_weight(TABLES, const Roles* roles, Window window, int tap) {
    return weight_at(tables, roles->x.weights + window.x + tap * roles->x.length.value);
}
