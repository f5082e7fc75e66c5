// What each of the destination's channels has of its own.
// Options: those of lib/stages.cl, and
//   REORDER  a table says which of the source's channels it takes
#include "lib/stages.cl"
#include "sample/parameters.h"

INLINE int source_channel(TABLES, ChannelTables own, int channel) {
    return REORDER ? tables[own.order + channel] : channel;
}

// It stands for a pixel, so it is blended and normalised as one.
INLINE Result channel_fill(TABLES, ChannelTables own, int channel) {
    const global ChannelConstants* constants =
        (const global ChannelConstants*)(tables + own.constants + channel * own.constants_step);
    return result_from_bits(constants->fill[0], constants->fill[1]);
}

INLINE Result finish_channel(TABLES, ChannelTables own, int channel, Value value) {
    return finish(tables, own.constants + channel * own.constants_step, value, true);
}
