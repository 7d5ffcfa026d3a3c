/* The GPU's twins of stencil.c, upscale.c and ramp.c. Each pass draws one triangle over its target, and reads the
 * textures `first`, `second` and `third` and the two vectors of `settings`. */
#ifndef MG_GPU_SHADERS_H
#define MG_GPU_SHADERS_H

#include "core/field/gpu/context.h"

/* Makes the shader current, linking it if need be. Returns the location of `settings`, or -1 on failure. */
int mg_gpu_use(MgGpu *gpu, MgShader shader);

#endif
