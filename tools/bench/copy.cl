// The benchmark's own kernels: the plain copies that define the floor, and a gather for its check.

// A work-group copies one contiguous block, `steps` vectors for each work-item.
kernel void copy_buffer(global const uint4* restrict from, global uint4* restrict to, uint steps) {
    const uint width = get_local_size(0);
    const uint first = get_group_id(0) * width * steps + get_local_id(0);
    from += first;
    to += first;
    for (size_t step = 0; step < steps; ++step) {
        to[step * width] = from[step * width];
    }
}

#ifdef __IMAGE_SUPPORT__
constant sampler_t unfiltered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// A work-item copies four texels of a column, with all reads in flight at once. A group's items
// take neighbouring rows together, because NVIDIA stores rows in pairs.
kernel void copy_image(read_only image2d_t from, write_only image2d_t to) {
    const int2 down = (int2)(0, get_local_size(1));
    const int2 at = (int2)(get_global_id(0), get_group_id(1) * 4 * down.y + get_local_id(1));
    const float4 first = read_imagef(from, unfiltered, at);
    const float4 second = read_imagef(from, unfiltered, at + down);
    const float4 third = read_imagef(from, unfiltered, at + 2 * down);
    const float4 fourth = read_imagef(from, unfiltered, at + 3 * down);
    write_imagef(to, at, first);
    write_imagef(to, at + down, second);
    write_imagef(to, at + 2 * down, third);
    write_imagef(to, at + 3 * down, fourth);
}
#endif

// A work-item fetches the element of `size` bytes at one offset. A phone may lack `long`.
kernel void gather(global const uchar* from, global const uint2* offsets, uint size,
                   global uchar* to) {
    const size_t item = get_global_id(0);
    const size_t offset = (size_t)offsets[item].hi << 16 << 16 | offsets[item].lo;
    for (uint byte = 0; byte < size; ++byte) {
        to[item * size + byte] = from[offset + byte];
    }
}
