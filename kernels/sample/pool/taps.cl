// The taps of a bin, one side at a time. An average of bilinear samples is separable, and samples
// under a pixel apart share pixels, so n of them often need n + 1 taps and not 2n.
#include "sample/boxes.cl"
#include "sample/pool/parameters.h"

// Returns the new count, which goes on past what the list holds.
INLINE int list_tap(local TileTaps* taps, int line, int count, Tap tap) {
    UNROLL for (int back = 1; back <= 2; ++back) {
        if (count >= back && count <= most_listed_taps &&
            taps->listed[count - back][line].pixel == tap.pixel) {
            taps->listed[count - back][line].weight += tap.weight;
            return count;
        }
    }
    if (count < most_listed_taps) {
        taps->listed[count][line] = tap;
    }
    return count + 1;
}

INLINE void list_taps(local TileTaps* taps, int line, Side side, int bin) {
    const int samples = samples_to_try(side, bin);
    const float share = quotient(1, max(samples, 1));
    int count = 0, inside = 0, last = 0;
    ROLLED for (int k = 0; k < samples; ++k) {
        Pair pair;
        if (find_pair(side, bin, k, &pair)) {
            count = list_tap(taps, line, count, (Tap){pair.low, (1 - pair.high_weight) * share});
            count = list_tap(taps, line, count, (Tap){pair.high, pair.high_weight * share});
            ++inside;
            last = k;
        }
    }
    const bool fits = count <= most_listed_taps;
    taps->ranges[line] = (TapRange){fits ? count : 2 * inside, fits ? -1 : last + 1 - inside,
                                    quotient(inside, max(samples, 1))};
}

// With `listed`, the caller knows that the range is.
INLINE Tap find_tap(const local TileTaps* taps, int line, TapRange range, const local Side* side,
                    int bin, int k, bool listed) {
    if (listed || range.first_sample < 0) {
        return taps->listed[k][line];
    }
    TAKES_PATH(unlisted_taps);
    Pair pair;
    find_pair(*side, bin, range.first_sample + k / 2, &pair);
    const float weight = k % 2 == 0 ? 1 - pair.high_weight : pair.high_weight;
    return (Tap){k % 2 == 0 ? pair.low : pair.high, weight * quotient(1, side->samples)};
}
