#!/usr/bin/env lua
os.exit(require("morphogen.cli").main(arg), true)
