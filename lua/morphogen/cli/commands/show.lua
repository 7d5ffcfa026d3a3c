local console = require "morphogen.cli.console"
local flags = require "morphogen.cli.flags"
local genomes = require "morphogen.cli.genomes"
local sources = require "morphogen.cli.sources"
local text = require "morphogen.support.text"

---The genes fill several screens, so the summary comes last, where it stays in sight.
---@param genome morphogen.Genome
---@return string
local function describe(genome)
  local tags, genes, lines, summary = genome:tags(), genome:genes(), {}, {}
  for _, chromosome in ipairs(text.sorted_keys(genes)) do
    summary[#summary + 1] = tags[chromosome] and chromosome .. "=" .. tags[chromosome]
    lines[#lines + 1] = ("%s: %s"):format(chromosome, tags[chromosome] or "no tag")
    for _, gene in ipairs(text.sorted_keys(genes[chromosome])) do
      local value = genes[chromosome][gene]
      lines[#lines + 1] = ("  %-20s %s"):format(gene, type(value) == "number" and text.number(value) or value)
    end
    lines[#lines + 1] = ""
  end

  local function list(label, names)
    lines[#lines + 1] = #names > 0 and label .. table.concat(names, ", ") or nil
  end
  lines[#lines + 1] = ("%s, fingerprint %d"):format(genome:species(), genome:fingerprint())
  list("tags: ", summary)
  list("archetypes: ", genome:archetypes())
  list("kept, but defined by no loaded mod: ", genome:unknown())
  return table.concat(lines, "\n")
end

---@type morphogen.Command
return {
  summary = "Print a genome's tags and genes, and build it.",
  examples = {
    "morphogen show pet.txt --json",
    "morphogen hatch --seed 1 | morphogen show - --clip walk -o walk.apng",
  },
  operands = {
    {
      name = "code",
      value = "CODE",
      help = "A code, a file that holds one or a saved plant, or - for standard input.",
    },
  },
  flags = {
    { name = "json", help = "Print the genome as JSON, which serves as a code too." },
    genomes.OUTPUTS,
    flags.threads,
    flags.MODEL,
    flags.PICTURE,
  },

  run = function(mg, arguments)
    local genome, plant = sources.genome(mg, arguments.code)
    if plant then
      flags.refuse(arguments, { flags.days }, "is for a new plant; morphogen grow carries on with a saved one")
    end
    genomes.deliver(mg, genome, arguments, plant)
    console.print(arguments.json and (genome:encode("json"):gsub("\n$", "")) or describe(genome))
  end,
}
