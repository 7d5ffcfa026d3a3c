/* A 16-bit decimal float, so that a gene written as 0.6 is stored as 0.6, whatever its bounds.
 *
 * The code is a signed count of steps from zero. The first 4,000 steps are millionths; each 3,600 after them run
 * through the mantissas 400 to 3,999 of the next power of ten. So codes sort as their values do. */
#ifndef MG_DECIMAL_H
#define MG_DECIMAL_H

#include <stdint.h>

double mg_decimal_value(int16_t code);
/* Beyond ±396,700 this is the end of the scale, and NaN is 0. */
int16_t mg_decimal_nearest(double value);

#endif
