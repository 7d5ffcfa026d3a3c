local console = require "morphogen.cli.console"
local flags = require "morphogen.cli.flags"
local genomes = require "morphogen.cli.genomes"
local inputs = require "morphogen.cli.inputs"

---@type morphogen.Command
return {
  summary = "Draw a new genome and print its code.",
  examples = {
    "morphogen hatch --seed 1 -o pet.glb -o pet.png",
    "morphogen hatch --tag ears=rabbit --age baby -o kit.png",
  },
  operands = { { name = "species", value = "SPECIES", help = "critter by default.", count = "?" } },
  flags = { flags.seed, genomes.OUTPUTS, flags.threads, flags.DRAWING, flags.MODEL, flags.PICTURE },

  run = function(mg, arguments)
    local species = mg.species(arguments.species or "critter")
    inputs.with_seed(arguments.seed, function(seed)
      local genome = genomes.draw(species, seed, arguments)
      genomes.deliver(mg, genome, arguments)
      console.print(genome:encode())
    end)
  end,
}
