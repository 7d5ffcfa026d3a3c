local console = require "morphogen.cli.console"
local genomes = require "morphogen.cli.genomes"
local inputs = require "morphogen.cli.inputs"

---@type morphogen.Command
return {
  summary = "Draw a new genome and print its code.",
  example = "morphogen hatch --seed 1 -o pet.glb -o pet.png\nmorphogen hatch --tag ears=rabbit --age baby -o kit.png",

  configure = function(command)
    command:argument("species", "critter by default."):argname("SPECIES"):args "?"
    genomes.add_chance(command)
    command:option("--tag", "Choose a chromosome's tag."):argname("CHROMOSOME=TAG"):target("tags"):count "*"
    command:option("--archetype", "Aim at an archetype, such as unicorn."):argname "NAME"
    genomes.add_options(command)
  end,

  run = function(mg, arguments)
    local species = mg.species(arguments.species or "critter")
    inputs.with_seed(arguments.seed, function(seed)
      local genome = species:random {
        seed = seed,
        tags = inputs.tags(arguments.tags, "--tag"),
        archetype = arguments.archetype,
        level = arguments.level,
        wildness = arguments.wildness,
      }
      genomes.write(mg, genome, arguments)
      console.print(genome:encode())
    end)
  end,
}
