/* One Gray-Scott step over one row, in 16-bit fixed point, for each instruction set. All give the same bits.
 *
 * A row is `width` columns. A column is `lanes` values of u and then `lanes` of v, each lane from a different row of
 * the field, so every neighbour of a vector is another aligned vector. */
#ifndef MG_STENCIL_H
#define MG_STENCIL_H

#include <stddef.h>
#include <stdint.h>

#define MG_FULL 16383        /* a concentration of 1 */
#define MG_RATE_ONE 131072   /* a rate of 1; rates are below a quarter */
#define MG_MOST_PRODUCT 8191 /* u * v is capped just under a quarter, so that four times it fits */

typedef struct {
  int16_t across, down, diagonal;
} MgDiffusion;

typedef struct {
  MgDiffusion u, v;
  int16_t feed;
} MgRates;

typedef struct {
  const int16_t *north, *middle, *south;
  const int16_t *loss; /* feed + kill: `lanes` values for each column */
  int16_t *next;
  size_t width, lanes;
  MgRates rates;
  int16_t dither; /* 0 to 3; keeps slow growth from rounding to nothing */
} MgStencilRow;

typedef struct {
  const char *name;
  size_t lanes;
  void (*step)(const MgStencilRow *row);
} MgStencil;

#define MG_MAX_STENCILS 5

/* Lists the stencils that this processor can run, from the scalar twin to the fastest, and returns how many. */
size_t mg_list_stencils(MgStencil stencils[MG_MAX_STENCILS]);

#endif
