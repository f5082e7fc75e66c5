// The frame of upscale.cl and interp.cl: it gives each work-item its strip, and its ways to load
// and to store.
#include "resize/rows/band.cl"

// The kernel's own part.
INLINE void resize_strip(TAP_SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                         Seat seat, int walk);

INLINE Seat take_seat(const BandParameters* p, Item number) {
    Seat seat = {0};
    seat.phase = number % ROW_PHASES;
    number /= ROW_PHASES;
    seat.member = take_digit(&number, p->team);
#if SLICES_FIRST
    const int slice = take_digit(&number, p->axes.slices);
#endif
    seat.team = take_digit(&number, p->teams);
    seat.band_group = take_digit(&number, p->band_groups);
#if SLICES_FIRST
    TAKES_PATH(slices_first);
    const int z = take_digit(&number, p->axes.z.length);
    number = (number * p->axes.slices.value + slice) * p->axes.z.length.value + z;
#endif
    seat.plane = number;
    return seat;
}

INLINE void resize_with_widest_access(TAP_SOURCE, DESTINATION, TABLES, const BandParameters* p,
                                      Seat seat) {
#if SOURCE_IMAGE && DESTINATION_IMAGE
    resize_strip(source, destination, tables, p, (Access){RUN, true, true, ELEMENTS}, seat, 0);
#elif SOURCE_IMAGE
    resize_strip(source, destination, tables, p, (Access){RUN, true, false, ELEMENTS}, seat, 0);
#elif DESTINATION_IMAGE
#if LOAD_RUNS
    if (source_holds_runs(source, p->source_alignment, RUN)) {
        resize_strip(source, destination, tables, p, (Access){RUN, true, true, ELEMENTS}, seat, 0);
        return;
    }
#endif
    resize_strip(source, destination, tables, p, (Access){RUN, false, true, ELEMENTS}, seat, 0);
#else
    const bool stores_runs =
        RUN > 1 && destination_holds_runs(destination, p->destination_alignment, RUN);
#if LOAD_RUNS
    if (stores_runs && source_holds_runs(source, p->source_alignment, RUN)) {
        resize_strip(source, destination, tables, p, (Access){RUN, true, true, ELEMENTS}, seat, 0);
        return;
    }
    if (RUN == 8 && destination_holds_runs(destination, p->destination_alignment, RUN / 2) &&
        source_holds_runs(source, p->source_alignment, RUN / 2)) {
        resize_strip(source, destination, tables, p, (Access){RUN / 2, true, true, ELEMENTS}, seat,
                     0);
        return;
    }
    // Single loads need a register each, so long runs would spill.
    if (ELEMENTS % 8 == 0 && X_TAPS > 1) {
        ROLLED for (int walk = 0; walk < ELEMENTS / 4; ++walk) {
            resize_strip(source, destination, tables, p, (Access){1, false, false, 4}, seat, walk);
        }
        return;
    }
#else
    if (stores_runs) {
        resize_strip(source, destination, tables, p, (Access){RUN, false, true, ELEMENTS}, seat, 0);
        return;
    }
    if (RUN > 2 && sizeof(DestinationBits) > 1 &&
        destination_holds_runs(destination, p->destination_alignment, 2)) {
        resize_strip(source, destination, tables, p, (Access){2, false, true, ELEMENTS}, seat, 0);
        return;
    }
#endif
    resize_strip(source, destination, tables, p, (Access){1, false, false, ELEMENTS}, seat, 0);
#endif
}

#if PATCH_LENGTH

// A group holds only whole crews.
INLINE void resize_strips(SOURCE, DESTINATION, TABLES, const BandParameters* p,
                          local PatchElement* patches) {
    AGREE_WITH_HOST(*p, PATCH_LENGTH * sizeof(PatchElement));
    MOVE_TO_ORIGINS(p->axes.header);
    const uint crew = divide_narrow(get_local_id(0), p->patch.crew);
    const Item first = group_number() * p->patch.crews;
    const bool is_seated = group_has_work(&p->axes.header) && crew < (uint)p->patch.crews &&
                           first + crew < (Item)to_index(p->patch.all_crews);
    Seat seat = {0};
    if (is_seated) {
        seat = take_seat(p, first * p->patch.crew.value + (uint)get_local_id(0));
        seat.place_in_patch =
            copy_patch(source, tables, p, locate_plane(tables, &p->axes, seat.plane), seat.team,
                       seat.band_group, patches);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_seated) {
        resize_with_widest_access(patches, destination, tables, p, seat);
    }
}

#define RESIZE_STRIPS(p)                           \
    local uint4 patches[PATCH_LENGTH / PATCH_RUN]; \
    resize_strips(source, destination, tables, &p, (local PatchElement*)patches)

#else

INLINE void resize_strips(SOURCE, DESTINATION, TABLES, const BandParameters* p) {
    AGREE_WITH_HOST(*p, 0);
    MOVE_TO_ORIGINS(p->axes.header);
    if (item_number() < (Item)to_index(p->axes.header.items)) {
        resize_with_widest_access(source, destination, tables, p, take_seat(p, item_number()));
    }
}

#define RESIZE_STRIPS(p) resize_strips(source, destination, tables, &p)

#endif
