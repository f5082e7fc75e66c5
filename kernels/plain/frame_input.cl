// Reading a pixel of a YUV frame as RGB, with the functions of input.cl. From here on, `source`
// stands for the frame's three planes.
//   THREE_LANES  the destination has no more channels than that
// Other options: those of lib/frame.cl.
#include "lib/frame.cl"

DEFINE_COLOUR_OF(int, float, clamp)

#if SOURCE_IMAGE
#define PLANE(name) read_only image2d_t name
#define MOVE_PLANE(name, origin)
#define plane_origin(origin, k) (to_texels(origin) + (int2)(FRAME->first_texels[k], 0))
#else
#define PLANE(name) const global SourceBits* restrict name
#define MOVE_PLANE(name, origin) \
    name = (const global SourceBits*)((const global uchar*)name + to_bytes(origin))
#define plane_origin(origin, k) moved_origin(origin)
#endif

typedef struct {
    SourceOffset y, u, v;
    const global Frame* frame;
} Cursor;

typedef int4 Channels;

INLINE Channels find_channels(Step step, int4 channels) {
    return channels;
}

INLINE Cursor first_pixel(TABLES, Origins origins) {
    const Cursor cursor = {plane_origin(origins.source, 0), plane_origin(origins.u, 1),
                           plane_origin(origins.v, 2), FRAME};
    return cursor;
}

INLINE SourceOffset step_in_plane(SourceOffset place, int2 words, int index) {
    const Step step = {words.x, words.y};
    return step_in_source(place, step, index);
}

// A FrameAxis is read as three vectors: field by field, Mali holds two registers for each offset.
INLINE Cursor moved(Cursor cursor, Step step, int index) {
    const global int4* way = (const global int4*)(cursor.frame->ways + step.x);
    const int4 head = way[0];
    const int start = head.s0, reversal = head.s1, chroma_shift = head.s2;
    const int pixel = start + (index ^ reversal);
    cursor.y = step_in_plane(cursor.y, way[1].hi, pixel);
    const int4 chroma = way[2];
    cursor.u = step_in_plane(cursor.u, chroma.lo, pixel >> chroma_shift);
    cursor.v = step_in_plane(cursor.v, chroma.hi, pixel >> chroma_shift);
    return cursor;
}

INLINE Step first_of(Origins origins) {
    return origins.source;
}

#undef SOURCE
#define SOURCE PLANE(y_plane), PLANE(u_plane), PLANE(v_plane)
#define source y_plane, u_plane, v_plane

#define MOVE_SOURCE_TO(origins)             \
    MOVE_PLANE(y_plane, first_of(origins)); \
    MOVE_PLANE(u_plane, (origins).u);       \
    MOVE_PLANE(v_plane, (origins).v)

INLINE Value colour_value(const global Frame* frame, int channel, int y, int u, int v) {
    const int colour = colour_of(&frame->colours, channel, y, u, v);
#if COPY_BITS || FIXED_POINT
    return colour;
#else
    return colour_to_float(colour);
#endif
}

INLINE Values read_pixel(SOURCE, Cursor pixel, const Channels* channels) {
    const global Frame* frame = pixel.frame;
    const int y = fetch_element(y_plane, pixel.y, SOURCE_IMAGE ? frame->lanes[0] : 0);
    const int u = fetch_element(u_plane, pixel.u, SOURCE_IMAGE ? frame->lanes[1] : 0);
    const int v = fetch_element(v_plane, pixel.v, SOURCE_IMAGE ? frame->lanes[2] : 0);
    const Value third = colour_value(frame, (*channels).s2, y, u, v);
    return (Values)(colour_value(frame, (*channels).s0, y, u, v),
                    colour_value(frame, (*channels).s1, y, u, v), third,
                    THREE_LANES ? third : colour_value(frame, (*channels).s3, y, u, v));
}
