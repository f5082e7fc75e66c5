// Nearest on every axis, at any ratio. A work-item loads a few columns of a few source rows once,
// and stores each row as often as it is picked.
// Options: those of band.cl, with INDEX_FORMULA and USE_ROUND from resize/axes.cl.
#include "resize/rows/seats.cl"

INLINE void resize_strip(TAP_SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                         Seat seat, int walk) {
    const Axes* axes = &p->axes;
    Strip strip;
    if (!locate_strip(tables, p, access, seat, walk, &strip)) {
        return;
    }

    ROLLED for (int number = strip.first_band; number < strip.end_band; ++number) {
        const Band band = read_band(tables, &strip, number);
        Value rows[ROWS][ELEMENTS];
        UNROLL for (int r = 0; r < ROWS; ++r) {
            load_columns(source, p, access, &strip, strip.source, band.of.rows[r], 0, rows[r]);
        }

        int y = band.of.bounds[0];
        DestinationOffset row = strip.plane.destination + y * row_step(p);
        UNROLL for (int r = 0; r < ROWS; ++r) {
            WHILE_OUTPUTS(y < band.of.bounds[r + 1]) {
                store_columns(destination, tables, axes, access, &strip, row, y, rows[r]);
                y += ROW_PHASES;
                row += ROW_PHASES * row_step(p);
            }
        }
    }
}

KERNEL upscale(SOURCE, DESTINATION, TABLES, const BandParameters p) {
    RESIZE_STRIPS(p);
}
