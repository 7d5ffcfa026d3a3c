#include "core/genome/decimal.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_MANTISSA = 400, DECADE = 3600, DECADES = 9 };

/* The step of each decade, in millionths. Dividing two exact numbers rounds as reading the decimal would. */
static const double STEPS[DECADES + 1] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
static const double MILLION = 1e6;

double mg_decimal_value(int16_t code) {
  int steps = abs(code);
  int decade = steps < LEAST_MANTISSA ? 0 : (steps - LEAST_MANTISSA) / DECADE;
  double size = (steps - decade * DECADE) * STEPS[decade] / MILLION;
  return code < 0 ? -size : size;
}

int16_t mg_decimal_nearest(double value) {
  if (isnan(value)) return 0;
  double millionths = fabs(value) * MILLION;
  int decade = 0;
  while (decade < DECADES && millionths >= (LEAST_MANTISSA + DECADE) * STEPS[decade]) decade++;
  double steps = floor(millionths / STEPS[decade] + 0.5) + decade * DECADE;
  if (steps > INT16_MAX) steps = INT16_MAX;
  return (int16_t)(value < 0 ? -steps : steps);
}
