/* The 64-bit digest behind every hash(). It tells contents apart; it does not resist forgery. */
#ifndef MG_DIGEST_H
#define MG_DIGEST_H

#include <stddef.h>
#include <stdint.h>

/* Chain calls to digest several arrays: pass 0 first, then the previous result. */
uint64_t mg_digest(uint64_t previous, const void *bytes, size_t size);

#endif
