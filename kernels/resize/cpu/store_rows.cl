// The pass along y, from the ring to the destination.
//   STREAM  whole cache lines are stored past the caches; never with NORMALIZE or FILL
#include "resize/cpu/tile.cl"

// What finishing needs to know of each element of a ring row.
typedef struct {
#if NORMALIZE
    float16 mean, inverse_deviation;
#endif
#if FILL
    int16 fill, inside;
#endif
#if !NORMALIZE && !FILL
    int unused;
#endif
} Finish;

#if NORMALIZE || FILL
#define FINISH_VECTORS (longest_ring_row / LANES)

INLINE void describe_finish(TABLES, const CpuResizeParameters* p, const Tile* tile,
                            Finish* finish) {
    const RowLayout layout = p->destination;
    ROLLED for (int v = 0; v < layout.pitch / LANES; ++v) {
        finish[v] = (Finish){0};
    }
    ROLLED for (int c = 0; c < tile->channels; ++c) {
        // An unused lane is filled with zero.
        const int index = tile->first_channel + c;
        ChannelConstants channel = {{0}};
        if (index < p->channel.length) {
            channel = *(const global ChannelConstants*)(tables + p->constants +
                                                        index * p->constants_step);
        }
        ROLLED for (int x = 0; x < tile->width; ++x) {
            const uint place = layout.origin + c * layout.channel_pitch + x * layout.pixel_pitch;
            Finish* vector = finish + place / LANES;
#if NORMALIZE
            ((float*)&vector->mean)[place % LANES] = channel.mean;
            ((float*)&vector->inverse_deviation)[place % LANES] = channel.inverse_deviation;
#endif
#if FILL
            ((int*)&vector->fill)[place % LANES] = channel.fill[0];
            ((int*)&vector->inside)[place % LANES] =
                (int)is_inside(&p->x, tile->first_x + x) & is_inside(&p->channel, index);
#endif
        }
    }
}
#else
#define FINISH_VECTORS 1
#define describe_finish(tables, p, tile, finish)
#endif

#if QUANTIZE == QUANTIZE_NEAREST_EVEN
#define quantize(values) round_to_even(values)
#elif QUANTIZE == QUANTIZE_HALF_UP
#define quantize(values) round_down((values) + 0.5f)
#elif QUANTIZE == QUANTIZE_TRUNCATE
// The values come from integers, so they fit in one.
#define quantize(values) CONVERT(float, CONVERT(int, TRUNCATION_MARGIN*(values)))
#endif

INLINE Results finish_values(Values values, const Finish* finish, int vector, bool inside) {
#if FIXED_POINT && !INTEGER_RESULTS
    Results results = CONVERT(float, values);
#else
    Results results = values;
#endif
#if QUANTIZE && QUANTIZE != QUANTIZE_EACH_PASS
    results = confine(quantize(results), SOURCE_MIN, SOURCE_MAX);
#endif
#if NORMALIZE
    results = (results - finish[vector].mean) * finish[vector].inverse_deviation;
#endif
#if FILL
    results =
        (finish[vector].inside & (int)inside) != 0 ? results : as_results(finish[vector].fill);
#endif
    return results;
}

// One row of the destination, and the rows of the ring that it blends, which wrap around its end.
typedef struct {
    const Value* ring;
    int first, pitch, ring_size;  // in values
    Taps taps;
    int fixed_bits;
    const Finish* finish;
    bool inside;
} OutputRow;

INLINE void add_row(const OutputRow* row, int tap, int column, int* place, Values* sum) {
    *sum = add_y_tap(*sum, ((const UnalignedValues*)(row->ring + *place + column))->value,
                     row->taps.weights[tap]);
    *place = *place + row->pitch == row->ring_size ? 0 : *place + row->pitch;
}

INLINE DestinationVector blend_rows(const OutputRow* row, int known_taps, int column) {
    Values sum = EMPTY_SUM;
    int place = row->first;
    FOR_EACH_TAP(k, known_taps, row->taps.count, add_row(row, k, column, &place, &sum));
    return encode_results(finish_values(end_y_pass(sum, row->fixed_bits), row->finish,
                                        (uint)column / LANES, row->inside));
}

// Elements `begin` to `end` of a run, which starts at `first` in the ring's rows.
typedef struct {
    global DestinationBits* to;
    int first, begin, end;
} Span;

INLINE void store_body(const OutputRow* row, int known_taps, Span span, Index row_step) {
#if STREAM
    if (span.begin < span.end) {
        TAKES_PATH(streamed_stores);
    }
#endif
    ROLLED for (int i = span.begin; i < span.end; i += LANES) {
        const DestinationVector bits = blend_rows(row, known_taps, span.first + i);
#if STREAM
        stream(bits, (global DestinationVector*)(span.to + i));
#else
        fetch_early(span.to + i + row_step);
        store_destination(bits, span.to + i, LANES);
#endif
    }
}

INLINE void store_edge(const OutputRow* row, Span span) {
    ROLLED for (int i = span.begin; i < span.end; i += LANES) {
        store_destination(blend_rows(row, 0, span.first + i), span.to + i,
                          min(span.end - i, LANES));
    }
}

// A cache line that a run only shares is never streamed, and a store that missed it would hold up
// all that follow.
INLINE void fetch_edge_early(global DestinationBits* edge) {
    if ((size_t)edge % CPU_CACHE_LINE != 0) {
        fetch_early(edge);
    }
}

// The part of a run that is whole vectors, or whole cache lines if they are streamed.
INLINE Span find_body(global DestinationBits* to, int first, int length) {
#if STREAM
    const uint bytes = -(uint)(size_t)to % CPU_CACHE_LINE, size = sizeof(DestinationBits);
    const int begin = bytes % size == 0 ? min((int)(bytes / size), length) : length;
    const int unit = CPU_CACHE_LINE / size;
#else
    const int begin = 0, unit = LANES;
#endif
    return (Span){to, first, begin, begin + ((length - begin) & -unit)};
}

INLINE void store_row(const CpuResizeParameters* p, const Tile* tile, const OutputRow* row, int y) {
    const Runs runs = runs_of(&p->destination, tile->width, tile->channels);
    const Index row_step = to_index(p->y.destination_step);
    global DestinationBits* to = tile->destination + y * row_step;
    ROLLED for (int run = 0; run < runs.count; ++run, to += to_index(p->destination.run_step)) {
        const Span body = find_body(to, run * p->destination.run_pitch, runs.length);
        fetch_edge_early(to + 4 * row_step);
        fetch_edge_early(to + 4 * row_step + runs.length);
        store_edge(row, (Span){to, body.first, 0, body.begin});
        WITH_KNOWN_TAPS(known, row->taps.count, store_body(row, known, body, row_step));
        store_edge(row, (Span){to, body.first, body.end, runs.length});
    }
}
