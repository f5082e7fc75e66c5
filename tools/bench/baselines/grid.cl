// What mobile runtimes ship: linear grid sample with zeros. The arguments are bilinear.cl's.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float4 tap(read_only image2d_t from, int2 corner, int2 in, int2 pixel) {
    const bool inside = pixel.x >= 0 && pixel.x < in.x && pixel.y >= 0 && pixel.y < in.y;
    return inside ? read_imagef(from, clamped, corner + pixel) : 0;
}

kernel void baseline(read_only image2d_t from, write_only image2d_t to, int4 count, int2 in,
                     int2 out, float4 map, const global float2* grid) {
    const int slice = get_global_id(0), x = get_global_id(1), row = get_global_id(2);
    if (slice >= count.x || x >= count.y || row >= count.z) {
        return;
    }
    const float2 point = grid[row * out.x + x] * map.lo + map.hi;
    const int2 low = convert_int2(floor(point));
    const float2 past = point - convert_float2(low);
    const int2 corner = (int2)(slice, row / out.y) * in;
    const float4 top =
        mix(tap(from, corner, in, low), tap(from, corner, in, low + (int2)(1, 0)), past.x);
    const float4 bottom =
        mix(tap(from, corner, in, low + (int2)(0, 1)), tap(from, corner, in, low + 1), past.x);
    write_imagef(to, (int2)(slice * out.x + x, row), mix(top, bottom, past.y));
}
