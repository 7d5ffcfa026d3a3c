#include "bind/contact/contact.h"
#include "bind/module.h"

void mg_open_contact(lua_State *L) {
  mg_open_changes(L);
  mg_open_limbs(L);
}
