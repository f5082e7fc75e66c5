// Nearest on every axis, at any ratio. A work-item loads a few columns of a few source rows once,
// and stores each row as often as it is picked.
// Options: those of band.cl, with INDEX_FORMULA and USE_ROUND from resize/axes.cl.
#include "resize/rows/band.cl"

INLINE void resize_strip(SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                         int walk) {
    const Axes* axes = &p->axes;
    Strip strip;
    locate_strip(tables, p, access, walk, &strip);
    const SourceOffset plane = picked_plane(tables, axes, strip.plane);
    const DestinationOffset row_step = destination_offset(axes->y.destination_step);

    ROLLED for (int number = strip.first_band; number < strip.end_band; ++number) {
        const Band band = read_band(tables, p, number);
        Value rows[ROWS][ELEMENTS];
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const SourceOffset row = plane + band.of.rows[r] * source_offset(axes->y.source_step);
            load_columns(source, axes, access, &strip, row, 0, rows[r]);
        }

        int y = band.of.bounds[0];
        DestinationOffset row = strip.plane.destination + y * row_step;
        UNROLL for (int r = 0; r < ROWS; ++r) {
            ROLLED for (; y < band.of.bounds[r + 1];
                        y += ROW_PHASES, row += ROW_PHASES * row_step) {
                store_columns(destination, tables, axes, access, &strip, row, y, rows[r]);
            }
        }
    }
}

KERNEL upscale(SOURCE, DESTINATION, TABLES, const BandParameters p) {
    resize_with_widest_access(source, destination, tables, &p);
}
