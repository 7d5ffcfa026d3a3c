/* The vector twin of step_scalar. gray_scott.c includes this once for each instruction set, having defined:
 *   NAME(x)                  x with the set's suffix
 *   TARGET                   the attribute that enables the set
 *   LANES                    16-bit lanes in a vector
 *   NATIVE                   the set's own vector type
 *   MULTIPLY, ADD_SATURATING, SUBTRACT_SATURATING, MEAN, MAX   its intrinsics */

#define Lanes NAME(Lanes)
#define Pair NAME(Pair)
#define Column NAME(Column)
#define INLINE TARGET static inline __attribute__((always_inline))
#define APPLY(intrinsic, a, b) ((Lanes)intrinsic((NATIVE)(a), (NATIVE)(b)))
#define SPLAT(value) ((Lanes){0} + (int16_t)(value))

typedef int16_t Lanes __attribute__((vector_size(2 * LANES), may_alias, aligned(2)));

typedef struct {
  Lanes u, v;
} Pair;

/* What is remembered of the even columns, or of the odd ones. */
typedef struct {
  Pair sag, blend;
} Column;

/* A mask for any one lane is a window on this. */
static const int16_t NAME(ONE_LANE)[2 * LANES] = {[LANES] = -1};

INLINE Pair NAME(load)(const int16_t *row, size_t x) {
  const Lanes *lanes = (const Lanes *)row + 2 * x;
  return (Pair){lanes[0], lanes[1]};
}

INLINE Pair NAME(sag)(const MgGrayScottRow *row, size_t x) {
  Pair near = NAME(load)(row->near, x), middle = NAME(load)(row->middle, x), far = NAME(load)(row->far, x);
  if (row->seam) {
    Lanes at_seam = *(const Lanes *)(NAME(ONE_LANE) + LANES - row->seam_lane);
    Pair seam = NAME(load)(row->seam, x);
    far = (Pair){(far.u & ~at_seam) | (seam.u & at_seam), (far.v & ~at_seam) | (seam.v & at_seam)};
  }
  return (Pair){APPLY(MEAN, near.u, far.u) - middle.u, APPLY(MEAN, near.v, far.v) - middle.v};
}

INLINE Pair NAME(blend)(const MgGrayScottRow *row, size_t x, Pair sag) {
  Pair cell = NAME(load)(row->middle, x);
  return (Pair){cell.u + APPLY(MULTIPLY, sag.u, SPLAT(row->rates.u.share)),
                cell.v + APPLY(MULTIPLY, sag.v, SPLAT(row->rates.v.share))};
}

INLINE Lanes NAME(total)(Lanes across, Lanes down, Lanes growth, Lanes drained) {
  Lanes gained = APPLY(ADD_SATURATING, across, APPLY(ADD_SATURATING, down, growth));
  return APPLY(MAX, APPLY(SUBTRACT_SATURATING, gained, drained), SPLAT(0));
}

/* Steps column `x`. `own` holds its sag, and `other` the blend to its west and the sag to its east. It leaves them
 * so for the next column, with their parts exchanged. The order gives each product time to arrive before its use. */
INLINE void NAME(column)(const MgGrayScottRow *row, size_t x, size_t east, size_t far_east, Column *own,
                         Column *other) {
  const MgRates *rates = &row->rates;
  Pair east_blend = NAME(blend)(row, east, other->sag), cell = NAME(load)(row->middle, x);
  Lanes product = APPLY(MULTIPLY, cell.u, cell.v);
  Pair down = {APPLY(MULTIPLY, own->sag.u, SPLAT(rates->u.down)), APPLY(MULTIPLY, own->sag.v, SPLAT(rates->v.down))};
  Pair drained = {APPLY(MULTIPLY, cell.u, SPLAT(mg_drain(rates->feed, rates->u))),
                  APPLY(MULTIPLY, cell.v, ((const Lanes *)row->drains)[x])};
  Lanes reaction = APPLY(MULTIPLY, product, cell.v);
  Pair sides = {APPLY(MEAN, other->blend.u, east_blend.u), APPLY(MEAN, other->blend.v, east_blend.v)};
  Pair across = {APPLY(MULTIPLY, sides.u, SPLAT(rates->u.across)), APPLY(MULTIPLY, sides.v, SPLAT(rates->v.across))};
  other->blend = east_blend;
  own->sag = NAME(sag)(row, far_east);
  Lanes *next = (Lanes *)row->next + 2 * x;
  next[0] = NAME(total)(across.u, down.u, SPLAT(rates->feed) - reaction, drained.u);
  next[1] = NAME(total)(across.v, down.v, reaction, drained.v);
}

/* The row is a copy, which the stores cannot alias. */
INLINE void NAME(sweep)(const MgGrayScottRow row) {
  const size_t end = row.right;
  const size_t before = (row.left == 0 ? row.width : row.left) - 1, after = end == row.width ? 0 : end;
  size_t x = row.left;
  Column even = {.sag = NAME(sag)(&row, x)}, odd = {.sag = NAME(sag)(&row, x + 1)};
  even.blend = NAME(blend)(&row, x, even.sag);
  odd.blend = NAME(blend)(&row, before, NAME(sag)(&row, before));
  for (; x + 3 < end; x += 2) {
    NAME(column)(&row, x, x + 1, x + 2, &even, &odd);
    NAME(column)(&row, x + 1, x + 2, x + 3, &odd, &even);
  }
  /* The last two or three may look round the edge. */
  bool has_third = x + 2 < end;
  NAME(column)(&row, x, x + 1, has_third ? x + 2 : after, &even, &odd);
  NAME(column)(&row, x + 1, has_third ? x + 2 : after, after, &odd, &even);
  if (has_third) NAME(column)(&row, x + 2, after, after, &even, &odd);
}

/* Each call is compiled apart, so rows with no seam pay nothing for it. */
TARGET static void NAME(step)(const MgGrayScottRow *row) {
  if (row->seam) { /* NOLINT(bugprone-branch-clone) */
    NAME(sweep)(*row);
  } else {
    NAME(sweep)(*row);
  }
}

#undef Lanes
#undef Pair
#undef Column
#undef INLINE
#undef APPLY
#undef SPLAT
#undef NAME
#undef TARGET
#undef LANES
#undef NATIVE
#undef MULTIPLY
#undef ADD_SATURATING
#undef SUBTRACT_SATURATING
#undef MEAN
#undef MAX
