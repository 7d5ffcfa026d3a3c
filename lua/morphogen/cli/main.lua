#!/usr/bin/env lua
-- The state is not closed: that would only free memory, which takes a short command noticeably longer.
os.exit(require("morphogen.cli").main(arg))
