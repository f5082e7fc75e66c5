// Grid sample and the warps, for any layout. A work-item finds a pixel's taps once and samples
// several channels at them.
// Options: those of task.cl, which draws the geometry, and of the files that it includes, and
//   LOAD_RUNS  1 if a run is adjacent in the source; STORE_RUNS, in the destination
#include "sample/direct/task.cl"

KERNEL grid_sample(SOURCE, DESTINATION, COORDINATES, const SampleParameters p) {
    AGREE_WITH_HOST(p, PLANE_COPY_LENGTH * sizeof(SourceBits));
    MOVE_TO_ORIGINS(p.header);
    MOVE_COORDINATES(p.header);
    const bool has_work = item_number() < (Item)to_index(p.header.items);
    Task task = {0};
    if (has_work) {
        task = locate_task(&p, item_number());
    }
#if PLANE_COPY_LENGTH
    local SourceBits copied[PLANE_COPY_LENGTH] __attribute__((aligned(16)));
    const Index channel_step = to_index(p.source_channel.step);
    const PlaneCopy copy = {
        copied, task.batch * to_index(p.source_batch_step) + task.first_channel * channel_step};
    if (has_work) {
        copy_planes(source, copied, copy.first,
                    (task.end_channel - task.first_channel - 1) * channel_step + p.plane_span);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    const PlaneCopy copy = 0;
#endif
    if (task.x >= p.axes[0].length || task.y >= task.end_y) {
        return;
    }
#if !SOURCE_IMAGE && !DESTINATION_IMAGE && RUN > 1
    if (!source_holds_runs(source, p.source_alignment, RUN) ||
        !destination_holds_runs(destination, p.destination_alignment, RUN)) {
        run_task(source, destination, coordinates, &p, (Access){1, false, false, copy}, &task);
        return;
    }
#endif
    run_task(source, destination, coordinates, &p, (Access){RUN, LOAD_RUNS, STORE_RUNS, copy},
             &task);
}
