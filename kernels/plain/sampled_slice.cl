// The four channels of a work-item that samples: which it reads, their fill, and finishing them.
// Options: those of input.cl, output.cl and sample/channels.cl, and
//   FEW_REGISTERS  inside the loops over taps, hold as little as can be
#include "plain/input.cl"
#include "plain/output.cl"
#include "sample/channels.cl"

// With few registers, a compiler must neither unroll a loop over taps nor keep what it can work out
// again. These hide from it a loop's length, and that a block always runs: what is worked out in
// such a block is not kept for later.
#define tap_turns(count) (FEW_REGISTERS ? (count)*more->one : (count))
#define SURELY (!FEW_REGISTERS || more->one)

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
                        DestinationOffset place, Output at, Values values) {
    const int4 outputs = channels_of(grid, at);
#define FINISH(k) finish_channel(tables, own, outputs.s##k, values.LANE_##k)
    write_output(destination, origin, grid, place, at.channel, FINISH(0), FINISH(1), FINISH(2),
                 THREE_LANES ? (Result)0 : FINISH(3));
}
