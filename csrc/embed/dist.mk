# The packages under $(DIST). Each is the whole of morphogen with a private Lua, made by one compiler.
.PHONY: dist sources library luajit game play standalone windows macos embedded-library embedded-command

DIST ?= $(BUILD)/dist

# The folders of other projects' sources. One that you do not name is fetched from the system's source packages.
FETCHED ?= $(BUILD)/sources
LUA_SRC ?= $(FETCHED)/lua5.4
LPEG_SRC ?= $(FETCHED)/lua-lpeg
DEFLATE_SRC ?= $(FETCHED)/libdeflate
LFS_SRC ?= $(FETCHED)/lua-filesystem
STB_HEADERS := $(or $(STB_INCDIR),/usr/include)/stb
CGLM_HEADERS := $(or $(CGLM_INCDIR),/usr/include)/cglm
CGLM_LICENSE ?= /usr/share/doc/libcglm-dev/copyright
MINGW_LICENSE ?= /usr/share/doc/mingw-w64-common/copyright
LICENSES = $(FETCHED)/licenses

$(addprefix $(FETCHED)/,lua5.4 lua-lpeg libdeflate lua-filesystem):
	@csrc/embed/fetch-sources $(@F) $@

# A cross-compiler must see stb and cglm, and none of this machine's other headers. Debian's Lua includes a header that
# only Debian's build makes, to name a folder that is never searched here.
$(FETCHED)/include:
	@mkdir -p $@
	@ln -s $(abspath $(STB_HEADERS)) $@/stb
	@ln -s $(abspath $(CGLM_HEADERS)) $@/cglm
	@echo '#define DEB_HOST_MULTIARCH "none"' > $@/lua5.4-deb-multiarch.h

sources: $(LUA_SRC) $(LPEG_SRC) $(DEFLATE_SRC) $(LFS_SRC) $(FETCHED)/include
	@.ci/packages
	@mkdir -p $(LICENSES)
	@cp LICENSE $(LICENSES)/morphogen.txt
	@cp $(DEFLATE_SRC)/COPYING $(LICENSES)/libdeflate.txt
	@cp $(LFS_SRC)/LICENSE $(LICENSES)/luafilesystem.txt
	@cp $(CGLM_LICENSE) $(LICENSES)/cglm.txt
	@$(call notice,$(LUA_SRC)/src/lua.h) > $(LICENSES)/lua.txt
	@$(call notice,$(LPEG_SRC)/lpeg.html) > $(LICENSES)/lpeg.txt
	@$(call notice,$(STB_HEADERS)/stb_image.h) > $(LICENSES)/stb.txt
	@$(call notice,$(call module_path,dkjson)) > $(LICENSES)/dkjson.txt
	@$(call notice,$(call module_path,argparse)) > $(LICENSES)/argparse.txt

# Prints the MIT notice that stands inside a file, without the marks of comments and HTML.
notice = sed -E 's/^(\*|--) ?//; s/<[^>]*>//g; s/&copy;/(C)/' $(1) | sed -n '/^Copyright/,/SOFTWARE\./p' | grep .
module_path = "$$($(LUA) -e 'print((assert(package.searchpath("$(1)", package.path))))')"
add_licenses = cp -R $(LICENSES) $(DIST)/$(1)/

# `$(call embed,NAME) VARIABLES GOALS` runs this Makefile again in a folder of its own, against those sources.
embed = $(MAKE) --no-print-directory --silent -j"$(CORES)" BUILD=$(BUILD)/embed/$(1) FETCHED=$(FETCHED) \
  LUA_INCDIR=$(LUA_SRC)/src DEFLATE_INCDIR=$(DEFLATE_SRC) CGLM_INCDIR=$(FETCHED)/include STB_INCDIR= \
  DEFINES=-DMG_EMBEDDED

LINUX = $(call embed,linux) CFLAGS='$(filter-out -g,$(CFLAGS))' LUA_FLAGS=-DLUA_USE_POSIX

