#include "core/grammar/rewrite.h"

#include <string.h>

#include "core/base/random.h"

enum {
  SCAN_GRAIN = 16384,
  BURST = 4096,           /* modules written in one stage of general rewriting */
  EFFORT_PER_MODULE = 16, /* of the limit; rules that work harder than this are running away */
};

bool mg_rewrite_begin(MgRewrite *rewrite, const MgRuleTable *table) {
  const MgWord *input = rewrite->input;
  unsigned lineage = input->columns & (MG_WORD_KEYS | MG_WORD_BIRTHS);
  mg_word_init(&rewrite->output, input->heap, lineage | (rewrite->mode == MG_REWRITE_INTERPRET ? MG_WORD_ORIGINS : 0U));
  mg_word_init(&rewrite->pending, input->heap, lineage);
  double *registers = mg_alloc(input->heap, table->register_count, sizeof *registers);
  rewrite->chooser = (MgChooser){.table = table, .registers = registers};
  if (!registers) return false;
  memcpy(registers, table->registers, table->register_count * sizeof *registers);
  return true;
}

void mg_rewrite_release(MgRewrite *rewrite) {
  mg_word_release(&rewrite->output);
  mg_word_release(&rewrite->pending);
  mg_context_release(&rewrite->chooser.context);
  mg_free(rewrite->chooser.registers);
  mg_free(rewrite->nests);
}

static MgRewrite *rewrite_of(void *kernel) { return *(MgRewrite **)kernel; }

/* Writing */

static bool stop(MgRewrite *rewrite, MgRewriteStatus status) {
  rewrite->status = status;
  return false;
}

static inline bool make_room(MgRewrite *rewrite, MgWord *word, size_t modules, size_t values) {
  modules += word->count;
  values += word->value_count;
  if (modules > rewrite->limit || values > rewrite->limit * MG_VALUES_PER_MODULE) {
    return stop(rewrite, MG_REWRITE_TOO_LARGE);
  }
  if (modules <= word->capacity && values <= word->value_capacity && word->values) return true;
  return mg_word_reserve(word, modules, values) || stop(rewrite, MG_REWRITE_NO_MEMORY);
}

static void copy_modules(MgRewrite *rewrite, const MgWord *source, MgCursor first, MgCursor end) {
  if (make_room(rewrite, &rewrite->output, end.module - first.module, end.value - first.value)) {
    mg_word_append(&rewrite->output, source, first, end);
  }
}

/* Returns the word that the chosen rule's successor goes to, with room for it, or NULL. */
static inline MgWord *begin_successor(MgRewrite *rewrite, size_t modules, size_t values) {
  MgWord *target = rewrite->mode == MG_REWRITE_STEP ? &rewrite->output : &rewrite->pending;
  if (!make_room(rewrite, target, modules, values)) return NULL;
  if (rewrite->mode == MG_REWRITE_STEP) return target;

  if (rewrite->depth == MG_MAX_NESTING) {
    stop(rewrite, MG_REWRITE_TOO_DEEP);
  } else if (!mg_reserve(target->heap, &rewrite->nests, &rewrite->nest_capacity, rewrite->depth + 1, sizeof(MgNest))) {
    stop(rewrite, MG_REWRITE_NO_MEMORY);
  } else {
    MgCursor start = {target->count, target->value_count};
    rewrite->nests[rewrite->depth++] = (MgNest){start, start, rewrite->rule};
    rewrite->applications += modules + 1;
    return target;
  }
  return NULL;
}

/* Fills in the lineage of the word's last `count` modules. */
static inline void hand_down(const MgRewrite *rewrite, MgWord *word, const uint64_t *salts, size_t count, size_t heir) {
  size_t start = word->count - count;
  for (size_t i = 0; word->keys && i < count; i++) {
    word->keys[start + i] = i == heir ? rewrite->key : mg_scramble(rewrite->seed ^ salts[i]) & MG_KEY_MASK;
  }
  for (size_t i = 0; word->births && i < count; i++) {
    word->births[start + i] = i == heir ? rewrite->birth : rewrite->time;
  }
}

static void write_successor(MgRewrite *rewrite, const MgRule *rule) {
  MgChooser *chooser = &rewrite->chooser;
  if (rule->code.count > 0) chooser->failure = mg_rule_code_run(&rule->code, chooser->registers, &chooser->stream);
  MgWord *target = chooser->failure ? NULL : begin_successor(rewrite, rule->count, rule->value_count);
  if (!target) return;
  memcpy(target->modules + target->count, rule->successor, rule->count * sizeof *rule->successor);
  double *values = target->values + target->value_count;
  for (size_t i = 0; i < rule->value_count; i++) values[i] = chooser->registers[rule->values[i]];
  target->count += rule->count;
  target->value_count += rule->value_count;
  hand_down(rewrite, target, rule->salts, rule->count, rule->heir);
}

