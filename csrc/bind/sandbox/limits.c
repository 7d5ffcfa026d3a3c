/* Counts the memory and the work of content. Content has no pcall, so an error raised here always ends the visit. */
#include "bind/sandbox/sandbox.h"
#include "core/base/platform.h"

enum {
  HOOK_INTERVAL = 500, /* instructions */
  BYTES_PER_WORK = 64,
  COLLECTION_WORK = 500000, /* Lua answers a refusal with a full collection */
};

/* A visit this slow starts to watch the processor's clock, which is dearer to read than the wall's. */
static const double SLOW_SECONDS = 0.01;

/* Stands before each block, so that a mod which hoards memory starves only itself. */
typedef union {
  MgAccount *owner;
  double alignment;
} Header;

static void credit(MgAccount *account, size_t size) {
  account->used -= size;
  if (account->abandoned && account->used == 0) mg_free(account);
}

void mg_account_abandon(MgAccount *account) {
  account->abandoned = true;
  credit(account, 0);
}

static void *refuse(MgVisit *visit, MgFault reason) {
  visit->refusal = reason;
  visit->work_left -= COLLECTION_WORK;
  return NULL;
}

static void release(MgHeap *heap, Header *header, size_t size) {
  credit(header->owner, size);
  heap->live -= size;
  heap->resize(heap->context, header, size, 0);
}

/* A lua_Alloc. For a new block, `old_size` is the type of the object. */
void *mg_sandbox_allocate(void *context, void *block, size_t old_size, size_t new_size) {
  MgSandbox *sandbox = context;
  MgVisit *visit = &sandbox->visit;
  Header *header = block ? (Header *)block - 1 : NULL;
  size_t before = block ? old_size + sizeof *header : 0;
  if (new_size == 0) {
    if (header) release(sandbox->heap, header, before);
    return NULL;
  }
  if (!block && old_size == LUA_TSTRING && new_size > MG_LONGEST_STRING) return refuse(visit, MG_FAULT_STRING);
  if (new_size > MG_ROOM_MEMORY) return refuse(visit, MG_FAULT_MEMORY);

  size_t after = new_size + sizeof *header;
  MgAccount *previous = header ? header->owner : NULL, *owner = previous;
  if (!previous || after > before) {
    owner = visit->account ? visit->account : &sandbox->shared;
    if (owner->used - (owner == previous ? before : 0) + after > MG_ROOM_MEMORY) return refuse(visit, MG_FAULT_MEMORY);
    visit->work_left -= (int64_t)(after / BYTES_PER_WORK);
  }
  header = sandbox->heap->resize(sandbox->heap->context, header, before, after);
  if (!header) return refuse(visit, MG_FAULT_HOST_MEMORY);
  sandbox->heap->live = sandbox->heap->live - before + after;
  header->owner = owner;
  owner->used += after;
  if (previous) credit(previous, before);
  return header + 1;
}

MgSandbox *mg_sandbox_of(lua_State *S) {
  void *sandbox;
  lua_getallocf(S, &sandbox);
  return sandbox;
}

static bool is_out_of_time(MgVisit *visit) {
  if (visit->work_left > visit->next_clock_check) return false;
  visit->next_clock_check = visit->work_left - HOOK_INTERVAL;
  if (mg_clock() - visit->started < SLOW_SECONDS) return false;
  double now = mg_thread_clock();
  if (visit->processor_started == 0) visit->processor_started = now;
  return now - visit->processor_started > visit->seconds_left;
}

MgBudget mg_budget_left(const MgVisit *visit) {
  double spent = visit->processor_started == 0 ? 0 : mg_thread_clock() - visit->processor_started;
  return (MgBudget){visit->work_left, visit->seconds_left - spent};
}

void mg_charge(lua_State *S, double work) {
  MgVisit *visit = &mg_sandbox_of(S)->visit;
  if (work <= (double)visit->work_left) {
    if (work > 0) visit->work_left -= (int64_t)work;
    if (!is_out_of_time(visit)) return;
  }
  visit->fault = MG_FAULT_WORK;
  lua_pushnil(S);
  lua_error(S);
}

static void count_instructions(lua_State *S, lua_Debug *event) {
  (void)event;
  mg_charge(S, HOOK_INTERVAL);
}

void mg_meter(lua_State *S) { lua_sethook(S, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL); }
