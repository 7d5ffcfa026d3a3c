#include "core/base/task.h"

#include <math.h>
#include <stdatomic.h>

#include "core/base/platform.h"

/* One slice of a stage, shared by the threads that work on it. */
typedef struct {
  const MgTask *task;
  double deadline;
  atomic_size_t claimed;
} Slice;

static bool is_past(double deadline) { return deadline < INFINITY && mg_clock() >= deadline; }

static void work_on_slice(void *argument) {
  Slice *slice = argument;
  const MgStage *stage = &slice->task->stage;
  do {
    size_t first = atomic_fetch_add_explicit(&slice->claimed, stage->grain, memory_order_relaxed);
    if (first >= stage->count) return;
    size_t left = stage->count - first;
    stage->work(slice->task->kernel, first, first + (left < stage->grain ? left : stage->grain));
  } while (!is_past(slice->deadline));
}

static void run_slice(MgTask *task, double deadline, int threads) {
  Slice slice = {.task = task, .deadline = deadline};
  atomic_init(&slice.claimed, task->done);
  bool shared = threads > 1 && task->stage.parallel && task->stage.count - task->done > task->stage.grain;
  /* Where threads cannot be had, the caller does the work alone. */
  if (shared && !task->crew) task->crew = mg_crew_start(task->heap, threads - 1);
  if (shared && task->crew) {
    mg_crew_begin(task->crew, work_on_slice, &slice);
    work_on_slice(&slice);
    mg_crew_wait(task->crew);
  } else {
    work_on_slice(&slice);
  }
  size_t claimed = atomic_load(&slice.claimed);
  task->done = claimed < task->stage.count ? claimed : task->stage.count;
}

static void begin_stage(MgTask *task) {
  task->earlier_progress = mg_task_progress(task);
  task->stage = (MgStage){0};
  task->done = 0;
  if (!task->next(task->kernel, &task->stage)) {
    task->status = MG_TASK_NO_MEMORY;
  } else if (!task->stage.work) {
    task->status = MG_TASK_DONE;
  } else if (task->stage.grain == 0) {
    task->stage.grain = 1;
  }
}

MgTaskStatus mg_task_advance(MgTask *task, double deadline, int threads) {
  while (task->status == MG_TASK_RUNNING) {
    if (task->done == task->stage.count) {
      begin_stage(task);
    } else {
      run_slice(task, deadline, threads);
    }
    if (is_past(deadline)) break;
  }
  return task->status;
}

float mg_task_progress(const MgTask *task) {
  if (task->status == MG_TASK_DONE) return 1;
  float gain = task->stage.progress - task->earlier_progress;
  if (gain <= 0) return task->earlier_progress;
  if (task->done == task->stage.count) return task->stage.progress;
  return task->earlier_progress + gain * (float)task->done / (float)task->stage.count;
}

void mg_task_release(MgTask *task) {
  mg_crew_stop(task->crew);
  task->crew = NULL;
}
