// The pass along y, from the ring to the destination.
//   STREAM  whole cache lines are stored past the caches
#include "resize/cpu/tile.cl"

// What finishing needs to know of each element of a ring row. The odd length keeps the arrays out
// of each other's cache sets.
#define FINISH_LENGTH(is_used) ((is_used) ? longest_ring_row + 9 * LANES : LANES)
typedef struct __attribute__((aligned(CPU_CACHE_LINE))) {
    float mean[FINISH_LENGTH(NORMALIZE)], inverse_deviation[FINISH_LENGTH(NORMALIZE)];
    int fill[FINISH_LENGTH(FILL)], inside[FINISH_LENGTH(FILL)];
} Finish;

#define VECTOR_AT(type, array, index) ((const UNALIGNED(type)*)((array) + (index)))->value

INLINE void describe_finish(TABLES, const CpuResizeParameters* p, const Tile* tile,
                            Finish* finish) {
#if NORMALIZE || FILL
    const RowLayout layout = p->destination;
    ROLLED for (int i = 0; NORMALIZE && i < layout.pitch; i += LANES) {
        *(float16*)(finish->mean + i) = *(float16*)(finish->inverse_deviation + i) = 0;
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
            const int place = layout.origin + c * layout.channel_pitch + x * layout.pixel_pitch;
#if NORMALIZE
            finish->mean[place] = channel.mean;
            finish->inverse_deviation[place] = channel.inverse_deviation;
#endif
#if FILL
            finish->fill[place] = channel.fill[0];
            finish->inside[place] =
                (int)is_inside(&p->x, tile->first_x + x) & is_inside(&p->channel, index);
#endif
        }
    }
#endif
}

#if QUANTIZE == QUANTIZE_NEAREST_EVEN
#define quantize(values) round_to_even(values)
#elif QUANTIZE == QUANTIZE_HALF_UP
#define quantize(values) round_down((values) + 0.5f)
#elif QUANTIZE == QUANTIZE_TRUNCATE
// The values come from integers, so they fit in one.
#define quantize(values) CONVERT(float, CONVERT(int, TRUNCATION_MARGIN*(values)))
#endif

INLINE Results finish_values(Values values, const Finish* finish, int column, bool inside) {
#if FIXED_POINT && !INTEGER_RESULTS
    Results results = CONVERT(float, values);
#else
    Results results = values;
#endif
#if QUANTIZE && QUANTIZE != QUANTIZE_EACH_PASS
    results = confine(quantize(results), SOURCE_MIN, SOURCE_MAX);
#endif
#if NORMALIZE
    results = (results - VECTOR_AT(float16, finish->mean, column)) *
              VECTOR_AT(float16, finish->inverse_deviation, column);
#endif
#if FILL
    results = (VECTOR_AT(int16, finish->inside, column) & (int)inside) != 0
                  ? results
                  : as_results(VECTOR_AT(int16, finish->fill, column));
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
    const Results results =
        finish_values(end_y_pass(sum, row->fixed_bits), row->finish, column, row->inside);
#if INTEGER_RESULTS
    return saturate_to_bytes(results);
#else
    return encode_results(results);
#endif
}

// Elements `begin` to `end` of a run, which starts at `first` in the ring's rows.
typedef struct {
    global DestinationBits* to;
    int first, begin, end;
} Span;

// The part of a run that whole vectors store: whole cache lines if they are streamed, and else all
// of it, as the last vector may overlap the one before.
INLINE Span find_body(const CpuResizeParameters* p, global DestinationBits* row, int run,
                      int length) {
    global DestinationBits* to = row + run * to_index(p->destination.run_step);
    const int first = run * p->destination.run_pitch;
#if STREAM
    const uint bytes = -(uint)(size_t)to % CPU_CACHE_LINE, size = sizeof(DestinationBits);
    const int begin = bytes % size == 0 ? min((int)(bytes / size), length) : length;
    return (Span){to, first, begin, begin + ((length - begin) & -(int)(CPU_CACHE_LINE / size))};
#else
    return (Span){to, first, 0, length < LANES ? 0 : length};
#endif
}

INLINE void store_bodies(const CpuResizeParameters* p, const OutputRow* row, int known_taps,
                         global DestinationBits* to, Runs runs) {
    ROLLED for (int run = 0; run < runs.count; ++run) {
        const Span body = find_body(p, to, run, runs.length);
#if STREAM
        if (body.begin < body.end) {
            TAKES_PATH(streamed_stores);
        }
        ROLLED for (int i = body.begin; i < body.end; i += LANES) {
            stream(blend_rows(row, known_taps, body.first + i),
                   (global DestinationVector*)(body.to + i));
        }
#else
        ROLLED for (int next = 0; next < runs.length; next += LANES) {
            const uint i = min(next, runs.length - LANES);
            fetch_early(body.to + i + to_index(p->y.destination_step));
            store_destination(blend_rows(row, known_taps, body.first + i), body.to + i, LANES);
        }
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
    if (!STREAM || (size_t)edge % CPU_CACHE_LINE != 0) {
        fetch_early(edge);
    }
}

INLINE void store_row(const CpuResizeParameters* p, const Tile* tile, const OutputRow* row, int y) {
    const Runs runs = runs_of(&p->destination, tile->width, tile->channels);
    const Index row_step = to_index(p->y.destination_step);
    global DestinationBits* to = tile->destination + y * row_step;
    if (runs.length >= LANES) {
        WITH_KNOWN_TAPS(known, row->taps.count, store_bodies(p, row, known, to, runs));
    }
    ROLLED for (int run = 0; (STREAM || runs.length < LANES) && run < runs.count; ++run) {
        const Span body = find_body(p, to, run, runs.length);
        fetch_edge_early(body.to + 4 * row_step);
#if STREAM
        fetch_edge_early(body.to + 4 * row_step + runs.length);
        store_edge(row, (Span){body.to, body.first, 0, body.begin});
        store_edge(row, (Span){body.to, body.first, body.end, runs.length});
#else
        store_destination(blend_rows(row, 0, body.first), body.to, runs.length % LANES);
#endif
    }
}
