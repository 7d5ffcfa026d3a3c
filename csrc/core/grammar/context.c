#include "core/grammar/context.h"

bool mg_context_init(MgContext *context, const MgWord *word, const bool *ignored) {
  *context = (MgContext){.word = word, .ignored = ignored, .nearest = MG_NOWHERE, .open = MG_NOWHERE};
  context->before = mg_alloc(word->heap, word->count, sizeof *context->before);
  context->after = mg_alloc(word->heap, word->count, sizeof *context->after);
  if (word->value_count > 0) context->offsets = mg_alloc(word->heap, word->count, sizeof *context->offsets);
  return context->before && context->after && (context->offsets || word->value_count == 0);
}

void mg_context_release(MgContext *context) {
  mg_free(context->before);
  mg_free(context->after);
  mg_free(context->offsets);
  *context = (MgContext){0};
}

/* The open brackets form a stack, threaded through `after` until the second pass needs it. */
void mg_context_link_left(MgContext *context, size_t first, size_t end) {
  const MgModule *modules = context->word->modules;
  uint32_t *before = context->before, *after = context->after;
  uint32_t nearest = context->nearest, open = context->open;
  for (uint32_t i = (uint32_t)first; i < end; i++) {
    unsigned symbol = mg_symbol(modules[i]);
    before[i] = nearest;
    if (symbol == MG_OPEN) {
      after[i] = open;
      open = i;
    } else if (symbol == MG_CLOSE) {
      nearest = before[open];
      before[open] = i;
      before[i] = open;
      open = after[open];
    } else {
      nearest = context->ignored[symbol] ? nearest : i;
    }
  }
  context->nearest = nearest;
  context->open = open;
  for (size_t i = first; context->offsets && i < end; i++) {
    context->offsets[i] = context->offset;
    context->offset += mg_arity(modules[i]);
  }
}

void mg_context_link_right(MgContext *context, size_t first, size_t end) {
  const MgModule *modules = context->word->modules;
  uint32_t *after = context->after;
  uint32_t last = (uint32_t)context->word->count - 1;
  uint32_t nearest = first == 0 ? MG_NOWHERE : context->nearest;
  for (size_t back = first; back < end; back++) {
    uint32_t i = last - (uint32_t)back;
    unsigned symbol = mg_symbol(modules[i]);
    if (symbol == MG_CUT) nearest = MG_NOWHERE;
    after[i] = nearest;
    if (symbol == MG_OPEN) {
      nearest = after[context->before[i]];
    } else if (symbol == MG_CLOSE) {
      nearest = MG_NOWHERE;
    } else {
      nearest = context->ignored[symbol] ? nearest : i;
    }
  }
  context->nearest = nearest;
}

/* Compares one module, and moves `bound` past its parameters. */
static inline bool take(const MgContext *context, uint32_t place, MgModule wanted, double **bound) {
  if (place == MG_NOWHERE || context->word->modules[place] != wanted) return false;
  for (unsigned i = 0; i < mg_arity(wanted); i++) *(*bound)++ = context->word->values[context->offsets[place] + i];
  return true;
}

/* The side branch that starts right after `place`, but for ignored modules. */
static uint32_t branch_after(MgContext *context, uint32_t place) {
  const MgWord *word = context->word;
  if (mg_symbol(word->modules[place]) == MG_CUT) return MG_NOWHERE;
  for (uint32_t i = place + 1; i < word->count; i++) {
    unsigned symbol = mg_symbol(word->modules[i]);
    context->effort++;
    if (symbol == MG_OPEN) return i;
    if (symbol == MG_CLOSE || symbol == MG_CUT || !context->ignored[symbol]) break;
  }
  return MG_NOWHERE;
}

/* A side branch that is being compared with one that the rule names. */
typedef struct {
  uint32_t close;
  size_t wanted;
  double *bound;
} Attempt;

static bool match_right(MgContext *context, const MgRule *rule, uint32_t place, double *bound) {
  Attempt attempts[MG_MAX_CONTEXT];
  size_t depth = 0;
  for (size_t wanted = 0; wanted < rule->right_count;) {
    MgModule module = rule->right[wanted];
    bool matched = true;
    if (mg_symbol(module) == MG_OPEN) {
      place = branch_after(context, place);
      matched = place != MG_NOWHERE;
      if (matched) attempts[depth++] = (Attempt){context->before[place], wanted, bound};
    } else if (mg_symbol(module) == MG_CLOSE && depth > 0) {
      place = attempts[--depth].close;
    } else {
      place = context->after[place];
      matched = take(context, place, module, &bound);
    }

    if (matched) {
      wanted++;
    } else if (depth == 0) {
      return false;
    } else { /* this is not the branch that the rule names, so it is skipped */
      const Attempt *failed = &attempts[--depth];
      place = failed->close;
      wanted = failed->wanted;
      bound = failed->bound;
    }
  }
  return true;
}

bool mg_context_match(MgContext *context, const MgRule *rule, uint32_t place, double *bound) {
  uint32_t left = place;
  for (size_t i = 0; i < rule->left_count; i++) {
    left = context->before[left];
    if (!take(context, left, rule->left[i], &bound)) return false;
  }
  return match_right(context, rule, place, bound);
}
