// The pass along y, from the ring to the destination.
#include "cpu/common/tile.cl"
#include "parameters/resize.h"

// What finishing needs to know of each element of a ring row.
typedef struct {
#ifdef NORMALIZE
    float16 mean, inverse_deviation;
#endif
#ifdef FILL
    int16 fill, inside;
#endif
    int unused;
} Finish;

#if defined(NORMALIZE) || defined(FILL)
#define FINISH_VECTORS (longest_ring_row / LANES)

INLINE void describe_finish(TABLES, const CpuResizeParameters* p, const Tile* tile,
                            Finish* finish) {
    const RowLayout layout = p->destination;
    ROLLED for (int v = 0; v < layout.pitch / LANES; ++v) {
        finish[v] = (Finish){0};
    }
    ROLLED for (int c = 0; c < tile->channels; ++c) {
        const ChannelConstants channel =
            *(const global ChannelConstants*)(tables + p->constants +
                                              (tile->first_channel + c) * p->constants_step);
        ROLLED for (int x = 0; x < tile->width; ++x) {
            const uint place = layout.origin + c * layout.channel_pitch + x * layout.pixel_pitch;
            Finish* vector = finish + place / LANES;
#ifdef NORMALIZE
            ((float*)&vector->mean)[place % LANES] = channel.mean;
            ((float*)&vector->inverse_deviation)[place % LANES] = channel.inverse_deviation;
#endif
#ifdef FILL
            ((int*)&vector->fill)[place % LANES] = channel.fill[0];
            ((int*)&vector->inside)[place % LANES] =
                is_inside(&p->x, tile->first_x + x) &
                is_inside(&p->channel, tile->first_channel + c);
#endif
        }
    }
}
#else
#define FINISH_VECTORS 1
#define describe_finish(tables, p, tile, finish)
#endif

#define quantize_nearest_even(values) round_to_even(values)
#define quantize_half_up(values) round_down(values + 0.5f)
// As in common/pipeline.cl. The values come from integers, so they fit in one.
#define quantize_truncate(values) CONVERT(float, CONVERT(int, values*(1.0f + 0x1p-21f)))

INLINE Results finish_values(Values values, const Finish* finish, int vector, bool inside) {
#if defined(FIXED_POINT) && !defined(INTEGER_RESULTS)
    Results results = CONVERT(float, values);
#else
    Results results = values;
#endif
#ifdef QUANTIZE
    results = confine(JOIN(quantize_, QUANTIZE)(results), SOURCE_MIN, SOURCE_MAX);
#endif
#ifdef NORMALIZE
    results = (results - finish[vector].mean) * finish[vector].inverse_deviation;
#endif
#ifdef FILL
    results =
        (finish[vector].inside & (int)inside) != 0 ? results : as_results(finish[vector].fill);
#endif
    return results;
}

// One row of the destination, and the rows of the ring that it blends, which wrap around its end.
typedef struct {
    const Values* ring;
    int first, pitch, ring_size;  // in vectors
    Taps taps;
    int fixed_bits;
    const Finish* finish;
    bool inside;
} OutputRow;

INLINE void add_row(const OutputRow* row, int tap, int vector, int* place, Values* sum) {
    *sum = add_y_tap(*sum, row->ring[*place + vector], row->taps.weights[tap]);
    *place = *place + row->pitch == row->ring_size ? 0 : *place + row->pitch;
}

INLINE void store_vector(const OutputRow* row, int known_taps, int vector,
                         global DestinationBits* to, int count) {
    Values sum = EMPTY_SUM;
    int place = row->first;
    FOR_EACH_TAP(k, known_taps, row->taps.count, add_row(row, k, vector, &place, &sum));
    const Results results =
        finish_values(end_y_pass(sum, row->fixed_bits), row->finish, vector, row->inside);
    store_destination(encode_results(results), to, count);
}

INLINE void store_vectors(const OutputRow* row, int known_taps, int first, int count,
                          global DestinationBits* to, Index row_step) {
    ROLLED for (int vector = first; vector < first + count; ++vector, to += LANES) {
        fetch_early(to + row_step);
        store_vector(row, known_taps, vector, to, LANES);
    }
}

INLINE void store_row(const CpuResizeParameters* p, const Tile* tile, const OutputRow* row, int y) {
    const Runs runs = runs_of(&p->destination, tile->width, tile->channels);
    const int whole = (uint)runs.length / LANES, rest = (uint)runs.length % LANES;
    const Index row_step = to_index(p->y.destination_step);
    global DestinationBits* to = tile->destination + y * row_step;
    ROLLED for (int run = 0; run < runs.count; ++run, to += to_index(p->destination.run_step)) {
        const int first = run * ((uint)p->destination.run_pitch / LANES);
        WITH_KNOWN_TAPS(known, row->taps.count,
                        store_vectors(row, known, first, whole, to, row_step));
        if (rest > 0) {
            fetch_early(to + runs.length + row_step);
            store_vector(row, 0, first + whole, to + whole * LANES, rest);
        }
    }
}
