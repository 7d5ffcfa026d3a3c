/* What it costs the simplifier to move a point onto a neighbour: the quadric error, and the harm that it cannot see. */
#ifndef MG_COLLAPSE_COST_H
#define MG_COLLAPSE_COST_H

#include "core/mesh/collapse.h"

/* The stages that come before any move is priced: the first is over corners, and the second over points. */
void mg_measure_quadrics(void *kernel, size_t first, size_t end);
void mg_protect_under_decals(void *kernel, size_t first, size_t end);

/* The cost of a point's cheapest move, and in `to` where it leads: MG_NO_INDEX if the point has no faces left. The mean
 * error is weighed by the point's width, so a small feature goes before a large one but long after a flat place. A cost
 * that is sure to pass `limit` is only estimated, from below. */
float mg_cheapest_move(MgSimplifier *simplifier, uint32_t from, float limit, uint32_t *to);

#endif
