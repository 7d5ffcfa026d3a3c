local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local inputs = require "morphogen.cli.inputs"

local AGES = { "baby", "teen", "adult" }

local MOD = [[
-- Gives the species the bodies beside this file. Try it: morphogen hatch %s --mod bodies.lua -o pet.png
extend %q { body = { models = { baby = "baby.glb", teen = "teen.glb", adult = "adult.glb" } } }
]]

---@type morphogen.Command
return {
  summary = "Export a species' bare bodies for an artist to edit.",
  example = "morphogen bodies my_bodies\nmorphogen hatch --mod my_bodies/bodies.lua -o pet.png",

  configure = function(command)
    command:argument("folder", "Gets baby.glb, teen.glb, adult.glb and a mod that uses them."):argname "FOLDER"
    command:option("--species", "critter by default."):argname "NAME"
    command:option("--quality", "low, medium (the default) or high."):argname("Q"):convert(inputs.name)
  end,

  run = function(mg, arguments)
    local species, contents, names = mg.species(arguments.species or "critter"), {}, {}
    for number, age in ipairs(AGES) do
      local model <close> = errors.need(species:body { age = age, quality = arguments.quality })
      names[number], contents[number] = age .. ".glb", model:encode "glb"
    end
    names[#names + 1], contents[#contents + 1] = "bodies.lua", MOD:format(species.name, species.name)

    local lfs, folder = require "lfs", arguments.folder:gsub("[/\\]*$", "/", 1)
    for _, name in ipairs(names) do
      if lfs.symlinkattributes(folder .. name) then
        errors.fail(
          "unwritable",
          "%s exists, and may hold an artist's work; pick another folder",
          files.show(folder .. name)
        )
      end
    end
    lfs.mkdir(folder)
    for number, name in ipairs(names) do
      errors.need(files.write(folder .. name, contents[number]))
      console.print(folder .. name)
    end
  end,
}
