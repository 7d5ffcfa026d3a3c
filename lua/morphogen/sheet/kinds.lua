-- The kinds of sheet. Each lays out cells for a subject; nothing is built until the cells are drawn.
local content = require "morphogen.content"
local corners = require "morphogen.genome.corners"
local errors = require "morphogen.support.errors"
local genomes = require "morphogen.genome"
local limits = require "morphogen.sheet.limits"
local maths = require "morphogen.support.maths"
local scenes = require "morphogen.scene"
local specimens = require "morphogen.plant.specimen"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local kinds = {}

---@type table<string, fun(subject: morphogen.SheetSubject): morphogen.SheetLayout>
local LAYOUTS = {}

---@param count integer
---@param cell_at fun(place: integer): morphogen.Cell
---@param together? boolean at one scale
---@return morphogen.Cell[]
local function run_of(count, cell_at, together)
  local cells = {}
  for place = 1, count do
    cells[place] = cell_at(place)
    cells[place].group = together and cells or nil
    work.pause()
  end
  return cells
end

function LAYOUTS.individuals(subject)
  local cells = run_of(subject.options.count or (subject.species and 24 or 8), function(place)
    local seed = subject:seed(place)
    if not subject.species then
      return work.load("morphogen.sheet.flat").cell(subject, "seed " .. seed, { seed = seed })
    end
    return subject:cell("seed " .. seed, subject:draw(seed, {}))
  end)
  return { title = subject.name, cells = cells }
end

