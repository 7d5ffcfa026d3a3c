/* The kernels that have a twin on the GPU. Each fills results that the caller has made, and returns NULL or a problem.
 */
#ifndef MG_GPU_PASSES_H
#define MG_GPU_PASSES_H

#include "core/field/gpu/context.h"
#include "core/field/ramp.h"
#include "core/field/reaction.h"

/* One of a batch. */
typedef struct {
  MgField field;
  MgGrid *u, *v; /* the result */
} MgGpuField;

/* The fields are of one size, and are laid side by side in one texture, so a step of them all is one draw. */
const char *mg_gpu_react(MgGpu *gpu, MgHeap *heap, const MgGpuField *fields, int count, int steps);
const char *mg_gpu_upscale(MgGpu *gpu, MgHeap *heap, const MgResampling *plan, MgGrid *result);
const char *mg_gpu_ramp(MgGpu *gpu, MgHeap *heap, const MgColoring *plan, MgImage *result);

#endif
