// Writes the grid that an affine warp samples at. A work-item writes one pixel's coordinates.
// Options: those of sample/coordinates.cl and lib/destination.cl.
#include "lib/destination.cl"
#include "sample/coordinates.cl"

KERNEL affine_grid(DESTINATION, COORDINATES, const AffineGridParameters p) {
    AGREE_WITH_HOST(p, 0);
    MOVE_DESTINATION(p.header.origins.destination);
    MOVE_COORDINATES(p.header);
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    const int x = take_digit(&number, p.lengths[0]);
    const int y = take_digit(&number, p.lengths[1]);
    const int z = take_digit(&number, p.lengths[2]);
    const int batch = (int)number;

    const Line line =
        open_line(coordinates, p.header.origins.coordinates, &p.coordinates, batch, z, x);
    const DestinationOffset pixel = destination_origin(p.header.origins.destination) +
                                    (batch * to_index(p.batch_step) + z * to_index(p.steps[2]) +
                                     y * to_index(p.steps[1]) + x * to_index(p.steps[0]));
    UNROLL for (int k = 0; k < RANK; ++k) {
        const float value = coordinate(coordinates, &p.coordinates, &line, y, k);
        store_run(destination, pixel + k * to_index(p.component_step), 1, &value);
    }
}
