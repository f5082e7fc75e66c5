// What convolve.cl and convolve_fixed.cl share. A work-group makes a tile of the destination from
// up to TILE_COLUMNS columns of the source, which its items read side by side.
//   PLANAR_TILE  its channels follow one another, and are not interleaved
//   ELEMENTS     source columns for each work-item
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
    tile.x = take_digit(&number, p->x_tiles) * p->tile_width.value;
    tile.row_tile = take_digit(&number, p->y_tiles);
    tile.plane = locate_plane(tables, axes, number);
    tile.width = min((int)p->tile_width.value, (int)axes->x.length.value - tile.x);
    tile.first_x = tables[axes->x.first + tile.x] & -p->x_alignment;
    tile.last_x = tables[axes->x.first + tile.x + tile.width - 1] + axes->x.taps - 1;
    return tile;
}

INLINE int channels_in_row(const Axes* axes) {
    return axes->inner.value;
}

// Splits a column of a tile into its channel, which it returns, and its x.
INLINE int take_channel(const Axes* axes, Divider plane_pitch, Item* column) {
#if PLANAR_TILE
    Item channel = *column;
    *column = take_digit(&channel, plane_pitch);
    return (int)channel;
#else
    return take_digit(column, axes->inner);
#endif
}

// Between the columns of neighbouring pixels.
INLINE int pixel_pitch(const Axes* axes) {
    return PLANAR_TILE ? 1 : channels_in_row(axes);
}

INLINE int source_columns(const Axes* axes, Tile tile) {
    return (tile.last_x - tile.first_x + 1) * channels_in_row(axes);
}

// Pixel `i` of a source column, where a column is `pixels` wide.
INLINE SourceChannel locate_source_pixel(TABLES, const ConvolveParameters* p, Tile tile,
                                         Item column, int pixels, int i) {
    const Axes* axes = &p->axes;
    const int channel = tile.plane.first_channel +
                        min(take_channel(axes, p->plane_pitch, &column), channels_in_row(axes) - 1);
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

INLINE Window locate_window(TABLES, const ConvolveParameters* p, Tile tile, Item column) {
    const Axes* axes = &p->axes;
    const int in_slice = take_channel(axes, p->tile_width, &column);
    Window window = {tile.x + (int)column, tile.plane.first_channel + in_slice, 0, 0};
    if ((int)column < tile.width && window.channel < axes->stored_channels) {
        window.first = (tables[axes->x.first + window.x] - tile.first_x) * pixel_pitch(axes) +
                       in_slice * (PLANAR_TILE ? p->plane_pitch.value : 1);
        window.count = tables[axes->x.count + window.x];
    }
    return window;
}
