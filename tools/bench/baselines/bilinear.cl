// What mobile runtimes ship: a work-item blends four texels of an MNN image into one.
constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

// The work-items are slices, columns, and the rows of all batch items.
kernel void baseline(read_only image2d_t from, write_only image2d_t to, int4 count, int2 in,
                     int2 out, float4 map) {
    const int slice = get_global_id(0), x = get_global_id(1), row = get_global_id(2);
    if (slice >= count.x || x >= count.y || row >= count.z) {
        return;
    }
    const int batch = row / out.y, y = row % out.y;
    const float2 point = (float2)(x, y) * map.lo + map.hi;
    const int2 before = convert_int2(floor(point));
    const float2 past = point - convert_float2(before);
    const int2 corner = (int2)(slice, batch) * in;
    const int2 low = corner + clamp(before, (int2)0, in - 1);
    const int2 high = corner + clamp(before + 1, (int2)0, in - 1);
    const float4 top = mix(read_imagef(from, clamped, low),
                           read_imagef(from, clamped, (int2)(high.x, low.y)), past.x);
    const float4 bottom = mix(read_imagef(from, clamped, (int2)(low.x, high.y)),
                              read_imagef(from, clamped, high), past.x);
    write_imagef(to, (int2)(slice * out.x + x, row), mix(top, bottom, past.y));
}
