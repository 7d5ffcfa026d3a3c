/* Keyed randomness. A key names one purpose, and each derived key is independent of its siblings, so a new draw
 * reshuffles no other. The mixer is SplitMix64's (Steele, Lea and Flood, 2014). Seeds depend on these exact bits. */
#ifndef MG_RANDOM_H
#define MG_RANDOM_H

#include <stddef.h>
#include <stdint.h>

#define MG_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t mg_scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27U)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31U);
}

/* The key of a numbered child. */
static inline uint64_t mg_key_at(uint64_t parent, uint64_t index) {
  return mg_scramble(mg_scramble(parent + MG_GOLDEN) + index * MG_GOLDEN);
}

/* The key of a named child. */
static inline uint64_t mg_key_named(uint64_t parent, const char *name, size_t length) {
  uint64_t key = mg_key_at(~parent, length);
  for (size_t i = 0; i < length; i++) key = mg_scramble(key + MG_GOLDEN + (unsigned char)name[i]);
  return key;
}

/* The number that a derived key stands for: uniform, at least 0 and below 1. */
static inline double mg_key_unit(uint64_t key) { return (double)(key >> 11U) * 0x1p-53; }

/* Treats a key as a stream, and advances it. */
static inline uint64_t mg_next_bits(uint64_t *stream) { return mg_scramble(*stream += MG_GOLDEN); }
static inline double mg_next_unit(uint64_t *stream) { return mg_key_unit(mg_next_bits(stream)); }

#endif
