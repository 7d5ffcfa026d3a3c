/* What the grammar's bindings share. */
#ifndef MG_BIND_GRAMMAR_H
#define MG_BIND_GRAMMAR_H

#include "bind/bind.h"
#include "core/grammar/word.h"

extern const MgType MG_WORD_TYPE, MG_RULE_TABLE_TYPE, MG_FIGURE_TYPE;

/* Pushes a field, which must be a list or nil, and returns its length. */
size_t mg_push_list_field(lua_State *L, int index, const char *name);

/* Item `place`, from 0, of the list on top of the stack. */
lua_Integer mg_integer_item(lua_State *L, size_t place, lua_Integer low, lua_Integer high);
double mg_number_item(lua_State *L, size_t place);

/* Takes over the word, and leaves `word` empty. */
void mg_push_word(lua_State *L, MgWord *word);

/* Raises unless the brackets balance. */
void mg_check_brackets(lua_State *L, const MgModule *modules, size_t count);

#endif
