/* The sandbox: a second Lua state in which all content runs. Each mod has a room in it, with its own globals and its
 * own account of memory. The host visits a room to run a file or call a function.
 *
 * An error must never unwind through the other state's frames, so neither state touches the other's values. They
 * pack plain data into a parcel of bytes, and each enters the other only by a protected call. */
#ifndef MG_SANDBOX_H
#define MG_SANDBOX_H

#include <stdint.h>

#include "bind/bind.h"

/* WebAssembly has only the wall's clock, which runs on while a busy machine or a hidden tab holds the thread still. */
#ifdef __EMSCRIPTEN__
enum { MG_TIME_ALLOWANCE = 10 };
#else
enum { MG_TIME_ALLOWANCE = 1 };
#endif

enum {
  MG_ROOM_MEMORY = 16 << 20, /* bytes that one mod may hold */
  MG_LONGEST_STRING = 64 << 10,
  MG_LOAD_WORK = 20000000, /* for all of a mod's files; a unit of work is about one instruction */
  MG_CALL_WORK = 5000000,
  /* Of processor time: the backstop for single instructions that are slow. */
  MG_LOAD_MILLISECONDS = 2000 * MG_TIME_ALLOWANCE,
  MG_CALL_MILLISECONDS = 500 * MG_TIME_ALLOWANCE,
  MG_LARGEST_PARCEL = 1 << 20,
  MG_DEEPEST_PARCEL = 32,
  MG_LONGEST_PROBLEM = 400,
};

/* Outlives its room until the last of its blocks is collected. */
typedef struct {
  size_t used;
  bool abandoned;
} MgAccount;

/* What a visit may still spend. */
typedef struct {
  int64_t work;
  double seconds;
} MgBudget;

typedef enum {
  MG_FAULT_CONTENT, /* an ordinary error */
  MG_FAULT_WORK,
  MG_FAULT_MEMORY,
  MG_FAULT_STRING,
  MG_FAULT_CALLBACK,    /* the host's error is on top of its stack */
  MG_FAULT_HOST_MEMORY, /* the host's allocator refused */
} MgFault;

typedef struct {
  int file; /* the host's number for it, or 0 */
  int line;
} MgPosition;

typedef struct {
  lua_State *host;   /* NULL between visits */
  lua_State *thread; /* of the sandbox; it keeps its frames after an error */
  MgAccount *account;
  bool loading;
  int64_t work_left;
  double seconds_left;
  int64_t next_clock_check; /* in work left */
  double started;           /* by the wall clock */
  double processor_started; /* read only once a visit is slow; 0 until then */
  MgFault refusal;          /* why the allocator last said no */
  MgFault fault;
  MgPosition position; /* of the error */
  char problem[MG_LONGEST_PROBLEM];
} MgVisit;

typedef struct {
  lua_State *state;
  MgHeap *heap;
  MgAccount shared; /* for the state itself and the libraries */
  MgVisit visit;
  lua_Integer spent;         /* the work of all calls so far */
  lua_Integer last_function; /* functions cross as numbers */
  unsigned char *parcel;
  size_t parcel_size, parcel_capacity;
} MgSandbox;

/* Limits (limits.c) */

void *mg_sandbox_allocate(void *sandbox, void *block, size_t old_size, size_t new_size);
void mg_account_abandon(MgAccount *account);
MgSandbox *mg_sandbox_of(lua_State *S);
/* Starts to count the thread's instructions. */
void mg_meter(lua_State *S);
/* What is left when a visit ends. */
MgBudget mg_budget_left(const MgVisit *visit);
/* Raises when the visit's work or time is spent. */
void mg_charge(lua_State *S, double work);

/* Parcels (parcel.c) */

/* Packs the values from `first` up. Functions go in the table at `functions`, and are refused if that is 0. */
void mg_pack(lua_State *L, MgSandbox *sandbox, int first, int functions);
/* Pushes the stand-in for a function of the other state. */
typedef void (*MgPushFunction)(lua_State *L, lua_Integer number);
/* Pushes the parcel's values and returns how many. */
int mg_unpack(lua_State *L, const MgSandbox *sandbox, MgPushFunction push_function);

/* Visits (visit.c) */

/* While a visit lasts the host's stack holds the room, then the host's side of it: a table with `functions`, where
 * its own are kept by number, `wrap(number)`, which makes a stand-in, and `fetch(path)`, which gives a file's number
 * and text. The arguments follow. */
enum { MG_ROOM_INDEX = 1, MG_HOST_INDEX = 2 };

/* Runs `body` in the sandbox on the host's arguments. Returns true and its results, or false, the problem, the kind
 * of fault, and the file and line. A visit that loads spends from `load`; a call passes NULL, and has its own budget.
 */
int mg_visit(lua_State *L, MgSandbox *sandbox, MgAccount *account, lua_CFunction body, MgBudget *load);
/* The innermost line of content that the thread is running, or the innermost that is outside any function. */
MgPosition mg_position(lua_State *S, bool at_top_of_file);

/* The bodies of visits. */
int mg_furnish_room(lua_State *S);  /* (words, globals) */
int mg_run_file(lua_State *S);      /* (path, whether its value is wanted, or only whether that is a table) */
int mg_call_function(lua_State *S); /* (number, ...) */

/* What content may use (library.c, tables.c) */

/* Prepares the libraries of a new state. */
int mg_open_libraries(lua_State *S);
/* Pushes fresh globals, with a copy of each library. */
void mg_push_globals(lua_State *S);
int mg_sorted_pairs(lua_State *S);
int mg_stable_sort(lua_State *S);

#endif
