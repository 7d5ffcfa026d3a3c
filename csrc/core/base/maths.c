/* Each function reduces its argument to a small interval and sums a Taylor series there. */
#include "core/base/maths.h"

#include <stdbool.h>
#include <stddef.h>

const float MG_ZERO = 0, MG_ONE = 1;

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Constants in two parts: the first has few enough bits that small multiples of it are exact. */
static const double HALF_PI_HIGH = 1.57079632673412561417;
static const double HALF_PI_LOW = 6.07710050650619224932e-11;
static const double LN2_HIGH = 6.93147180369123816490e-01;
static const double LN2_LOW = 1.90821492927058770002e-10;

static double polynomial(double x, const double *terms, size_t count) {
  double sum = terms[count - 1];
  for (size_t i = count - 1; i > 0; i--) sum = sum * x + terms[i - 1];
  return sum;
}

/* The sine and cosine of `quarters` right angles plus `rest` radians, for |rest| <= pi / 4. */
static void turn(double quarters, double rest, double *sine, double *cosine) {
  static const double SINE[] = {
      1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
  static const double COSINE[] = {1,
                                  -1.0 / 2,
                                  1.0 / 24,
                                  -1.0 / 720,
                                  1.0 / 40320,
                                  -1.0 / 3628800,
                                  1.0 / 479001600,
                                  -1.0 / 87178291200,
                                  1.0 / 20922789888000};
  double s = rest * polynomial(rest * rest, SINE, COUNT(SINE));
  double c = polynomial(rest * rest, COSINE, COUNT(COSINE));
  /* Subtracting from 0 negates without making -0. */
  const double cycle[4] = {s, c, 0 - s, 0 - c};
  unsigned quadrant = (unsigned)(long long)quarters & 3U;
  *sine = cycle[quadrant];
  *cosine = cycle[(quadrant + 1) & 3U];
}

void mg_sincos_degrees(double degrees, double *sine, double *cosine) {
  if (!isfinite(degrees)) {
    *sine = *cosine = NAN;
    return;
  }
  if (fabs(degrees) > 1e9) degrees = fmod(degrees, 360);
  double quarters = floor(degrees / 90 + 0.5);
  turn(quarters, (degrees - quarters * 90) * MG_RADIANS, sine, cosine);
}

static void sincos_radians(double radians, double *sine, double *cosine) {
  if (!isfinite(radians)) {
    *sine = *cosine = NAN;
    return;
  }
  if (fabs(radians) > 1e6) radians = fmod(radians, 2 * MG_PI);
  double quarters = floor(radians * (2 / MG_PI) + 0.5);
  turn(quarters, radians - quarters * HALF_PI_HIGH - quarters * HALF_PI_LOW, sine, cosine);
}

double mg_sin(double radians) {
  double sine, cosine;
  sincos_radians(radians, &sine, &cosine);
  return sine;
}

double mg_cos(double radians) {
  double sine, cosine;
  sincos_radians(radians, &sine, &cosine);
  return cosine;
}

double mg_tan(double radians) {
  double sine, cosine;
  sincos_radians(radians, &sine, &cosine);
  return sine / cosine;
}

/* For 0 <= slope <= 1. Halving the angle twice makes the series short. */
static double shallow_arctangent(double slope) {
  static const double TERMS[] = {1,        -1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9, -1.0 / 11,
                                 1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21};
  if (slope == 1) return MG_PI / 4;
  for (int i = 0; i < 2; i++) slope /= 1 + sqrt(1 + slope * slope);
  return 4 * slope * polynomial(slope * slope, TERMS, COUNT(TERMS));
}

double mg_atan2(double y, double x) {
  double rise = fabs(y), run = fabs(x);
  if (rise == 0 && run == 0) return 0;
  double angle = rise <= run ? shallow_arctangent(rise / run) : MG_PI / 2 - shallow_arctangent(run / rise);
  if (x < 0) angle = MG_PI - angle;
  return y < 0 ? -angle : angle;
}

double mg_asin(double x) { return mg_atan2(x, sqrt((1 - x) * (1 + x))); }

double mg_acos(double x) { return mg_atan2(sqrt((1 - x) * (1 + x)), x); }

double mg_exp(double x) {
  static const double TERMS[] = {
      1,          1,           1.0 / 2,      1.0 / 6,       1.0 / 24,       1.0 / 120,       1.0 / 720,
      1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
  if (isnan(x)) return x;
  if (x > 710) return INFINITY;
  if (x < -746) return 0;
  double doublings = floor(x / (LN2_HIGH + LN2_LOW) + 0.5);
  double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  return ldexp(polynomial(rest, TERMS, COUNT(TERMS)), (int)doublings);
}

double mg_log(double x) {
  static const double TERMS[] = {2,        2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9, 2.0 / 11,
                                 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
  if (x == 0) return -INFINITY;
  if (!(x > 0)) return NAN;
  if (isinf(x)) return x;
  int doublings;
  double fraction = frexp(x, &doublings);
  if (fraction * fraction < 0.5) {
    fraction *= 2;
    doublings--;
  }
  double z = (fraction - 1) / (fraction + 1);
  return doublings * LN2_HIGH + (doublings * LN2_LOW + z * polynomial(z * z, TERMS, COUNT(TERMS)));
}

static double whole_power(double base, unsigned exponent) {
  double result = 1;
  for (; exponent != 0; exponent >>= 1U) {
    if (exponent & 1U) result *= base;
    base *= base;
  }
  return result;
}

double mg_pow(double base, double exponent) {
  bool whole = exponent == floor(exponent);
  if (whole && fabs(exponent) <= 64) {
    double power = whole_power(base, (unsigned)fabs(exponent));
    return exponent < 0 ? 1 / power : power;
  }
  if (exponent == 0.5) return sqrt(base);
  if (base < 0 && !whole) return NAN;
  double size = mg_exp(exponent * mg_log(fabs(base)));
  return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}

double mg_cbrt(double x) {
  if (x == 0 || !isfinite(x)) return x;
  double root = mg_exp(mg_log(fabs(x)) / 3);
  root -= (root - fabs(x) / (root * root)) / 3; /* a Newton step recovers the last digits */
  return x < 0 ? -root : root;
}

double mg_tanh(double x) {
  double decay = mg_exp(-2 * fabs(x));
  double size = (1 - decay) / (1 + decay);
  return x < 0 ? -size : size;
}