function LAYOUTS.tags(subject)
  local locus = subject.place --[[@as morphogen.Locus]]
  local cells = run_of(limits.cells(#locus.tags), function(place)
    local tag = locus.tags[place].short --[[@as string]]
    return subject:cell(tag, subject:mannequin(place):with { tags = { [locus.name] = tag }, seed = subject:seed(1) })
  end)
  return { title = locus.definition.name .. ": every tag", cells = cells }
end

function LAYOUTS.spread(subject)
  local count, name = subject.options.count or 12, subject.place.name
  local corner_count = math.max(2, count // 2)
  local cells = run_of(count, function(place)
    local genome = subject:mannequin(place)
    if place > corner_count then
      local drawn = subject:individual(place - corner_count):genes()[name]
      return subject:cell("draw " .. place - corner_count, genome:with { genes = { [name] = drawn } })
    end
    local label = place == 1 and "all low" or place == 2 and "all high" or "corner " .. place - 2
    local tag = subject.definition --[[@as morphogen.Definition]]
    local genes = corners.genes(subject.place.definition, tag, place, subject:seed(1))
    return subject:cell(label, genome:with { genes = { [name] = genes } })
  end, true)
  return { title = subject.name .. ": corners and draws", cells = cells }
end

function LAYOUTS.sweep(subject)
  return work.load "morphogen.sheet.sweep"(subject)
end

local AGES = { "baby", 0.5, "teen", 1.5, "adult" }

function LAYOUTS.ages(subject)
  local cells = {}
  local count = subject.options.count or (subject.genome and 1 or 3)
  limits.cells(count * #AGES)
  for place = 1, count do
    local genome = subject:individual(place)
    for _, age in ipairs(AGES) do
      local label = type(age) == "number" and "age " .. text.number(age) or tostring(age)
      cells[#cells + 1] = subject:cell(label, genome, { age = age })
      cells[#cells].group = place
    end
  end
  return { title = subject.name .. ": ages", cells = cells, columns = #AGES }
end

function LAYOUTS.family(subject)
  local litter, cells, families = subject.options.count or 5, {}, {}
  local columns = math.max(4, litter)
  local function add(label, genome, column, row)
    local cell = subject:cell(label, genome)
    cells[#cells + 1], cell.column, cell.row = cell, column, row
    return cell
  end
  local function add_child(family, label, column, row)
    local mother, father = family.parents[1].genome, family.parents[2].genome
    local child = errors.need(genomes.breed(subject.world, mother, father, { seed = subject:seed(#cells + 1) }))
    table.insert(family.children, add(label, child, column, row))
  end

  local margin = (columns - 4) / 2
  for place = 1, 4 do
    add("grandparent " .. place, subject:individual(place), margin + place - 1, 0)
  end
  for side = 1, 2 do
    families[side] = { parents = { cells[2 * side - 1], cells[2 * side] }, children = {} }
    add_child(families[side], "parent " .. side, margin + 2 * side - 1.5, 1)
  end
  families[3] = { parents = { cells[5], cells[6] }, children = {} }
  for place = 1, litter do
    add_child(families[3], "child " .. place, (columns - litter) / 2 + place - 1, 2)
  end
  return { title = subject.name .. ": a family", cells = cells, columns = columns, families = families }
end

function LAYOUTS.growth(subject)
  if not subject.species then
    return work.load("morphogen.sheet.flat").steps(subject)
  end
  local count, genome = subject.options.count or 8, subject:individual(1)
  local is_by_year = subject:days() >= 2 * count * specimens.YEAR
  local cells = run_of(count, function(place)
    -- The first days change a plant most, so the pictures are closer together there.
    local share = place / count
    local days = subject:days() * share * (1 + share) / 2
    if is_by_year then
      -- Every picture falls in the season of the last.
      local years_before =
        math.min(maths.round((subject:days() - days) / specimens.YEAR), subject:days() // specimens.YEAR)
      days = subject:days() - specimens.YEAR * years_before
      return subject:cell("year " .. text.number(days // specimens.YEAR), genome, { days = days })
    elseif place < count then
      -- Whole days read best, unless pictures are so close that two would fall on one.
      days = subject:days() >= 2 * count and maths.round(days) or maths.round(days * 10) / 10
    end
    return subject:cell("day " .. text.number(days), genome, { days = days })
  end, true)
  return { title = subject.name .. " over time", cells = cells }
end

function LAYOUTS.seasons(subject)
  local count, cells = subject.options.count or 1, {}
  limits.cells(count * #specimens.SEASONS)
  for place = 1, count do
    local genome, days = subject:individual(place), subject:days()
    local seedling = errors.need(genome:sprout())
    for _, season in ipairs(specimens.SEASONS) do
      days = specimens.days_until(seedling, days, season)
        or errors.raise("sheet: %s has no seasons; try showing its growth", subject.name)
      cells[#cells + 1] = subject:cell(season, genome, { days = days })
      cells[#cells].group = place
    end
  end
  return { title = subject.name .. " through the year", cells = cells, columns = #specimens.SEASONS }
end

---Several views of one individual, which is built once.
---@param subject morphogen.SheetSubject
---@param look fun(share: number, model: morphogen.Model): string, table gives a label and a view
---@return morphogen.Cell[]
local function looks_at(subject, look)
  local count, genome = subject.options.count or 8, subject:individual(1)
  local model = subject:cell("", genome).make()
  local function same_model()
    return model
  end
  return run_of(count, function(place)
    local label, view = look((place - 1) / count, model)
    return { label = label, view = view, genome = genome, make = same_model, borrowed = true }
  end, true)
end

function LAYOUTS.sides(subject)
  local cells = looks_at(subject, function(share)
    local yaw = maths.round(360 * share)
    return "yaw " .. text.number(yaw), { yaw = yaw }
  end)
  return { title = subject.name .. " from all sides", cells = cells }
end

function LAYOUTS.clip(subject)
  local name = subject.options.clip or errors.raise "sheet: clip: expected the name of the clip to show"
  local cells = looks_at(subject, function(share, model)
    local time = scenes.clip(model.scene, name, "sheet: clip").duration * share
    return text.number(maths.round(time * 100) / 100) .. " s", { time = time }
  end)
  return { title = ("%s: %s"):format(subject.name, name), cells = cells }
end

function LAYOUTS.moods(subject)
  local genome = subject:individual(1)
  local model = subject:cell("", genome).make()
  local names = select(2, scenes.moods(model.scene))
  if not names[1] then
    errors.raise("sheet: %s has no moods, since it has no face", subject.name)
  end
  local function same_model()
    return model
  end
  local cells = run_of(#names + 1, function(place)
    local mood = names[place - 1]
    local view = { mood = mood or false }
    return { label = mood or "at rest", view = view, genome = genome, make = same_model, borrowed = true }
  end, true)
  return { title = subject.name .. " in every mood", cells = cells }
end

---An outfit on each species, at both ends of its life unless the sheet names an age.
---@param subject morphogen.SheetSubject
---@return morphogen.SheetLayout
local function on_every_species(subject)
  local options, cells = subject.options, {}
  local ages = options.age and { options.age } or { "adult", "baby" }
  limits.cells(#ages * #subject.wearers)
  for _, age in ipairs(ages) do
    for place, name in ipairs(subject.wearers) do
      local genome =
        genomes.species(subject.world, name):random { seed = subject:seed(place), wildness = options.wildness }
      cells[#cells + 1] = subject:cell(name, genome, { age = age })
    end
  end
  return { title = subject.name .. " on every species", cells = cells, columns = #subject.wearers }
end

function LAYOUTS.outfits(subject)
  if subject.wearers then
    return on_every_species(subject)
  end
  local genome, all = subject:individual(1), {}
  local cells = { subject:cell("bare", genome, { wear = {} }) }
  for i, outfit in ipairs(content.all(subject.world, "outfit")) do
    all[i], cells[i + 1] = outfit.name, subject:cell(outfit.name, genome, { wear = { outfit.name } })
  end
  cells[#cells + 1] = all[2] and subject:cell("all together", genome, { wear = all })
  for place = 1, limits.cells(#cells) do
    cells[place].group = cells
  end
  return { title = subject.name .. " in every outfit", cells = cells }
end

---If the subject does not suit a kind of sheet, says what would.
---@param kind string
---@param subject morphogen.SheetSubject
---@return string?
local function lacking(kind, subject)
  local form = subject.species and subject.species.form
  if kind == "tags" then
    return not subject.place and "a chromosome" or nil
  elseif kind == "spread" then
    return subject.kind ~= "tag" and "a tag" or nil
  elseif kind == "ages" or kind == "moods" or kind == "outfits" then
    return form ~= "creature" and "a creature" or nil
  elseif kind == "seasons" then
    return form ~= "plant" and "a plant" or nil
  elseif kind == "growth" then
    return form ~= "plant" and subject.kind ~= "grammar" and "a plant or a grammar" or nil
  end
  return kind ~= "individuals" and kind ~= "sweep" and not form and "a creature or a plant" or nil
end

local USUAL = { chromosome = "tags", tag = "spread", grammar = "growth", genome = "sides", outfit = "outfits" }

---@param subject morphogen.SheetSubject
---@return morphogen.SheetLayout
function kinds.lay_out(subject)
  local options = subject.options
  local asked = options.show or options.genes and "sweep" or options.mood == "all" and "moods"
  asked = asked or options.wear and options.wear[1] == "all" and not options.wear[2] and "outfits"
  asked = asked or options.clip and not options.time and "clip"
  local kind = asked or USUAL[subject.kind] or "individuals"
  if lacking(kind, subject) then
    errors.raise("sheet: showing %s needs %s, and %s is not one", kind, lacking(kind, subject), subject.name)
  elseif options.wear and options.wear[1] and lacking("outfits", subject) then
    errors.raise("sheet: wear: only a creature wears outfits, and %s is not one", subject.name)
  elseif options.surroundings and lacking("seasons", subject) then
    errors.raise("sheet: surroundings: only a plant has surroundings, and %s is not one", subject.name)
  elseif options.genes and kind ~= "sweep" then
    errors.raise("sheet: genes: only a sweep takes genes, and this sheet shows %s", kind)
  end
  local layout = LAYOUTS[kind](subject)
  layout.chromosome = layout.chromosome or subject.place and subject.place.definition.name
  return layout
end

return kinds