# If Lua's symbols were exported, the host's own Lua would take their place, and crash.
library: sources
	@$(LINUX) LIBRARY=$(DIST)/library/libmorphogen.so embedded-library \
	  LIBRARY_FLAGS='-shared -s -ldl -Wl,--version-script=csrc/embed/exports.map,-z,defs,-soname,libmorphogen.so'
	@cp csrc/embed/morphogen.h $(DIST)/library/
	@$(call add_licenses,library)

standalone: sources
	@$(LINUX) PROGRAM=$(DIST)/linux/morphogen PROGRAM_FLAGS='-s -ldl' embedded-command
	@$(call add_licenses,linux)

MINGW ?= x86_64-w64-mingw32

# Without -static they would need MinGW's own DLLs beside them.
windows: sources
	@command -v $(MINGW)-gcc-posix >/dev/null || .ci/packages gcc-mingw-w64-x86-64-posix
	@mkdir -p $(BUILD)/embed/windows
	@echo '1 24 "csrc/embed/command.manifest"' | $(MINGW)-windres -O coff -o $(BUILD)/embed/windows/manifest.o
	@$(call embed,windows) CC=$(MINGW)-gcc-posix CFLAGS=-O2 embedded-library embedded-command \
	  LIBRARY=$(DIST)/windows/morphogen.dll LIBRARY_FLAGS='-shared -static -s' \
	  PROGRAM=$(DIST)/windows/morphogen.exe PROGRAM_FLAGS='-static -s $(BUILD)/embed/windows/manifest.o'
	@cp csrc/embed/morphogen.h $(DIST)/windows/
	@$(call add_licenses,windows)
	@cp $(MINGW_LICENSE) $(DIST)/windows/licenses/mingw-w64.txt

# Debian has no compiler for macOS. Zig brings the system's headers with it.
ZIG ?= $(or $(shell command -v zig),$(or $(MORPHOGEN_TOOLS),$(BUILD)/tools)/zig/bin/zig)

macos: sources
	@[ -x $(ZIG) ] || .ci/conda-forge $(ZIG:%/bin/zig=%) zig=0.15.2
	@$(call embed,macos) CC='$(ZIG) cc -target aarch64-macos.11.0' CFLAGS='-O2 -g0' LUA_FLAGS=-DLUA_USE_POSIX \
	  LIBRARY=$(DIST)/macos/libmorphogen.dylib LIBRARY_FLAGS='-shared -s -install_name @rpath/libmorphogen.dylib' \
	  PROGRAM=$(DIST)/macos/morphogen PROGRAM_FLAGS=-s embedded-library embedded-command
	@cp csrc/embed/morphogen.h $(DIST)/macos/
	@$(call add_licenses,macos)

# The folder for LuaJIT also takes the libraries of any other systems that the same command makes.
OTHER_SYSTEMS = $(if $(filter dist,$(MAKECMDGOALS)),windows macos,$(filter windows macos,$(MAKECMDGOALS)))
LIBRARY_windows = $(DIST)/windows/morphogen.dll
LIBRARY_macos = $(DIST)/macos/libmorphogen.dylib

