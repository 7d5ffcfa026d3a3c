#include "core/plant/census.h"

enum { GRAIN = 2048 };

void mg_census_release(void *kernel) {
  MgCensus *census = kernel;
  mg_word_release(&census->word);
  mg_free(census->marks.marks);
  mg_free(census->born.changes);
  mg_free(census->gone.changes);
}

static void note(MgCensus *census, MgChanges *list, MgChange change) {
  if (mg_reserve(census->word.heap, &list->changes, &list->capacity, list->count + 1, sizeof change)) {
    list->changes[list->count++] = change;
  } else {
    census->no_memory = true;
  }
}

static bool is_bracket(unsigned symbol) { return symbol == MG_OPEN || symbol == MG_CLOSE; }

static void note_if_gone(MgCensus *census, size_t place) {
  uint16_t symbol = (uint16_t)mg_symbol(census->before->modules[place]);
  uint32_t id = census->known->marks[place].id;
  if (id != 0) note(census, &census->gone, (MgChange){symbol, symbol, id});
}

/* Survivors keep their order, so every module of the old word that comes before this one's match is gone. The symbols
 * must match too, since two modules may happen to have one key. */
static MgMark inherit(MgCensus *census, uint64_t key, unsigned symbol) {
  const MgWord *before = census->before;
  while (census->reached < before->count) {
    size_t place = census->reached++;
    if (before->keys[place] == key && mg_symbol(before->modules[place]) == symbol) return census->known->marks[place];
    note_if_gone(census, place);
  }
  return (MgMark){0};
}

static void append(MgCensus *census, const MgWord *source, MgCursor at, MgMark mark) {
  MgWord *word = &census->word;
  MgModule module = source->modules[at.module];
  unsigned traits = census->traits[mg_symbol(module)];
  if ((traits & MG_IS_NODE) && mark.id == 0) {
    census->has_run_out_of_ids = census->has_run_out_of_ids || census->last_id == UINT32_MAX;
    mark.id = ++census->last_id;
  }
  census->needs_aims = census->needs_aims || ((traits & MG_IS_AIMED) && !mg_mark_has_turn(mark));
  census->marks.marks[word->count] = mark;
  word->keys[word->count] = source->keys[at.module];
  word->births[word->count] = source->births[at.module];
  word->modules[word->count++] = module;
  for (unsigned i = 0; i < mg_arity(module); i++) word->values[word->value_count++] = source->values[at.value + i];
}

/* The event of a module that is not a node is raised for the node just before it. */
static void note_birth(MgCensus *census) {
  size_t own = census->word.count - 1, node = census->marks.marks[own].id == 0 && own > 0 ? own - 1 : own;
  const MgModule *modules = census->word.modules;
  MgChange change = {(uint16_t)mg_symbol(modules[own]), (uint16_t)mg_symbol(modules[node]),
                     census->marks.marks[node].id};
  note(census, &census->born, change);
}

static void keep(MgCensus *census, MgCursor at, unsigned symbol) {
  const MgWord *source = census->source;
  MgWord *word = &census->word;
  if (symbol == MG_CLOSE && mg_symbol(word->modules[word->count - 1]) == MG_OPEN) {
    word->count--;
  } else if (is_bracket(symbol)) {
    append(census, source, at, (MgMark){0});
  } else if (!census->before) {
    append(census, source, at, census->known->marks[at.module]);
  } else if (source->births[at.module] != census->time) {
    append(census, source, at, inherit(census, source->keys[at.module], symbol));
  } else {
    append(census, source, at, (MgMark){0});
    if (census->traits[symbol] & MG_HAS_EVENT) note_birth(census);
  }
}

/* Whether the module goes with what is being shed or cut. */
static bool is_dropped(MgCensus *census, unsigned symbol) {
  if (census->mode == MG_CUTTING_ATTACHED) return census->traits[symbol] & MG_IS_ATTACHED;
  if (census->mode == MG_KEEPING || (symbol == MG_CLOSE && census->depth == 0)) return false;
  if (symbol == MG_OPEN) census->depth++;
  if (symbol == MG_CLOSE) census->depth--;
  return true;
}

static void take_modules(void *kernel, size_t first, size_t end) {
  (void)first;
  MgCensus *census = kernel;
  const MgWord *source = census->source;
  for (MgCursor *at = &census->cursor; at->module < end; mg_cursor_advance(at, source)) {
    unsigned symbol = mg_symbol(source->modules[at->module]);
    if (at->module == census->cut) {
      census->mode = census->traits[symbol] & MG_CARRIES ? MG_CUTTING_BRANCH : MG_CUTTING_ATTACHED;
      if (census->scar) append(census, census->scar, (MgCursor){0}, (MgMark){0});
    } else if (!is_dropped(census, symbol)) {
      census->mode = symbol == MG_CUT ? MG_SHEDDING : MG_KEEPING;
      if (symbol != MG_CUT) keep(census, *at, symbol);
    }
    if (census->mode == MG_CUTTING_BRANCH || census->mode == MG_CUTTING_ATTACHED) {
      census->cut_end = at->module + 1;
      census->cut_nodes += (census->traits[symbol] & MG_IS_NODE) != 0;
    }
  }
  census->marks.count = census->word.count;
}

static void list_the_rest(void *kernel, size_t first, size_t end) {
  MgCensus *census = kernel;
  for (size_t i = first; i < end; i++) note_if_gone(census, census->reached + i);
}

bool mg_census_next(void *kernel, MgStage *stage) {
  MgCensus *census = kernel;
  const MgWord *source = census->source;
  int phase = census->phase++;
  if (phase == 0) {
    *stage = (MgStage){.work = take_modules, .count = source->count, .grain = GRAIN, .progress = 1};
    mg_word_init(&census->word, source->heap, MG_WORD_KEYS | MG_WORD_BIRTHS);
    census->marks.marks = mg_alloc(source->heap, source->count, sizeof(MgMark));
    return census->marks.marks && mg_word_reserve(&census->word, source->count, source->value_count + MG_MAX_ARITY);
  }
  if (phase == 1 && census->before) {
    *stage = (MgStage){.work = list_the_rest, .count = census->before->count - census->reached, .grain = GRAIN};
    stage->progress = 1;
  }
  return !census->no_memory;
}
