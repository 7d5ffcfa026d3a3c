/* Context matching across branches, after section 1.8 of The Algorithmic Beauty of Plants (Prusinkiewicz and
 * Lindenmayer, 1990). Two passes link each module to its neighbours, so that a match never scans the word. */
#ifndef MG_CONTEXT_H
#define MG_CONTEXT_H

#include "core/grammar/rules.h"

typedef struct {
  const MgWord *word;
  const bool *ignored;
  uint32_t *before;  /* the nearest module that counts on the way to the root; for a bracket, its partner */
  uint32_t *after;   /* the next that counts on the same branch; for "[", the first inside it */
  uint32_t *offsets; /* of each module's parameters; NULL when the word has none */
  uint32_t nearest, open, offset; /* the state of a pass */
  size_t effort;                  /* modules passed in search of named branches */
} MgContext;

bool mg_context_init(MgContext *context, const MgWord *word, const bool *ignored);
void mg_context_release(MgContext *context);

/* Each pass covers the word in order. The second counts its places from the word's end. */
void mg_context_link_left(MgContext *context, size_t first, size_t end);
void mg_context_link_right(MgContext *context, size_t first, size_t end);

/* Whether the rule's contexts surround the module at `place`. Their parameters go to `bound`. */
bool mg_context_match(MgContext *context, const MgRule *rule, uint32_t place, double *bound);

#endif
