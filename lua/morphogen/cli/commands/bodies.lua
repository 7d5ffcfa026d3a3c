local ages = require "morphogen.creature.ages"
local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local flags = require "morphogen.cli.flags"
local folders = require "morphogen.cli.folders"

local MOD = [[
-- Gives the species the bodies beside this file. Try it: morphogen hatch %s --mod bodies.lua -o pet.png
extend %q { body = { models = { baby = "baby.glb", teen = "teen.glb", adult = "adult.glb" } } }
]]

---@type morphogen.Command
return {
  summary = "Export a species' bare bodies for an artist to edit.",
  examples = { "morphogen bodies my_bodies", "morphogen hatch --mod my_bodies/bodies.lua -o pet.png" },
  operands = {
    { name = "folder", value = "FOLDER", help = "Gets baby.glb, teen.glb, adult.glb and a mod that uses them." },
  },
  flags = { { name = "species", value = "NAME", help = "critter by default.", default = "critter" }, flags.quality },

  run = function(mg, arguments)
    local species, contents, names = mg.species(arguments.species), {}, {}
    for number, age in ipairs(ages.NAMES) do
      local model <close> = errors.need(species:body { age = age, quality = arguments.quality })
      names[number], contents[number] = age .. ".glb", model:encode "glb"
    end
    names[#names + 1], contents[#contents + 1] = "bodies.lua", MOD:format(species.name, species.name)

    local folder = arguments.folder:gsub("[/\\]*$", "/", 1)
    for _, name in ipairs(names) do
      if folders.holds(folder .. name) then
        local path = files.show(folder .. name)
        errors.fail("unwritable", "%s exists, and may hold an artist's work; pick another folder", path)
      end
    end
    folders.make(folder)
    for number, name in ipairs(names) do
      errors.need(files.write(folder .. name, contents[number]))
      console.print(folder .. name)
    end
  end,
}
