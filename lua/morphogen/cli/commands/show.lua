local console = require "morphogen.cli.console"
local genomes = require "morphogen.cli.genomes"
local inputs = require "morphogen.cli.inputs"
local text = require "morphogen.support.text"

---@param genome morphogen.Genome
---@return string
local function describe(genome)
  local lines = { ("%s, fingerprint %d"):format(genome:species(), genome:fingerprint()) }
  local function list(label, names)
    lines[#lines + 1] = #names > 0 and label .. table.concat(names, ", ") or nil
  end
  list("archetypes: ", genome:archetypes())
  list("kept, but defined by no loaded mod: ", genome:unknown())

  local tags, genes = genome:tags(), genome:genes()
  for _, chromosome in ipairs(text.sorted_keys(genes)) do
    lines[#lines + 1] = ("\n%s: %s"):format(chromosome, tags[chromosome] or "no tag")
    for _, gene in ipairs(text.sorted_keys(genes[chromosome])) do
      local value = genes[chromosome][gene]
      lines[#lines + 1] = ("  %-20s %s"):format(gene, type(value) == "number" and text.number(value) or value)
    end
  end
  return table.concat(lines, "\n")
end

---@type morphogen.Command
return {
  summary = "Print a genome's tags and genes, and build it.",
  example = "morphogen show pet.txt --json\nmorphogen hatch --seed 1 | morphogen show - --clip walk -o walk.apng",

  configure = function(command)
    command:argument("code", "A code, a file that holds one, or - for standard input."):argname "CODE"
    command:flag("--json", "Print the genome as JSON, which serves as a code too.")
    genomes.add_options(command)
  end,

  run = function(mg, arguments)
    local genome = inputs.genome(mg, arguments.code)
    genomes.write(mg, genome, arguments)
    console.print(arguments.json and (genome:encode("json"):gsub("\n$", "")) or describe(genome))
  end,
}
