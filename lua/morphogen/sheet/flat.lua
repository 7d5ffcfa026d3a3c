-- The cells of patterns and grammars, which have no genome.
local errors = require "morphogen.support.errors"
local work = require "morphogen.support.work"

local flat = {}

local USUAL_STEPS, MOST_SHOWN = 5, 8

---@param subject morphogen.SheetSubject
---@param wanted { seed: integer|string, genes: table?, steps: integer? }
---@return morphogen.Model
local function figure(subject, wanted)
  local grammar = errors.need(work.load("morphogen.grammar").grammar(subject.world, subject.name))
  local options = { seed = wanted.seed, constants = wanted.genes }
  local word <close> = errors.need(grammar:derive(wanted.steps or grammar.steps or USUAL_STEPS, options))
  return errors.need(word:build { quality = subject.options.quality })
end

---@param subject morphogen.SheetSubject
---@param label string
---@param wanted { seed: integer|string, genes: table?, steps: integer? }
---@return morphogen.Cell
function flat.cell(subject, label, wanted)
  local function make(size)
    if subject.kind == "grammar" then
      return figure(subject, wanted)
    end
    local pattern = errors.need(work.load("morphogen.pattern").pattern(subject.world, subject.name))
    return errors.need(pattern:render { seed = wanted.seed, genes = wanted.genes, size = size })
  end
  return { label = label, make = make }
end

---The numbers that may be swept: a pattern's genes, or a grammar's constants. Those have no bounds, so a sweep runs
---over their `usual` range unless it is given one.
---@param subject morphogen.SheetSubject
---@return table<string, morphogen.Gene>
function flat.genes(subject)
  local genes = {}
  for name, value in pairs(subject.kind == "grammar" and subject.definition.constants or {}) do
    genes[name] = { name = name, kind = "number", low = -1e6, high = 1e6, usual = { value / 2, value * 1.5 } }
  end
  return genes
end

---The last steps of a grammar's derivation.
---@param subject morphogen.SheetSubject
---@return morphogen.SheetLayout
function flat.steps(subject)
  local last = math.max(1, subject.options.count or subject.definition.steps or USUAL_STEPS)
  local shown, cells = subject.options.count or math.min(last, MOST_SHOWN), {}
  for i = 1, shown do
    local steps = math.ceil(last * i / shown)
    cells[i] = flat.cell(subject, "step " .. steps, { seed = subject:seed(1), steps = steps })
  end
  return { title = subject.name .. " step by step", cells = cells }
end

return flat
