// The frame of upscale.cl and interp.cl: it gives each work-item its strip, and its way to store.
#include "resize/rows/band.cl"

// The kernel's own part.
INLINE void resize_strip(SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                         Seat seat, int walk);

#if TILE_LENGTH

INLINE void resize_tile(SOURCE, DESTINATION, TABLES, const BandParameters* p,
                        local DestinationBits* elements) {
    AGREE_WITH_HOST(*p, TILE_LENGTH * sizeof(DestinationBits));
    MOVE_TO_ORIGINS(p->axes.header);
    const bool has_work = group_has_work(&p->axes.header);
    Tile tile = {0};
    if (has_work) {
        tile = locate_tile(destination, tables, p);
        Item strip = get_local_id(0);
        const int member = take_digit(&strip, p->team);
        Seat seat = {member, tile.team, 0, tile.first_strip + strip, 0, elements};
        if (strip < (Item)p->tile.strips && seat.plane < (Item)to_index(p->tile.all_strips)) {
            seat.band_group = take_digit(&seat.plane, p->band_groups);
            seat.place_in_tile =
                ((Index)seat.plane * (int)p->axes.y.length.value - tile.top) * p->tile.pitch +
                tile.skew + seat.member * ELEMENTS;
            resize_strip(source, destination, tables, p, (Access){ELEMENTS, false, false, ELEMENTS},
                         seat, 0);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_work) {
        store_tile(destination, p, tile, elements);
    }
}

#define RESIZE_STRIPS(p)                      \
    local uint4 tile[TILE_LENGTH / TILE_RUN]; \
    resize_tile(source, destination, tables, &p, (local DestinationBits*)tile)

#else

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

INLINE void resize_with_widest_access(SOURCE, DESTINATION, TABLES, const BandParameters* p) {
    AGREE_WITH_HOST(*p, 0);
    MOVE_TO_ORIGINS(p->axes.header);
    if (item_number() >= (Item)to_index(p->axes.header.items)) {
        return;
    }
    const Seat seat = take_seat(p, item_number());
#if SOURCE_IMAGE && DESTINATION_IMAGE
    resize_strip(source, destination, tables, p, (Access){RUN, true, true, ELEMENTS}, seat, 0);
#elif SOURCE_IMAGE
    resize_strip(source, destination, tables, p, (Access){RUN, true, false, ELEMENTS}, seat, 0);
#elif DESTINATION_IMAGE
    if (LOAD_RUNS && source_holds_runs(source, p->source_alignment, RUN)) {
        resize_strip(source, destination, tables, p, (Access){RUN, true, true, ELEMENTS}, seat, 0);
        return;
    }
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

#define RESIZE_STRIPS(p) resize_with_widest_access(source, destination, tables, &p)

#endif
