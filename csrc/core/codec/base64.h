/* Base64, as in RFC 4648, section 4. */
#ifndef MG_BASE64_H
#define MG_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `text` needs room for (size + 2) / 3 * 4 characters. */
void mg_base64_encode(char *text, const uint8_t *bytes, size_t size);

/* `bytes` needs room for length / 4 * 3 + 2. Padding and white space are skipped. False on any other stranger. */
bool mg_base64_decode(uint8_t *bytes, size_t *size, const char *text, size_t length);

#endif
