local console = require "morphogen.cli.console"
local errors = require "morphogen.support.errors"
local genomes = require "morphogen.cli.genomes"
local inputs = require "morphogen.cli.inputs"

---@type morphogen.Command
return {
  summary = "Cross two genomes and print the child's code.",
  example = "morphogen breed mum.txt dad.txt --seed 3 --age baby -o kid.png",

  configure = function(command)
    command:argument("parents", "Each a code, a file that holds one, or - for standard input."):argname("CODE"):args(2)
    genomes.add_chance(command)
    command:option("--inherit", "chromosome (the default), gene or blend."):argname("HOW"):convert(inputs.name)
    command:option("--mutation", "The rate of mutation, from 0 to 1."):argname("RATE"):convert(inputs.number)
    command:option("--nest", "Force a chromosome's tag."):argname("CHROMOSOME=TAG"):count "*"
    genomes.add_options(command)
  end,

  run = function(mg, arguments)
    local first, second = table.unpack(arguments.parents)
    local a, b
    if first == "-" and second == "-" then
      a, b = errors.need(mg.decode(io.read() or "")), inputs.genome(mg, "-") -- a line each
    else
      a, b = inputs.genome(mg, first), inputs.genome(mg, second)
    end
    if a:species() ~= b:species() then
      errors.fail("different_species", "cannot cross a %s with a %s", a:species(), b:species())
    end
    inputs.with_seed(arguments.seed, function(seed)
      local child = errors.need(mg.breed(a, b, {
        seed = seed,
        inherit = arguments.inherit,
        mutation = arguments.mutation,
        nest = inputs.tags(arguments.nest, "--nest"),
        level = arguments.level,
        wildness = arguments.wildness,
      }))
      genomes.write(mg, child, arguments)
      console.print(child:encode())
    end)
  end,
}
