// What mobile runtimes ship: a work-item copies one texel. The arguments are bilinear.cl's.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void baseline(read_only image2d_t from, write_only image2d_t to, int4 count, int2 in,
                     int2 out, float4 map) {
    const int slice = get_global_id(0), x = get_global_id(1), row = get_global_id(2);
    if (slice >= count.x || x >= count.y || row >= count.z) {
        return;
    }
    const int batch = row / out.y, y = row % out.y;
    const int2 pixel = convert_int2(floor((float2)(x, y) * map.lo + map.hi));
    const int2 place = (int2)(slice, batch) * in + clamp(pixel, (int2)0, in - 1);
    write_imagef(to, (int2)(slice * out.x + x, row), read_imagef(from, clamped, place));
}
