local errors = require "morphogen.support.errors"
local inputs = require "morphogen.cli.inputs"
local outputs = require "morphogen.cli.outputs"
local sheets = require "morphogen.cli.sheets"

local EXAMPLES = {
  "morphogen sheet -n 48 -o pets.png",
  "morphogen sheet critter.ears -o gallery.html",
  "morphogen sheet critter.ears.rabbit --gene earLength -o sweep.png",
  "morphogen sheet giraffe --gene feed --gene kill -o map.png",
  "morphogen sheet pepper --show growth -o pepper.png",
}

---@type morphogen.Command
return {
  summary = "Draw a labelled contact sheet, or a gallery page.",
  example = table.concat(EXAMPLES, "\n"),

  configure = function(command)
    local subjects = "A species, chromosome, tag, archetype, pattern or grammar; critter by default."
    command:argument("subject", subjects):argname("SUBJECT"):args "?"
    command:option("--code", "Show this individual in place of SUBJECT: a code, a file or -."):argname "CODE"
    outputs.add_option(command, ".png or .html")
    sheets.add_options(command)
  end,

  run = function(mg, arguments)
    if #arguments.outputs == 0 then
      errors.raise "expected -o FILE, such as -o sheet.png or -o gallery.html"
    elseif arguments.code and arguments.subject then
      errors.raise "expected SUBJECT or --code, not both"
    end
    outputs.check(arguments.outputs, { "png", "html" })
    local subject = arguments.code and inputs.genome(mg, arguments.code) or arguments.subject or "critter"
    local sheet = errors.need(mg.sheet(sheets.options(arguments, subject)))
    for _, path in ipairs(arguments.outputs) do
      errors.need(sheet:save(path))
    end
  end,
}
