// Grid sample and the warps, for any layout. A work-item finds a pixel's taps once and samples
// several channels at them.
// Options: those of share.cl, coordinates.cl, padding.cl, point.cl and stage.cl in common/, and
//   LOAD_RUNS  1 if a run is adjacent in the source; STORE_RUNS, in the destination
#include "common/share.cl"

KERNEL grid_sample(SOURCE, DESTINATION, COORDINATES, const SampleParameters p) {
    MOVE_TO_ORIGINS(p.header);
    MOVE_COORDINATES(p.header);
    const bool has_work = item_number() < (Item)to_index(p.header.items);
    Share share = {0};
    if (has_work) {
        share = locate_share(&p, item_number());
    }
#ifdef STAGED
    local SourceBits staged[STAGED];
    const Index channel_step = to_index(p.source_channel.step);
    const Stage stage = {
        staged, share.batch * to_index(p.source_batch_step) + share.first_channel * channel_step};
    if (has_work) {
        fill_stage(source, staged, stage.first,
                   (share.end_channel - share.first_channel - 1) * channel_step + p.plane_span);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    const Stage stage = 0;
#endif
    if (share.x >= p.axes[0].length || share.y >= share.end_y) {
        return;
    }
#if !defined(SOURCE_IMAGE) && !defined(DESTINATION_IMAGE) && RUN > 1
    if (!source_holds_runs(source, p.source_alignment, RUN) ||
        !destination_holds_runs(destination, p.destination_alignment, RUN)) {
        sample_share(source, destination, coordinates, &p, (Access){1, false, false, stage},
                     &share);
        return;
    }
#endif
    sample_share(source, destination, coordinates, &p, (Access){RUN, LOAD_RUNS, STORE_RUNS, stage},
                 &share);
}
