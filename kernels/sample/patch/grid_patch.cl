// Linear and cubic grid sample of planar 2-D buffers. A work-group makes one tile. If its windows
// all lie within a small patch of the source, as they do under a smooth warp, it copies that patch
// of each channel to local memory, row by row and with the padding applied, and samples the copy.
// Otherwise it does what grid_sample.cl does, with the same results.
//
//   destination     source  +---------+
//   +------+                |   /'-.  |  the patch: the box around
//   | tile |   maps to      |  /    / |  the tile's windows
//   +------+                |  '-. /  |
//                           +---------+
//
// Options: those of sample/direct/task.cl and the files that it includes, and
//   PATCH_SIDE      the patch's greatest width and height
//   PATCH_POINTS    pixels for each work-item
//   PATCH_CHANNELS  channels that are copied at once: 1, 2 or 4
#include "sample/direct/task.cl"

#define SLOTS ((PATCH_SIDE * PATCH_SIDE + GROUP_SIZE - 1) / GROUP_SIZE)

typedef struct __attribute__((aligned(4 * PATCH_CHANNELS))) {
    float channels[PATCH_CHANNELS];
} PatchPixel;

// The least and greatest starts of a tile's windows.
typedef struct {
    int left, top, right, bottom;
} Box;

// The pixels of the patch that an item copies, each GROUP_SIZE after the last.
typedef struct {
    SourceOffset places[SLOTS];
    int is_read[SLOTS];  // the others stay zero
    SourceBits fetched[SLOTS][PATCH_CHANNELS];
} Slots;

INLINE int slot_index(int slot) {
    return (int)get_local_id(0) + slot * GROUP_SIZE;
}

INLINE int point_row(const SampleParameters* p, const Task* task, int i) {
    return task->y + i * (int)p->tile_height.value;
}

// An item past the edge repeats a pixel of the tile, which leaves the box as it is.
INLINE void locate_points(COORDINATES, const SampleParameters* p, const Task* task, Point* points,
                          local Box* box) {
    const Line line = open_line(coordinates, p->header.origins.coordinates, &p->coordinates,
                                task->batch, 0, min(task->x, p->axes[0].length - 1));
    Box own = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    UNROLL for (int i = 0; i < PATCH_POINTS; ++i) {
        const int y = min(point_row(p, task, i), task->end_y - 1);
        const float at[RANK] = {coordinate(coordinates, &p->coordinates, &line, y, 0),
                                coordinate(coordinates, &p->coordinates, &line, y, 1)};
        locate_point(p, at, false, points + i);
        own.left = min(own.left, points[i].x.start);
        own.top = min(own.top, points[i].y.start);
        own.right = max(own.right, points[i].x.start);
        own.bottom = max(own.bottom, points[i].y.start);
    }
    atomic_min(&box->left, own.left);
    atomic_min(&box->top, own.top);
    atomic_max(&box->right, own.right);
    atomic_max(&box->bottom, own.bottom);
}

INLINE bool fits_patch(Box box) {
    return max(abs_diff(box.right, box.left), abs_diff(box.bottom, box.top)) <= PATCH_SIDE - TAPS;
}

INLINE SourceOffset source_place(const SampleParameters* p, const Task* task, int x, int y) {
    return task->batch * source_offset(p->source_batch_step) +
           pixel_of(p->axes[1], y) * source_offset(p->axes[1].source_step) +
           pixel_of(p->axes[0], x);
}

INLINE void locate_slots(const SampleParameters* p, const Task* task, Box box, Slots* slots,
                         local PatchPixel* patch) {
    UNROLL for (int slot = 0; slot < SLOTS; ++slot) {
        const int x = box.left + (int)((uint)slot_index(slot) % PATCH_SIDE);
        const int y = box.top + (int)((uint)slot_index(slot) / PATCH_SIDE);
        slots->is_read[slot] = (x < box.right + TAPS) & (y < box.bottom + TAPS) &
                               (int)has_pixel(p->axes[0], x) & has_pixel(p->axes[1], y);
        slots->places[slot] = source_place(p, task, x, y);
        patch[slot_index(slot)] = (PatchPixel){{0}};
    }
}

