#include "core/base/digest.h"

#include <string.h>

#include "core/base/random.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "digests and glTF buffers take arrays as they lie in memory, which must be little-endian"
#endif

/* Independent lanes hide the latency of the multiplications. */
enum { LANES = 4, STRIDE = LANES * sizeof(uint64_t) };

static void absorb(uint64_t lanes[LANES], const unsigned char *bytes, size_t size) {
  uint64_t words[LANES] = {0};
  memcpy(words, bytes, size);
  for (int i = 0; i < LANES; i++) lanes[i] = mg_scramble(lanes[i] ^ words[i]) + MG_GOLDEN;
}

uint64_t mg_digest(uint64_t previous, const void *bytes, size_t size) {
  const unsigned char *input = bytes;
  uint64_t lanes[LANES];
  for (int i = 0; i < LANES; i++) lanes[i] = mg_key_at(previous, (uint64_t)i);

  size_t done = 0;
  for (; size - done >= STRIDE; done += STRIDE) absorb(lanes, input + done, STRIDE);
  if (done < size) absorb(lanes, input + done, size - done);

  uint64_t digest = size;
  for (int i = 0; i < LANES; i++) digest = mg_key_at(digest, lanes[i]);
  return digest;
}
