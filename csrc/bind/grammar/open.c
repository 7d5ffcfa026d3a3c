#include "bind/grammar/grammar.h"
#include "bind/module.h"

/* Everything goes into one table, `core.grammar`. */
void mg_open_grammar(lua_State *L) {
  lua_newtable(L);
  mg_open_words(L);
  mg_open_rule_tables(L);
  mg_open_rewriting(L);
  mg_open_turtle(L);
  mg_open_figures(L);
  lua_setfield(L, -2, "grammar");
}
