-- One gene swept along a row, or two as a grid.
local errors = require "morphogen.support.errors"
local limits = require "morphogen.sheet.limits"
local maths = require "morphogen.support.maths"
local ranges = require "morphogen.genome.ranges"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

---@class morphogen.Axis
---@field gene morphogen.Gene
---@field usual? number[] the range to sweep, for a number with no bounds of its own
---@field place? morphogen.Locus none for a pattern's gene
---@field values any[]

local STEPS = { 8, 5 } -- for one gene, and for two

---The genes that a sheet may sweep, by name and by "chromosome.name". Those of its own chromosome come first.
---@param subject morphogen.SheetSubject
---@return table<string, morphogen.Axis>
local function sweepable(subject)
  local found = {}
  local function add(place)
    for name, gene in pairs(place.definition.genes) do
      found[name] = found[name] or { gene = gene, place = place }
      found[place.name .. "." .. name] = { gene = gene, place = place }
    end
  end
  if not subject.species then
    return work.load("morphogen.sheet.flat").axes(subject)
  elseif subject.place then
    add(subject.place)
  end
  for _, place in ipairs(subject.loci.loci) do
    add(place)
  end
  return found
end

---A tag's range where the sheet is of a tag that gives one, and otherwise the gene's bounds.
---@param subject morphogen.SheetSubject
---@param axis morphogen.Axis
---@param wanted table
---@param steps integer
---@return number from
---@return number to
local function span_of(subject, axis, wanted, steps)
  local gene = axis.gene
  local tagged = subject.kind == "tag" and axis.place == subject.place and subject.definition.genes[gene.name]
  local range = axis.usual or { gene.low, gene.kind == "angle" and gene.high - 360 / steps or gene.high }
  if wanted.from and wanted.to then
    if math.min(wanted.from, wanted.to) < gene.low or math.max(wanted.from, wanted.to) > gene.high then
      errors.raise("sheet: %s stays within %s and %s", gene.name, text.number(gene.low), text.number(gene.high))
    end
    range = { wanted.from, wanted.to }
  elseif wanted.from or wanted.to then
    errors.raise("sheet: genes: expected both from and to for %s", gene.name)
  elseif tagged and tagged[1] ~= tagged[2] then
    range = tagged
  end
  return range[1], (gene.kind == "angle" and range[2] < range[1]) and range[2] + 360 or range[2]
end

---@param subject morphogen.SheetSubject
---@param wanted { name: string, from: number?, to: number? }
---@param steps integer
---@return morphogen.Axis
local function read_axis(subject, wanted, steps)
  local known = sweepable(subject)
  local axis = known[wanted.name]
  if not axis then
    local advice = text.advice(wanted.name, text.sorted_keys(known))
    errors.raise("sheet: %s has no gene %s; %s", subject.name, text.show(wanted.name), advice)
  end
  local gene = axis.gene
  axis.values = gene.choices and tables.copy_list(gene.choices) or {}
  if not gene.choices then
    local from, to = span_of(subject, axis, wanted, steps)
    for i = 1, steps do
      local value = ranges.clamp(gene, ranges.nearest(maths.mix(from, to, (i - 1) / math.max(steps - 1, 1))))
      axis.values[#axis.values + 1] = value ~= axis.values[#axis.values] and value or nil
    end
  end
  return axis
end

---@param subject morphogen.SheetSubject
---@param axes morphogen.Axis[]
---@param values any[] one for each axis
---@param place integer
---@return morphogen.Cell
local function cell_at(subject, axes, values, place)
  local words, genes = {}, {}
  for i, axis in ipairs(axes) do
    local value, home = values[i], genes
    words[i] = axis.gene.name .. " " .. (type(value) == "string" and value or text.number(value, 3))
    if axis.place then
      genes[axis.place.name] = genes[axis.place.name] or {}
      home = genes[axis.place.name]
    end
    home[axis.gene.name] = value
  end
  local label = table.concat(words, ", ")
  if not subject.species then
    return work.load("morphogen.sheet.flat").cell(subject, label, { seed = subject:seed(1), genes = genes })
  end
  return subject:cell(label, errors.need(subject:mannequin(place):with { genes = genes }))
end

---@param subject morphogen.SheetSubject
---@return morphogen.SheetLayout
return function(subject)
  local wanted, axes = subject.options.genes or errors.raise "sheet: genes: expected one or two to sweep", {}
  for i, gene in ipairs(wanted) do
    local steps = subject.options.count or STEPS[#wanted]
    axes[i] = read_axis(subject, type(gene) == "string" and { name = gene } or gene, steps)
  end
  local across, down, cells = axes[1], axes[2], {}
  if down and down.gene == across.gene then
    errors.raise("sheet: genes: expected two different genes, got %s twice", across.gene.name)
  end
  limits.cells(#across.values * (down and #down.values or 1))
  for row = 1, down and #down.values or 1 do
    for _, value in ipairs(across.values) do
      cells[#cells + 1] = cell_at(subject, axes, { value, down and down.values[row] }, #cells + 1)
      cells[#cells].group = axes
      work.pause()
    end
  end
  return {
    title = ("%s: %s"):format(subject.name, across.gene.name .. (down and " against " .. down.gene.name or "")),
    cells = cells,
    columns = down and #across.values,
    chromosome = across.place and across.place.definition.name,
  }
end
