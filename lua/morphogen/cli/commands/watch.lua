local console = require "morphogen.cli.console"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local outputs = require "morphogen.cli.outputs"
local sheets = require "morphogen.cli.sheets"

---@type morphogen.Command
return {
  summary = "Redraw a gallery page whenever a content file is saved.",
  example = "morphogen watch my_tags.lua\nmorphogen watch my_mod critter.ears.rabbit --gene earLength -o ears.html",
  loads_mods = true,

  configure = function(command)
    command:argument("path", "A content file or a mod folder."):argname "PATH"
    command:argument("subject", "As for sheet. By default, what was edited last."):argname("SUBJECT"):args "?"
    command:option("-o --output", "The page to write.", "gallery.html"):argname "FILE"
    sheets.add_options(command)
  end,

  run = function(mg, arguments)
    outputs.check({ arguments.output }, { "html" })
    require("morphogen.sheet").check(sheets.options(arguments, arguments.subject or arguments.path))
    local found, reason = core.real_path(arguments.path)
    if not found then
      errors.fail("unreadable", "cannot read %s: %s", files.show(arguments.path), reason)
    end
    local watch <close> = require "morphogen.cli.watch"(mg, arguments)
    console.note(("open %s in a browser; Ctrl+C stops"):format(files.show(arguments.output)))
    while true do
      watch:step()
    end
  end,
}
