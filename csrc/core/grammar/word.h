/* A word of an L-system, as columns. Brackets always balance. */
#ifndef MG_WORD_H
#define MG_WORD_H

#include <stdint.h>

#include "core/base/heap.h"

/* A symbol and its number of parameters, which a rule matches together. */
typedef uint16_t MgModule;

#define MG_ARITY_BITS 5U
#define MG_MAX_ARITY 31U
#define MG_MAX_SYMBOLS 2048
#define MG_MAX_MODULES 1000000000

/* The place of no module. */
#define MG_NOWHERE UINT32_MAX

/* Keys are cut short so that they survive as doubles, in JSON say. */
#define MG_KEY_MASK ((UINT64_C(1) << 48U) - 1)

/* An ASCII character is its own symbol. These three give a word its structure. */
enum { MG_OPEN = '[', MG_CLOSE = ']', MG_CUT = '%' };

static inline unsigned mg_symbol(MgModule module) { return module >> MG_ARITY_BITS; }
static inline unsigned mg_arity(MgModule module) { return module & MG_MAX_ARITY; }

/* The columns that a word may do without. */
enum { MG_WORD_KEYS = 1, MG_WORD_BIRTHS = 2, MG_WORD_ORIGINS = 4 };

typedef struct {
  MgHeap *heap;
  unsigned columns;
  bool may_have_cuts;
  size_t count, capacity;
  MgModule *modules;
  uint64_t *keys;    /* lineage: where each module's random choices come from */
  double *births;    /* the time at which each was made */
  uint32_t *origins; /* places in the word that this one was rewritten from */
  size_t value_count, value_capacity;
  double *values; /* the parameters of every module, end to end */
} MgWord;

/* A place in a word, with the place of that module's first parameter. */
typedef struct {
  size_t module, value;
} MgCursor;

static inline void mg_cursor_advance(MgCursor *cursor, const MgWord *word) {
  cursor->value += mg_arity(word->modules[cursor->module++]);
}

void mg_word_init(MgWord *word, MgHeap *heap, unsigned columns);
void mg_word_release(MgWord *word);

/* Makes room for this many modules and parameters in all. */
bool mg_word_reserve(MgWord *word, size_t modules, size_t values);

/* Appends the modules from `first` up to `end`, for which there must be room. Columns that `source` lacks are
 * left for the caller to fill. */
void mg_word_append(MgWord *word, const MgWord *source, MgCursor first, MgCursor end);

/* Moves towards the "]" that ends a branch, stopping short at `end`. `depth` counts the side branches entered on the
 * way, and starts at 0. Returns whether the cursor stands on that bracket. */
bool mg_word_skip_branch(const MgWord *word, MgCursor *cursor, size_t *depth, size_t end);

#endif
