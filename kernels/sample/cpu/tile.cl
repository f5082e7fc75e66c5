// The pixels that one work-item makes, and where its batch item lies in each tensor.
#include "sample/cpu/points.cl"

typedef struct {
    int first_x, end_x, first_y, end_y, z, channel_group;
    const global SourceBits* source;
    global DestinationBits* destination;
    Field field;
} Tile;

// `number` counts tiles along x and y, then planes, groups of channels and the batch.
INLINE Tile locate_tile(const global uchar* source, global uchar* destination,
                        const global uchar* coordinates, const SampleParameters* p, Item number) {
    Tile tile;
    tile.first_x = take_digit(&number, p->x_tiles) * p->tile_width.value;
    tile.first_y = take_digit(&number, p->y_tiles) * p->tile_height.value;
    tile.z = take_digit(&number, p->depth);
    tile.channel_group = take_digit(&number, p->channel_groups);
    const int batch = (int)number;
    tile.end_x = min(tile.first_x + (int)p->tile_width.value, p->axes[0].length);
    tile.end_y = min(tile.first_y + (int)p->tile_height.value, p->axes[1].length);
    tile.source = (const global SourceBits*)(source + to_bytes(p->header.origins.source)) +
                  batch * to_index(p->source_batch_step);
    tile.destination =
        (global DestinationBits*)(destination + to_bytes(p->header.origins.destination)) +
        batch * to_index(p->destination_batch_step);
    tile.field = open_field(
        (const global CoordinateBits*)(coordinates + to_bytes(p->header.origins.coordinates)) +
            batch * to_index(p->coordinates.batch.step),
        &p->coordinates);
    return tile;
}
