/* One Gray-Scott step along one row, in 16-bit fixed point, for each instruction set. All give the same bits.
 *
 * A row is `width` columns. A column is `lanes` values of u and then `lanes` of v, each lane from a different row of
 * the field, so every neighbour of a vector is another vector. */
#ifndef MG_GRAY_SCOTT_H
#define MG_GRAY_SCOTT_H

#include <stddef.h>
#include <stdint.h>

#define MG_FULL 32767     /* a concentration of 1 */
#define MG_RATE_ONE 32768 /* a rate of 1 */

/* The nine points are taken apart. A cell's *sag* is the mean of north and south, less the cell. Its *blend* is the
 * cell plus a share of its sag, so the blends to the west and east bring the four corners with them.
 * field/rates.lua works the factors out. */
typedef struct {
  int16_t share;  /* of the sag, in a blend */
  int16_t down;   /* of the sag, in the next value */
  int16_t across; /* of the mean of the blends on either side, in the next value */
} MgDiffusion;

typedef struct {
  MgDiffusion u, v;
  int16_t feed;
} MgRates;

/* The share of a cell that is lost or flows sideways, less 1. Taking that from what it gains leaves its next value. */
static inline int16_t mg_drain(int loss, MgDiffusion rates) { return (int16_t)(loss + rates.across - MG_RATE_ONE); }

typedef struct {
  /* The rows on either side, in either order. At the edge of a band `far` lies one lane along, so is not aligned, and
   * the lane that falls off its end comes from `seam`. Elsewhere `seam` is NULL. */
  const int16_t *middle, *near, *far, *seam;
  size_t seam_lane;
  const int16_t *drains; /* of v: `lanes` values for each column */
  int16_t *next;
  size_t width, lanes; /* the second is a power of 2 */
  size_t left, right;  /* the columns to step, of which there are at least 2; `right` is the one after them */
  MgRates rates;
} MgGrayScottRow;

typedef struct {
  const char *name;
  size_t lanes;
  void (*step)(const MgGrayScottRow *row);
} MgInstructionSet;

#define MG_MAX_INSTRUCTION_SETS 5

/* Lists the instruction sets that this processor can run, from the scalar twin to the fastest, and returns how many. */
size_t mg_list_instruction_sets(MgInstructionSet sets[MG_MAX_INSTRUCTION_SETS]);

#endif