# The FFI reads the header's own declarations, less what is only for a compiler.
luajit: library $(OTHER_SYSTEMS)
	@rm -rf $(DIST)/luajit
	@mkdir -p $(DIST)/luajit/morphogen
	@cp -R lua/luajit/* lua/morphogen/support/job_class.lua $(DIST)/library/*.so \
	  $(foreach system,$(OTHER_SYSTEMS),$(LIBRARY_$(system))) $(DIST)/luajit/morphogen/
	@{ echo 'return [['; sed -n '/^\/\* Values/,/^#ifdef/ { /^#/d; s/^MORPHOGEN_API //; p; }' csrc/embed/morphogen.h; \
	  echo ']]'; } > $(DIST)/luajit/morphogen/declarations.lua
	@echo 'return require((...) .. ".init")' > $(DIST)/luajit/morphogen.lua
	@cp -R $(foreach system,library $(OTHER_SYSTEMS),$(DIST)/$(system)/licenses) $(DIST)/luajit/morphogen/

# The example game, with that folder beside its main.lua.
game: luajit
	@rm -rf $(BUILD)/game
	@cp -R examples/love $(BUILD)/game
	@cp -R $(DIST)/luajit/. $(BUILD)/game/

play: game
	@command -v love >/dev/null || .ci/packages love
	@love $(BUILD)/game

dist: library luajit standalone windows macos web

# `library` and `standalone` share their objects, so they must not be made at once. Each uses every core by itself.
ifneq ($(filter dist standalone,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# The rest is what `embed` runs.

ALL_LUA_FILES := $(sort $(shell find lua/morphogen -type f ! -path 'lua/morphogen/types/*'))
COMMAND_ONLY = lua/morphogen/cli/% lua/morphogen/templates/%
BUNDLED_library = $(filter-out $(COMMAND_ONLY),$(ALL_LUA_FILES)) lua/embed/boot.lua lua/embed/calls.lua dkjson $(EXTRA_BUNDLE)
BUNDLED_command = $(ALL_LUA_FILES) lua/embed/boot.lua dkjson argparse

# The folders are listed because deleting a file changes its folder.
$(BUILD)/%_bundle.c: $(shell find lua/morphogen lua/embed) $(filter lua/%,$(EXTRA_BUNDLE))
	@mkdir -p $(@D)
	@$(LUA) lua/embed/bundle.lua $(BUNDLED_$*) > $@

$(BUILD)/%_bundle.o: $(BUILD)/%_bundle.c
	$(CC) $(REQUIRED_FLAGS) $(INCLUDES) -c $< -o $@

# Their warnings are not ours to mend.
define compile_from
$$(BUILD)/$(1)/%.o: $(2)/%.c
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(REQUIRED_FLAGS) $(3) -w $$(INCLUDES) -c $$< -o $$@
endef
$(eval $(call compile_from,lua,$(LUA_SRC)/src,$(LUA_FLAGS)))
$(eval $(call compile_from,lpeg,$(LPEG_SRC),-DNDEBUG))
$(eval $(call compile_from,deflate,$(DEFLATE_SRC)/lib,-DLIBDEFLATE_EXPORT_SYM=))
$(eval $(call compile_from,lfs,$(LFS_SRC)/src,-std=gnu11))

objects_in = $(patsubst $(2)/%.c,$(BUILD)/$(1)/%.o,$(wildcard $(2)/*.c))
SYSTEM_LUA_OBJECTS = $(addprefix $(BUILD)/lua/,liolib.o loslib.o ldblib.o)
NEVER_LINKED = $(addprefix $(BUILD)/lua/,lua.o luac.o linit.o onelua.o ltests.o)
DEFLATE_PARTS = adler32 crc32 deflate_compress zlib_compress utils arm/cpu_features x86/cpu_features

RUNTIME_OBJECTS = $(OBJECTS) $(BUILD)/objects/embed/runtime.o $(call objects_in,lpeg,$(LPEG_SRC)) \
  $(filter-out $(SYSTEM_LUA_OBJECTS) $(NEVER_LINKED),$(call objects_in,lua,$(LUA_SRC)/src)) \
  $(DEFLATE_PARTS:%=$(BUILD)/deflate/%.o)
API_OBJECTS = $(addprefix $(BUILD)/objects/embed/,api.o collector.o handles.o values.o) $(BUILD)/library_bundle.o

embedded-library: $(LIBRARY)
embedded-command: $(PROGRAM)

$(LIBRARY): LINK_FLAGS = $(LIBRARY_FLAGS)
$(LIBRARY): $(API_OBJECTS)
$(PROGRAM): LINK_FLAGS = $(PROGRAM_FLAGS)
$(PROGRAM): $(BUILD)/objects/embed/command.o $(BUILD)/command_bundle.o $(BUILD)/lfs/lfs.o $(SYSTEM_LUA_OBJECTS)
$(LIBRARY) $(PROGRAM): $(RUNTIME_OBJECTS)
	@mkdir -p $(@D)
	@echo "link $@"
	$(CC) $(CFLAGS) $^ $(LINK_FLAGS) -lm $(THREAD_FLAGS) -o $@

.SECONDARY: $(BUILD)/library_bundle.c $(BUILD)/command_bundle.c
.DELETE_ON_ERROR:

-include $(wildcard $(BUILD)/objects/embed/*.d)
