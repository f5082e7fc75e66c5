// The four channels of a work-item that samples: which it reads, their fill, and finishing them.
// Options: those of input.cl, output.cl and sample/channels.cl.
#include "plain/input.cl"
#include "plain/output.cl"
#include "sample/channels.cl"

#define EACH_LANE(function, own, channels)                                      \
    function(tables, own, (channels).s0), function(tables, own, (channels).s1), \
        function(tables, own, (channels).s2), function(tables, own, (channels).s3)

INLINE Channels find_slice(TABLES, ChannelTables own, Step step, const OutputGrid* grid,
                           Output at) {
    const int4 outputs = channels_of(grid, at);
    return find_channels(
        step, WHOLE_SLICES ? (int4)at.channel : (int4)(EACH_LANE(source_channel, own, outputs)));
}

INLINE Values slice_fill(TABLES, ChannelTables own, const OutputGrid* grid, Output at) {
    const int4 outputs = channels_of(grid, at);
    return (Values)(EACH_LANE(channel_fill, own, outputs));
}

INLINE void write_slice(DESTINATION, TABLES, ChannelTables own, Step origin, const OutputGrid* grid,
                        Output at, Values values) {
    const int4 outputs = channels_of(grid, at);
#define FINISH(k) finish_channel(tables, own, outputs.s##k, values.LANE_##k)
    write_output(destination, tables, origin, grid, at, FINISH(0), FINISH(1), FINISH(2), FINISH(3));
}
