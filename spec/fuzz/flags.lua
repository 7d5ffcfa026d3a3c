-- The values of the command line's flags. Each parser gets every input, and must take it or name the mistake.
local cli = require "morphogen.cli"
local errors = require "morphogen.support.errors"
local parser = require "morphogen.cli.parser"

local flags, is_listed = {}, {}
for _, name in ipairs(cli.COMMANDS) do
  for _, flag in ipairs(parser.flags_of(require("morphogen.cli.commands." .. name))) do
    if flag.read and not is_listed[flag.read] then
      flags[#flags + 1], is_listed[flag.read] = flag, true
    end
  end
end

return {
  seeds = function()
    return {
      "ears=cat:0.3,fox,tail=puff",
      "ears.rabbit",
      "0,.3,0@30",
      "feed=0.02:0.06",
      "glb,.png",
      "party hat",
      "-1.5",
    }
  end,
  words = { "1e999", "0x", "nan", "9223372036854775808", "baby", "false" },
  run = function(word)
    for _, flag in ipairs(flags) do
      local is_read, problem = pcall(flag.read, flag.repeats and { word, word } or word, "--flag")
      assert(is_read or errors.as_mistake(problem), problem)
    end
  end,
}