void mg_rewrite_answer(MgRewrite *rewrite, const MgWord *successor, size_t heir) {
  rewrite->status = MG_REWRITE_RUNNING;
  MgWord *target = begin_successor(rewrite, successor->count, successor->value_count);
  if (!target) return;
  mg_word_append(target, successor, (MgCursor){0}, (MgCursor){successor->count, successor->value_count});
  hand_down(rewrite, target, successor->keys, successor->count, heir);
}

/* General rewriting */

/* Returns whether a rule took the module. */
static inline bool apply_rules(MgRewrite *rewrite, const MgWord *source, MgCursor at, uint32_t place) {
  MgChooser *chooser = &rewrite->chooser;
  if (source->keys) {
    rewrite->key = source->keys[at.module];
    chooser->stream = rewrite->seed = mg_key_at(rewrite->key, rewrite->salt + rewrite->depth);
  }
  if (source->births) {
    rewrite->birth = source->births[at.module];
    chooser->registers[MG_AGE_REGISTER] = rewrite->time - rewrite->birth;
  }
  const MgRule *rule = mg_choose_rule(chooser, source->modules[at.module], source->values + at.value, place);
  if (rule) rewrite->rule = rule;
  rewrite->changed = rewrite->changed || rule;
  if (rule && rule->asks) {
    stop(rewrite, MG_REWRITE_ASKING);
  } else if (rule) {
    write_successor(rewrite, rule);
  }
  if (chooser->failure) stop(rewrite, MG_REWRITE_BAD_NUMBER);
  if (chooser->negative) stop(rewrite, MG_REWRITE_BAD_WEIGHT);
  return rule || rewrite->status != MG_REWRITE_RUNNING;
}

/* So that `F(l) -> !(w) F(l)` ends, an interpretation rule's own symbol is not interpreted again. */
static bool is_final(const MgRewrite *rewrite, const MgNest *nest, MgModule module) {
  return rewrite->mode == MG_REWRITE_INTERPRET && nest->rule->is_drawing &&
         mg_symbol(module) == mg_symbol(nest->rule->predecessor);
}

static void take_from_nest(MgRewrite *rewrite) {
  MgWord *pending = &rewrite->pending, *output = &rewrite->output;
  MgNest *nest = &rewrite->nests[rewrite->depth - 1];
  if (nest->next.module == pending->count) {
    pending->count = nest->start.module;
    pending->value_count = nest->start.value;
    rewrite->depth--;
    return;
  }
  MgCursor at = nest->next;
  mg_cursor_advance(&nest->next, pending);
  MgCursor end = nest->next;
  if (!is_final(rewrite, nest, pending->modules[at.module]) && apply_rules(rewrite, pending, at, MG_NOWHERE)) return;
  copy_modules(rewrite, pending, at, end);
  if (output->origins && rewrite->status == MG_REWRITE_RUNNING) {
    output->origins[output->count - 1] = (uint32_t)rewrite->cursor.module - 1;
  }
}

/* Copies modules up to the next that has rules, and rewrites that one. */
static void take_from_input(MgRewrite *rewrite, size_t end) {
  const MgWord *input = rewrite->input;
  const MgRuleRange *ranges = rewrite->chooser.table->ranges;
  unsigned cut = rewrite->mode == MG_REWRITE_STEP ? MG_CUT : MG_MAX_SYMBOLS;
  MgCursor first = rewrite->cursor, at = first;
  unsigned symbol = 0;
  for (; at.module < end; mg_cursor_advance(&at, input)) {
    symbol = mg_symbol(input->modules[at.module]);
    if (ranges[symbol].end > 0 || symbol == cut) break;
  }
  if (at.module > first.module) copy_modules(rewrite, input, first, at);
  rewrite->cursor = at;
  if (at.module == end || rewrite->status != MG_REWRITE_RUNNING) return;

  mg_cursor_advance(&rewrite->cursor, input);
  if (symbol == cut) {
    rewrite->cutting = rewrite->changed = true;
  } else if (!apply_rules(rewrite, input, at, (uint32_t)at.module)) {
    copy_modules(rewrite, input, at, rewrite->cursor);
  }
}

static void rewrite_burst(void *kernel, size_t first, size_t end) {
  (void)first, (void)end;
  MgRewrite *rewrite = rewrite_of(kernel);
  const MgWord *input = rewrite->input;
  size_t last = rewrite->cursor.module + BURST < input->count ? rewrite->cursor.module + BURST : input->count;
  size_t enough = rewrite->output.count + BURST;
  for (int turns = 0; turns < BURST / 4 && rewrite->output.count < enough; turns++) {
    if (rewrite->status != MG_REWRITE_RUNNING) return;
    if (rewrite->applications + rewrite->chooser.context.effort > rewrite->limit * EFFORT_PER_MODULE) {
      stop(rewrite, MG_REWRITE_TOO_SLOW);
    } else if (rewrite->depth > 0) {
      take_from_nest(rewrite);
    } else if (rewrite->cursor.module == last) {
      if (last == input->count) stop(rewrite, MG_REWRITE_DONE);
      return;
    } else if (rewrite->cutting) {
      rewrite->cutting = !mg_word_skip_branch(input, &rewrite->cursor, &rewrite->cut_depth, last);
    } else {
      take_from_input(rewrite, last);
    }
  }
}