INLINE void fetch_slots(SOURCE, const SampleParameters* p, int first, Slots* slots) {
    UNROLL for (int c = 0; c < PATCH_CHANNELS; ++c) {
        const SourceOffset plane =
            min(first + c, p->channels - 1) * source_offset(p->source_channel.step);
        UNROLL for (int slot = 0; slot < SLOTS; ++slot) {
            if (slots->is_read[slot]) {
                slots->fetched[slot][c] = source[plane + slots->places[slot]];
            }
        }
    }
}

INLINE void fill_patch(const Slots* slots, local PatchPixel* patch) {
    UNROLL for (int slot = 0; slot < SLOTS; ++slot) {
        if (slots->is_read[slot]) {
            PatchPixel pixel;
            UNROLL for (int c = 0; c < PATCH_CHANNELS; ++c) {
                pixel.channels[c] = decode_source(slots->fetched[slot][c]);
            }
            patch[slot_index(slot)] = pixel;
        }
    }
}

INLINE void sample_patch(const local PatchPixel* patch, Box box, const Point* point,
                         Result* results) {
    patch += (point->y.start - box.top) * PATCH_SIDE + (point->x.start - box.left);
    UNROLL for (int ky = 0; ky < TAPS; ++ky) {
        float values[PATCH_CHANNELS][TAPS][RUN];
        UNROLL for (int kx = 0; kx < TAPS; ++kx) {
            const PatchPixel pixel = patch[ky * PATCH_SIDE + kx];
            UNROLL for (int c = 0; c < PATCH_CHANNELS; ++c) {
                values[c][kx][0] = pixel.channels[c];
            }
        }
        UNROLL for (int c = 0; c < PATCH_CHANNELS; ++c) {
            add_row(point, ky, values[c], results + c);
        }
    }
}

INLINE void store_point(DESTINATION, const SampleParameters* p, const Task* task, int y, int first,
                        const Result* results) {
    UNROLL for (int c = 0; c < PATCH_CHANNELS; ++c) {
        if (task->x < p->axes[0].length && y < task->end_y && first + c < task->end_channel) {
            store_run(destination,
                      destination_pixel(p, task, y) + destination_channel(p, first + c), 1,
                      results + c);
        }
    }
}

KERNEL grid_patch(SOURCE, DESTINATION, COORDINATES, const SampleParameters p) {
    local PatchPixel patch[SLOTS * GROUP_SIZE];
    local Box shared_box;
    AGREE_WITH_HOST(p, sizeof patch);
    MOVE_TO_ORIGINS(p.header);
    MOVE_COORDINATES(p.header);
    if (get_local_id(0) == 0) {
        shared_box = (Box){INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const bool has_work = group_has_work(&p.header);
    Task task = {0};
    Point points[PATCH_POINTS];
    if (has_work) {
        task = locate_task(&p, item_number());
        locate_points(coordinates, &p, &task, points, &shared_box);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const Box box = shared_box;
    Slots slots;
    int end_channel = 0;
    if (has_work && fits_patch(box)) {
        TAKES_PATH(patch);
        end_channel = task.end_channel;
        locate_slots(&p, &task, box, &slots, patch);
        fetch_slots(source, &p, task.first_channel, &slots);
    } else if (task.x < p.axes[0].length && task.y < task.end_y) {
        TAKES_PATH(direct_loads);
        run_task(source, destination, coordinates, &p, (Access){1, false, false, 0}, &task);
    }
    ROLLED for (int first = task.first_channel; first < end_channel; first += PATCH_CHANNELS) {
        fill_patch(&slots, patch);
        barrier(CLK_LOCAL_MEM_FENCE);
        // The next channels travel while these are sampled.
        if (first + PATCH_CHANNELS < end_channel) {
            fetch_slots(source, &p, first + PATCH_CHANNELS, &slots);
        }
        UNROLL for (int i = 0; i < PATCH_POINTS; ++i) {
            Result results[PATCH_CHANNELS];
            sample_patch(patch, box, points + i, results);
            store_point(destination, &p, &task, point_row(&p, &task, i), first, results);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
