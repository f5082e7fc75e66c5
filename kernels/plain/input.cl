// Reading four channels of a source pixel.
//   WHOLE_SLICES      they are one texel, or four packed elements, and in order
//   SOURCE_LANE_BITS  the source packs 2^this channels
// Other options: those of frame_input.cl, which reads YUV frames.
#include "lib/frame.h"
#include "lib/source.cl"
#include "plain/lanes.cl"

#if SOURCE_IMAGE
#define step_in_source step_in_image
#else
#define step_in_source step_in_buffer
#endif

#if SOURCE_YUV
#include "plain/frame_input.cl"
#else

#define MOVE_SOURCE_TO(origins) MOVE_SOURCE_BY((origins).source)

typedef struct {
    SourceOffset place;
    int lane;
} Cursor;

// Where the channels lie, from a pixel's first.
typedef struct {
    Cursor c0, c1, c2, c3;
    int adjacent;
} Channels;

INLINE Cursor find_channel(Step step, int channel) {
    const Cursor cursor = {step_in_source((SourceOffset)0, step, channel >> SOURCE_LANE_BITS),
                           lane_of(channel, SOURCE_LANE_BITS)};
    return cursor;
}

INLINE Channels find_channels(Step step, int4 channels) {
    const Channels found = {
        find_channel(step, channels.s0), find_channel(step, channels.s1),
        find_channel(step, channels.s2), find_channel(step, channels.s3),
        !SOURCE_LANE_BITS && to_index(step) == 1 && all(channels == channels.s0 + lane_numbers)};
    return found;
}

INLINE Value read_channel(SOURCE, Cursor pixel, Cursor channel) {
    return load_element(source, pixel.place + channel.place, pixel.lane + channel.lane);
}

INLINE Values read_pixel(SOURCE, Cursor pixel, const Channels* channels) {
#if SOURCE_IMAGE && WHOLE_SLICES
    const uint4 texel = fetch_run(source, pixel.place + channels->c0.place, 4);
    return (Values)(decode_source(run_element(texel, 0)), decode_source(run_element(texel, 1)),
                    decode_source(run_element(texel, 2)), decode_source(run_element(texel, 3)));
#else
#if !SOURCE_IMAGE && !PAIRED_WORDS
    if (WHOLE_SLICES || channels->adjacent) {
        const JOIN(BITS_OF(SOURCE_TYPE), _4) bits =
            vload4(0, source + (pixel.place + pixel.lane + channels->c0.place + channels->c0.lane));
        return (Values)(decode_source(bits.s0), decode_source(bits.s1), decode_source(bits.s2),
                        decode_source(bits.s3));
    }
#endif
    return (Values)(read_channel(source, pixel, channels->c0),
                    read_channel(source, pixel, channels->c1),
                    read_channel(source, pixel, channels->c2),
                    read_channel(source, pixel, channels->c3));
#endif
}

INLINE Cursor first_pixel(TABLES, Origins origins) {
    const Cursor cursor = {source_origin(origins.source), 0};
    return cursor;
}

INLINE Cursor moved(Cursor cursor, Step step, int index) {
    cursor.place = step_in_source(cursor.place, step, index);
    return cursor;
}

#endif
