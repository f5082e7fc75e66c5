// A copy in local memory of the source that a strip reads. It pays where each element is read many
// times, as with wide filters and folded planes, and for images. The items that read the same patch
// are a crew: a team, with its other phase and its other slices. They copy a buffer in aligned
// runs, and each row lies as far past a multiple of 16 bytes as it does in the source.
//
//   runs     |    |    |    |    |    |    |
//   segment     aaaaaaaaaaabbbbbbbbbbb           whole rows are one segment in each plane,
//   copied   [   ][   ][   ][   ][   ]           and other rows are one each
//
//   PATCH_LENGTH  the elements that a group's patches may hold; with 0, taps come from the source
#include "resize/planes.cl"
#include "resize/rows/parameters.h"

#define COPIED_AT_ONCE 4

// An element of an image's patch is a texel.
#if SOURCE_IMAGE
typedef uint4 PatchElement;
#else
typedef SourceBits PatchElement;
#endif
#define PATCH_RUN ((int)(widest_run_bytes / sizeof(PatchElement)))

// Where taps are read, and the steps between them there.
#if PATCH_LENGTH
#define TAP_SOURCE const local PatchElement* source
typedef Index TapOffset;
#define tap_row_step(p) (p)->patch.pitch
#define tap_plane_step(p) (p)->patch.plane_pitch
#else
#define TAP_SOURCE SOURCE
typedef SourceOffset TapOffset;
#define tap_row_step(p) source_offset((p)->axes.y.source_step)
#define tap_plane_step(p) source_offset((p)->axes.z.source_step)
#endif

#if PATCH_LENGTH && SOURCE_IMAGE

INLINE void copy_segments(SOURCE, const BandParameters* p, int2 start, int rows, int rank,
                          local uint4* patches, int place) {
    const PatchLayout layout = p->patch;
    const uint texels = rows * layout.pitch;
    ROLLED for (uint first = rank; first < texels; first += COPIED_AT_ONCE * layout.crew.value) {
        TAKES_PATH(patch_texels);
        uint4 loaded[COPIED_AT_ONCE];
        UNROLL for (int k = 0; k < COPIED_AT_ONCE; ++k) {
            const uint i = min(first + k * layout.crew.value, texels - 1);
            const int row = mul_hi(i, layout.inverse_length);
            const int column = i - row * layout.pitch;
            loaded[k] = fetch_run(source,
                                  start + row * to_texels(p->axes.y.source_step) +
                                      column * to_texels(p->axes.x.source_step),
                                  4);
        }
        UNROLL for (int k = 0; k < COPIED_AT_ONCE; ++k) {
            patches[place + min(first + k * layout.crew.value, texels - 1)] = loaded[k];
        }
    }
}

#elif PATCH_LENGTH

// Copies one plane of a patch, from `start` in the source to `place`.
INLINE void copy_segments(SOURCE, const BandParameters* p, Index start, int rows, int rank,
                          local SourceBits* patches, int place) {
    const PatchLayout layout = p->patch;
    const Index step = to_index(p->axes.y.source_step);
    const int runs =
        layout.runs_in_segment == 0
            ? (uint)((rows - 1) * layout.pitch + layout.width + place % PATCH_RUN - 1) / PATCH_RUN +
                  1
            : rows * layout.runs_in_segment;
    const Index end = start + (rows - 1) * step + layout.width;
    if (start >= PATCH_RUN && end + 2 * PATCH_RUN <= to_index(layout.source_length)) {
        const global SourceBits* from = source + (start - place);
        ROLLED for (uint first = rank; first < (uint)runs;
                    first += COPIED_AT_ONCE * layout.crew.value) {
            TAKES_PATH(patch_runs);
            uint places[COPIED_AT_ONCE];
            uint4 loaded[COPIED_AT_ONCE];
            UNROLL for (int k = 0; k < COPIED_AT_ONCE; ++k) {
                const uint i = min(first + k * layout.crew.value, (uint)runs - 1);
                const uint segment = mul_hi(i, layout.inverse_length);
                places[k] = (place + segment * layout.pitch_past_runs + i * PATCH_RUN) & -PATCH_RUN;
                loaded[k] = *(const global uint4*)(from + (segment * (Item)(step - layout.pitch) +
                                                           places[k]));
            }
            UNROLL for (int k = 0; k < COPIED_AT_ONCE; ++k) {
                *(local uint4*)(patches + places[k]) = loaded[k];
            }
        }
        return;
    }
    // At the two ends of the source, a whole run could leave the buffer.
    ROLLED for (int row = 0; row < rows; ++row) {
        const Index first = start + row * step;
        const int width = (int)min((Index)layout.width, to_index(layout.source_length) - first);
        ROLLED for (int i = rank; i < width; i += layout.crew.value) {
            patches[place + row * layout.pitch + i] = source[first + i];
        }
    }
}

#endif

#if PATCH_LENGTH

// Returns where the plane's row 0 would start in `patches`, to which a column's offset is added.
// The caller's barrier completes the copy.
INLINE TapOffset copy_patch(SOURCE, TABLES, const BandParameters* p, Plane plane, int team,
                            int band_group, local PatchElement* patches) {
    const PatchLayout layout = p->patch;
    const Axes* axes = &p->axes;
    Item crew = get_local_id(0);
    const int rank = take_digit(&crew, layout.crew);
    const int2 rows = ((const global int2*)(tables + layout.rows))[band_group];
    const int left = tables[layout.lefts + team];
    SourceOffset corner = left * source_offset(axes->x.source_step);
    if (!layout.has_all_channels) {
        corner += source_channel(tables, axes, plane.first_channel).offset;
    }
    const SourceOffset start =
        picked_plane(tables, axes, plane) + corner + rows.x * source_offset(axes->y.source_step);
    int place = (int)crew * layout.length;
#if SOURCE_IMAGE
    const TapOffset first_column = left;
#else
    const TapOffset first_column = corner;
    place += ((uint)(size_t)source / sizeof(SourceBits) + (uint)start) % PATCH_RUN;
#endif
    const int planes = Z_TAPS > 1 ? tables[axes->z.count + plane.z] : 1;
    ROLLED for (int k = 0; k < planes; ++k) {
        copy_segments(source, p, start + k * source_offset(axes->z.source_step), rows.y, rank,
                      patches, place + k * layout.plane_pitch);
    }
    return place - first_column - (Index)rows.x * layout.pitch;
}

#endif
