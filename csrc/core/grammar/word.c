#include "core/grammar/word.h"

#include <string.h>

void mg_word_init(MgWord *word, MgHeap *heap, unsigned columns) { *word = (MgWord){.heap = heap, .columns = columns}; }

void mg_word_release(MgWord *word) {
  mg_free(word->modules);
  mg_free(word->keys);
  mg_free(word->births);
  mg_free(word->origins);
  mg_free(word->values);
  *word = (MgWord){0};
}

/* Every column grows alike, so they can share one capacity. */
static bool reserve_column(MgWord *word, unsigned which, void *column, size_t needed, size_t item_size) {
  size_t capacity = word->capacity;
  return !(word->columns & which) || mg_reserve(word->heap, column, &capacity, needed, item_size);
}

bool mg_word_reserve(MgWord *word, size_t modules, size_t values) {
  /* Even an empty word has arrays, so that a pointer into them is never NULL. */
  if (modules == 0) modules = 1;
  if (values == 0) values = 1;
  return reserve_column(word, MG_WORD_KEYS, &word->keys, modules, sizeof *word->keys) &&
         reserve_column(word, MG_WORD_BIRTHS, &word->births, modules, sizeof *word->births) &&
         reserve_column(word, MG_WORD_ORIGINS, &word->origins, modules, sizeof *word->origins) &&
         mg_reserve(word->heap, &word->modules, &word->capacity, modules, sizeof *word->modules) &&
         mg_reserve(word->heap, &word->values, &word->value_capacity, values, sizeof *word->values);
}

void mg_word_append(MgWord *word, const MgWord *source, MgCursor first, MgCursor end) {
  size_t at = word->count, count = end.module - first.module, value_count = end.value - first.value;
  memcpy(word->modules + at, source->modules + first.module, count * sizeof *word->modules);
  memcpy(word->values + word->value_count, source->values + first.value, value_count * sizeof *word->values);
  if (word->keys && source->keys) memcpy(word->keys + at, source->keys + first.module, count * sizeof *word->keys);
  if (word->births && source->births) {
    memcpy(word->births + at, source->births + first.module, count * sizeof *word->births);
  }
  for (size_t i = 0; word->origins && i < count; i++) word->origins[at + i] = (uint32_t)(first.module + i);
  word->count += count;
  word->value_count += value_count;
}

bool mg_word_skip_branch(const MgWord *word, MgCursor *cursor, size_t *depth, size_t end) {
  for (; cursor->module < end; mg_cursor_advance(cursor, word)) {
    unsigned symbol = mg_symbol(word->modules[cursor->module]);
    if (symbol == MG_OPEN) ++*depth;
    if (symbol != MG_CLOSE) continue;
    if (*depth == 0) return true;
    --*depth;
  }
  return false;
}
