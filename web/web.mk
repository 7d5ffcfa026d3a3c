# The npm package in $(DIST)/web: the flat C API as WebAssembly, and the TypeScript of web/src round it.
.PHONY: web web-wasm web-types

TOOLS ?= $(or $(MORPHOGEN_TOOLS),$(BUILD)/tools)
WASM := $(BUILD)/embed/web/morphogen
EMSCRIPTEN_LICENSE ?= /usr/share/doc/emscripten/copyright
MUSL_LICENSE ?= /usr/share/emscripten/system/lib/libc/musl/COPYRIGHT

# Every browser that has SIMD has the other two extensions too. Nothing is loaded dynamically, so no code need be
# position-independent. WebAssembly cannot jump to a computed label, so Lua's interpreter is faster with a switch.
WASM_FLAGS = CFLAGS='-O2 -msimd128 -mnontrapping-fptoint -msign-ext' DEFINES=-fno-PIC THREAD_FLAGS= \
  LUA_FLAGS=-DLUA_USE_JUMPTABLE=0

# Decoding an image is rare, so in WebAssembly it is made small rather than fast.
ifeq ($(CC),emcc)
$(BUILD)/objects/core/image/decode.o: override CFLAGS += -Oz
endif

WASM_EXPORTS = _malloc,_free,_morphogen_open,_morphogen_call,_morphogen_job,_morphogen_get,_morphogen_mount,$\
  _morphogen_release,_morphogen_memory

# web/src/engine.ts hands the loader its module, so the loader needs nothing of node's, and upsets no bundler.
WASM_LINK_FLAGS = --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0 \
  -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sINITIAL_MEMORY=32MB \
  -sEXPORTED_FUNCTIONS=$(WASM_EXPORTS) -sEXPORTED_RUNTIME_METHODS=addFunction

# Debian's emscripten looks for its own modules in a folder that other builds of node do not search.
web-wasm: sources
	@command -v emcc >/dev/null || .ci/packages emscripten
	@NODE_PATH=/usr/share/nodejs $(call embed,web) CC=emcc $(WASM_FLAGS) embedded-library \
	  LIBRARY=$(WASM).js LIBRARY_FLAGS='$(WASM_LINK_FLAGS)'

# What the compiler, the linter and editors need besides web/src. It is in a fixed place, which tsconfig.json names.
ANNOTATED = $(shell find lua/morphogen web/src -name '*.lua' -o -name '*.ts' | LC_ALL=C sort)

web-types:
	@.ci/packages
	@.ci/npm-tools $(TOOLS)
	@mkdir -p build/web/generated/api
	@ln -sfn $(abspath $(TOOLS))/node_modules build/web/node_modules
	@echo '{ "type": "module" }' > build/web/package.json
	@$(LUA) web/types.lua data $(ANNOTATED) > build/web/generated/api/data.d.ts
	@$(LUA) web/types.lua methods $(ANNOTATED) > build/web/generated/methods.d.ts

# Emscripten is offered under the MIT terms, as this project is. Its file in Debian lists much that is never linked.
web: web-wasm web-types
	@rm -rf $(DIST)/web
	@$(TOOLS)/node_modules/.bin/tsc --project web --outDir $(DIST)/web
	@cp build/web/generated/api/data.d.ts $(DIST)/web/api/
	@cp web/package.json web/README.md $(WASM).wasm $(DIST)/web/
	@cp $(WASM).js $(DIST)/web/loader.js
	@$(call add_licenses,web)
	@{ grep -m1 'Emscripten Authors' $(EMSCRIPTEN_LICENSE) | sed 's/^ */Copyright /'; \
	  sed -n '/^Permission/,$$p' LICENSE; } > $(DIST)/web/licenses/emscripten.txt
	@cp $(MUSL_LICENSE) $(DIST)/web/licenses/musl.txt
	@rm $(addprefix $(DIST)/web/licenses/,argparse.txt luafilesystem.txt)
