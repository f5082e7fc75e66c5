// What convolve.cl and convolve_fixed.cl share. A work-group makes a tile of the destination from
// up to TILE_COLUMNS columns of the source, which its items read side by side.
//   ELEMENTS  source columns for each work-item, each GROUP_SIZE after the last
#include "resize/convolve/parameters.h"
#include "resize/planes.cl"

#define TILE_COLUMNS (GROUP_SIZE * ELEMENTS)

typedef struct {
    Plane plane;
    int x, width, row_tile;
    int first_x, last_x;  // in the source, in columns
} Tile;

INLINE Tile locate_tile(TABLES, const ConvolveParameters* p) {
    const Axes* axes = &p->axes;
    Item number = group_number();
    Tile tile;
    tile.x = take_digit(&number, p->x_tiles) * p->tile_width;
    tile.row_tile = take_digit(&number, p->y_tiles);
    tile.plane = locate_plane(tables, axes, number);
    tile.width = min(p->tile_width, (int)axes->x.length.value - tile.x);
    tile.first_x = tables[axes->x.first + tile.x];
    tile.last_x = tables[axes->x.first + tile.x + tile.width - 1] + axes->x.taps - 1;
    return tile;
}

INLINE int channels_in_row(const Axes* axes) {
    return axes->inner.value;
}

INLINE int source_columns(const Axes* axes, Tile tile) {
    return (tile.last_x - tile.first_x + 1) * channels_in_row(axes);
}

// Pixel `i` of the item's source column `e`, where a column is `pixels` wide.
INLINE SourceChannel locate_source_pixel(TABLES, const Axes* axes, Tile tile, int e, int pixels,
                                         int i) {
    Item column = (uint)get_local_id(0) + e * GROUP_SIZE;
    const int channel = tile.plane.first_channel + take_digit(&column, axes->inner);
    const int x = min(min(tile.first_x + (int)column, tile.last_x) * pixels + i, axes->x.highest);
    SourceChannel pixel =
        source_channel(tables, axes, min(channel, (int)axes->channel.length.value - 1));
    pixel.offset += picked_plane(tables, axes, tile.plane) + x * source_offset(axes->x.source_step);
    return pixel;
}

// A column of the tile's output.
typedef struct {
    int x, channel;
    int first;  // its first tap among the tile's source columns
    int count;  // 0 if it does not exist
} Window;

INLINE Window locate_window(TABLES, const Axes* axes, Tile tile, Item column) {
    const int in_slice = take_digit(&column, axes->inner);
    Window window = {tile.x + (int)column, tile.plane.first_channel + in_slice, 0, 0};
    if ((int)column < tile.width && window.channel < axes->stored_channels) {
        window.first =
            (tables[axes->x.first + window.x] - tile.first_x) * channels_in_row(axes) + in_slice;
        window.count = tables[axes->x.count + window.x];
    }
    return window;
}
