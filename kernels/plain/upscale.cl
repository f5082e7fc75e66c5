// Nearest. A work-item copies four channels of one pixel.
// An output's entry in an axis's table is its source index, or -1 outside the picture.
// Options: those of resize.cl.
#include "plain/resize.cl"

INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values) {
    const int x = *entry(tables, p->x, at.x, 1);
    const int y = *entry(tables, p->y, at.y, 1);
    const int z = DEPTH ? *entry(tables, more->z, at.z, 1) : 0;
    if (DEPTH) {
        plane = along(plane, more->z, max(z, 0));
    }
    *values = read_pixel(source, along(along(plane, p->y, max(y, 0)), p->x, max(x, 0)), channels);
    return (x | y | z) >= 0;
}

KERNEL plain_upscale(SOURCE, DESTINATION, TABLES, const PlainResize p) {
    resize(source, destination, tables, &p);
}
