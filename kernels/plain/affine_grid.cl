// Writes the grid that an affine warp samples at. A work-item writes one pixel's coordinates.
// Options: those of point.cl.
#include "plain/point.cl"

KERNEL plain_affine_grid(DESTINATION, COORDINATES, TABLES, const PlainSample p) {
    AGREE_WITH_HOST(p, 0);
    Output at;
    if (find_output(&p.grid, tables, &at)) {
        const float3 point = find_point(coordinates, tables, &p, at);
        const DestinationOffset place = place_of(tables, p.origins.destination, &p.grid, at);
        write_output(destination, p.origins.destination, &p.grid, place, at.channel, point.x,
                     point.y, point.z, 0);
    }
}
