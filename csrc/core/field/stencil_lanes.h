/* The vector twin of step_scalar. stencil.c includes this once for each instruction set, having defined:
 *   NAME(x)                  x with the set's suffix
 *   TARGET                   the attribute that enables the set
 *   LANES                    16-bit lanes in a vector
 *   NATIVE                   the set's own vector type
 *   MULTIPLY, ADD_SATURATING, MIN, MAX   its intrinsics */

#define Lanes NAME(Lanes)
#define Signed NAME(Signed)
#define Window NAME(Window)
#define APPLY(intrinsic, a, b) ((Lanes)intrinsic((NATIVE)(a), (NATIVE)(b)))
#define SPLAT(value) ((Lanes){0} + (uint16_t)(value))

/* Unsigned, so that sums wrap. */
typedef uint16_t Lanes __attribute__((vector_size(2 * LANES), may_alias));
typedef int16_t Signed __attribute__((vector_size(2 * LANES)));

/* Three columns of one chemical. It slides east, so each column is loaded and summed once. */
typedef struct {
  Lanes west, centre, east;
  Lanes west_pair, centre_pair, east_pair; /* north + south */
} Window;

TARGET static inline Window NAME(slide)(Window old, const MgStencilRow *row, size_t index) {
  Lanes east = ((const Lanes *)row->middle)[index];
  Lanes east_pair = ((const Lanes *)row->north)[index] + ((const Lanes *)row->south)[index];
  return (Window){old.centre, old.east, east, old.centre_pair, old.east_pair, east_pair};
}

TARGET static inline Lanes NAME(diffuse)(Window cells, MgDiffusion rates) {
  Lanes twice = cells.centre + cells.centre;
  Lanes diagonal = APPLY(ADD_SATURATING, cells.west_pair - twice, cells.east_pair - twice);
  return APPLY(MULTIPLY, cells.west + cells.east - twice, SPLAT(rates.across)) +
         APPLY(MULTIPLY, cells.centre_pair - twice, SPLAT(rates.down)) +
         APPLY(MULTIPLY, diagonal, SPLAT(rates.diagonal));
}

TARGET static inline Lanes NAME(advance)(Lanes value, Lanes change) {
  Lanes moved = value + (Lanes)((Signed)change >> 2);
  return APPLY(MIN, APPLY(MAX, moved, SPLAT(0)), SPLAT(MG_FULL));
}

TARGET static inline void NAME(react)(Window u, Window v, const MgStencilRow *row, size_t x) {
  Lanes product = APPLY(MIN, APPLY(MULTIPLY, u.centre + u.centre, v.centre + v.centre), SPLAT(MG_MOST_PRODUCT));
  Lanes reaction = APPLY(MULTIPLY, product << 2, v.centre);
  Lanes fed = APPLY(MULTIPLY, SPLAT(MG_FULL) - u.centre, SPLAT(row->rates.feed));
  Lanes lost = APPLY(MULTIPLY, v.centre, ((const Lanes *)row->loss)[x]);
  Lanes *next = (Lanes *)row->next + 2 * x;
  next[0] = NAME(advance)(u.centre, NAME(diffuse)(u, row->rates.u) + fed + SPLAT(row->dither) - reaction);
  next[1] = NAME(advance)(v.centre, NAME(diffuse)(v, row->rates.v) - lost + SPLAT(row->dither) + reaction);
}

TARGET __attribute__((flatten)) static void NAME(step)(const MgStencilRow *shared) {
  const MgStencilRow row = *shared; /* a copy, which the stores below cannot alias */
  size_t last = row.width - 1;
  Window u = NAME(slide)(NAME(slide)((Window){0}, &row, 2 * last), &row, 0);
  Window v = NAME(slide)(NAME(slide)((Window){0}, &row, 2 * last + 1), &row, 1);
#pragma GCC unroll 2
  for (size_t x = 0; x < last; x++) {
    u = NAME(slide)(u, &row, 2 * x + 2);
    v = NAME(slide)(v, &row, 2 * x + 3);
    NAME(react)(u, v, &row, x);
  }
  NAME(react)(NAME(slide)(u, &row, 0), NAME(slide)(v, &row, 1), &row, last);
}

#undef Lanes
#undef Signed
#undef Window
#undef APPLY
#undef SPLAT
#undef NAME
#undef TARGET
#undef LANES
#undef NATIVE
#undef MULTIPLY
#undef ADD_SATURATING
#undef MIN
#undef MAX
