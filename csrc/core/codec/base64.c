#include "core/codec/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { SKIPPED = 64, STRANGER = 65 };

void mg_base64_encode(char *text, const uint8_t *bytes, size_t size) {
  for (size_t start = 0; start < size; start += 3) {
    size_t taken = size - start < 3 ? size - start : 3;
    uint32_t group = 0;
    for (size_t i = 0; i < 3; i++) group = group << 8U | (i < taken ? bytes[start + i] : 0U);
    for (size_t i = 0; i < 4; i++) *text++ = i <= taken ? DIGITS[group >> (18 - 6 * i) & 63U] : '=';
  }
}

bool mg_base64_decode(uint8_t *bytes, size_t *size, const char *text, size_t length) {
  uint8_t values[256];
  memset(values, STRANGER, sizeof values);
  for (uint8_t i = 0; i < 64; i++) values[(uint8_t)DIGITS[i]] = i;
  for (const char *skipped = "= \t\r\n"; *skipped; skipped++) values[(uint8_t)*skipped] = SKIPPED;

  uint32_t bits = 0;
  unsigned held = 0;
  *size = 0;
  for (size_t i = 0; i < length; i++) {
    uint8_t value = values[(uint8_t)text[i]];
    if (value == STRANGER) return false;
    if (value == SKIPPED) continue;
    bits = (bits & 0xffU) << 6U | value;
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes[(*size)++] = (uint8_t)(bits >> held);
    }
  }
  return true;
}