/* Plain rewriting */

static bool is_plain(const MgRewrite *rewrite) {
  const MgWord *input = rewrite->input;
  return rewrite->chooser.table->is_plain && rewrite->mode == MG_REWRITE_STEP && rewrite->cuts == 0 &&
         input->columns == 0 && input->value_count == 0;
}

static void rewrite_plainly(void *kernel, size_t first, size_t end) {
  MgRewrite *rewrite = rewrite_of(kernel);
  const MgRuleTable *table = rewrite->chooser.table;
  const MgModule *modules = rewrite->input->modules;
  MgModule *next = rewrite->output.modules + rewrite->output.count;
  for (size_t i = first; i < end; i++) {
    const MgRuleRange *range = &table->ranges[mg_symbol(modules[i])];
    if (range->end == 0) {
      *next++ = modules[i];
    } else {
      const MgRule *rule = &table->rules[range->first];
      memcpy(next, rule->successor, rule->count * sizeof *next);
      next += rule->count;
      rewrite->changed = true;
    }
  }
  rewrite->output.count = (size_t)(next - rewrite->output.modules);
  if (end == rewrite->input->count) stop(rewrite, MG_REWRITE_DONE);
}

/* Stages */

/* Finds how large one step can make the word, so that its columns are allocated once. */
static void measure(void *kernel, size_t first, size_t end) {
  MgRewrite *rewrite = rewrite_of(kernel);
  const MgRuleRange *ranges = rewrite->chooser.table->ranges;
  size_t modules = 0, values = 0, cuts = 0;
  for (size_t i = first; i < end; i++) {
    unsigned symbol = mg_symbol(rewrite->input->modules[i]);
    modules += ranges[symbol].longest;
    values += ranges[symbol].added_values;
    cuts += symbol == MG_CUT;
  }
  rewrite->most_modules += modules;
  rewrite->most_values += values;
  rewrite->cuts += cuts;
}

static void link_left(void *kernel, size_t first, size_t end) {
  mg_context_link_left(&rewrite_of(kernel)->chooser.context, first, end);
}

static void link_right(void *kernel, size_t first, size_t end) {
  mg_context_link_right(&rewrite_of(kernel)->chooser.context, first, end);
}

static size_t at_most(size_t count, size_t limit) { return count < limit ? count : limit; }

static bool begin_writing(MgRewrite *rewrite, MgStage *stage) {
  const MgWord *input = rewrite->input;
  size_t values = at_most(input->value_count + rewrite->most_values, rewrite->limit * MG_VALUES_PER_MODULE);
  if (!mg_word_reserve(&rewrite->output, at_most(rewrite->most_modules, rewrite->limit), values)) return false;
  if (is_plain(rewrite) && input->count > 0 && rewrite->most_modules <= rewrite->limit) {
    size_t grain = SCAN_GRAIN * input->count / rewrite->most_modules;
    *stage = (MgStage){.work = rewrite_plainly, .count = input->count, .grain = grain, .progress = 1};
  } else {
    *stage = (MgStage){.work = rewrite_burst, .count = 1};
  }
  return true;
}

bool mg_rewrite_next(void *kernel, MgStage *stage) {
  MgRewrite *rewrite = rewrite_of(kernel);
  if (rewrite->status != MG_REWRITE_RUNNING) return rewrite->status != MG_REWRITE_NO_MEMORY;
  const MgWord *input = rewrite->input;
  const MgRuleTable *table = rewrite->chooser.table;
  size_t linked = table->has_contexts ? input->count : 0;
  if (rewrite->stages_begun < 5) rewrite->stages_begun++;
  switch (rewrite->stages_begun) {
    case 1: *stage = (MgStage){.work = measure, .count = input->count, .grain = SCAN_GRAIN}; return true;
    case 2:
      *stage = (MgStage){.work = link_left, .count = linked, .grain = SCAN_GRAIN};
      return !table->has_contexts || mg_context_init(&rewrite->chooser.context, input, table->ignored);
    case 3: *stage = (MgStage){.work = link_right, .count = linked, .grain = SCAN_GRAIN}; return true;
    case 4: return begin_writing(rewrite, stage);
    default: *stage = (MgStage){.work = rewrite_burst, .count = 1}; break;
  }
  stage->progress = (float)rewrite->cursor.module / (float)(input->count + 1);
  return true;
}
