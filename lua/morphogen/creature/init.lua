-- From a genome to a creature: express the chromosomes, fit the species' body to them, and dress it.
local ages = require "morphogen.creature.ages"
local assembly = require "morphogen.creature.assemble"
local coat = require "morphogen.creature.coat"
local defaults = require "morphogen.base.defaults"
local errors = require "morphogen.support.errors"
local express = require "morphogen.genome.express"
local face = require "morphogen.creature.face"
local homes = require "morphogen.homes"
local model = require "morphogen.model"
local moods = require "morphogen.creature.face.moods"
local names = require "morphogen.content.names"
local palettes = require "morphogen.parts.words.palette"
local parts = require "morphogen.parts"
local plan = require "morphogen.parts.plan"
local reduce = require "morphogen.scene.reduce"
local schema = require "morphogen.support.schema"
local survey = require "morphogen.creature.survey"
local tables = require "morphogen.support.tables"
local templates = require "morphogen.creature.template"
local warn_of_unused = require "morphogen.creature.unused"
local work = require "morphogen.support.work"
local worn = require "morphogen.creature.coat.worn"

local creature = {}

local OPTIONS = schema.record {
  age = schema.optional(ages.shape, "adult"),
  quality = schema.quality,
  backend = schema.backend,
  threads = schema.threads,
  wear = schema.optional(names.any_number, {}),
}

---The checked options of a build, and then what its plan has settled.
---@class morphogen.CreatureBuild: morphogen.BodyPaintOptions, morphogen.PartOptions
---@field age any a name or a number, and then always a number
---@field wear string[]
---@field measures table<string, any> as `context.body` gives them

---@alias morphogen.SortedPlan table<string, morphogen.Item[]> by word, with the rest under `parts`

---@param items morphogen.Item[]
---@return morphogen.SortedPlan
local function sort_by_word(items)
  local sorted = { parts = {} }
  for word, home in pairs(homes.words) do
    sorted[word] = home.creature == "body" and {} or nil
  end
  for _, item in ipairs(items) do
    table.insert(sorted[item.kind] or sorted.parts, item)
  end
  return sorted
end

---@param subject morphogen.Subject
---@param sorted morphogen.SortedPlan
---@return morphogen.Palette
local function palette_of(subject, sorted)
  local own = palettes.gather({ { kind = "palette", roles = subject.species.body.palette } }, defaults.palette)
  return palettes.gather(sorted.palette, own)
end

---The early chromosomes settle the colours and the measures that the others are told.
---@param subject morphogen.Subject
---@param template morphogen.Template
---@param age number
---@param outfits morphogen.Definition[]
---@return morphogen.Item[]
---@return { height: number, head: number, trunk: number } measures
local function plan_of(subject, template, age, outfits)
  local patterns, context = worn.of(subject), {}
  local function context_after(early_items)
    if not early_items then
      return { age = age, worn = patterns }
    end
    local early = sort_by_word(early_items)
    local measures = tables.merged(template.survey.landmarks, template.source.measure(template, age, early.proportions))
    measures.face = subject.species.body.face
    work.pause()
    context = { age = age, palette = palette_of(subject, early), body = measures, worn = patterns }
    return context
  end
  local items = worn.blaming(subject, patterns, function()
    return express.all(subject, plan.check, context_after)
  end)
  if outfits[1] then
    -- A late chromosome may have changed the colours that an outfit must stand out from.
    context.palette = palette_of(subject, sort_by_word(items))
    tables.append(items, work.load(homes.declarations.outfit).plan(subject, outfits, context))
  end
  return items, context.body
end

---@param items morphogen.Item[]
---@return boolean
local function needs_fitting(items)
  for _, item in ipairs(items) do
    if item.is_worn or item.kind == "wrap" then
      return true
    end
  end
  return false
end

---@param world morphogen.World
---@param template morphogen.Template
---@param sorted morphogen.SortedPlan
---@param options morphogen.CreatureBuild
---@return morphogen.Scene
local function dress(world, template, sorted, options)
  local body =
    work.step(0.12, template.source.fit, template, options.age, sorted.proportions, options.threads, options.palette)
  survey.apply(template, body, options.measures)
  local features = face.gather(sorted.face)
  local painted = work.step(0.5, coat.make, world, template, sorted, features.paint, options)
  body.coat, body.finish = painted.paint, painted.finish
  local laid = work.step(0.1, face.build, body, features, moods.of(world), options)
  if needs_fitting(sorted.parts) then
    local eyes = features.eyes and features.eyes.value
    body.fitting = work.load("morphogen.creature.outfits.fitting").of(template, body, options.measures, eyes)
  end
  return assembly.assemble {
    species = options.species,
    palette = options.palette,
    body = body,
    material = painted.material,
    face = laid,
    parts = work.step(0.25, parts.attach, world, body, sorted.parts, options),
    warnings = painted.warnings,
    clips = template.source.clips(template, body),
  }
end

---@param subject morphogen.Subject
---@param options morphogen.CreatureBuild
---@return morphogen.Model
local function make(subject, options)
  if not subject.species.body then
    errors.raise("%s has no body; a plant is built from genome:sprout()", subject.species.name)
  end
  work.pause()
  local outfits = options.wear[1] and work.load(homes.declarations.outfit).named(subject.world, options.wear) or {}
  local is_egg = options.age == "egg"
  options.age = is_egg and ages.NUMBERS.baby or ages.NUMBERS[options.age] or options.age
  local template = templates.get(subject.world, subject.species, options)
  local items, measures = plan_of(subject, template, options.age, is_egg and {} or outfits)
  options.measures = measures
  local sorted = sort_by_word(items)
  options.species, options.seed, options.palette = subject.species, subject.fingerprint, palette_of(subject, sorted)
  if is_egg then
    local egg = work.load("morphogen.creature.egg").scene(subject.world, template, sorted, measures.height, options)
    egg.warnings[#egg.warnings + 1] = outfits[1] and "an egg wears no outfit, so it was built bare"
    tables.append(egg.warnings, subject.warnings)
    return model.new(reduce.to_quality(egg, options.quality))
  end
  local scene = dress(subject.world, template, sorted, options)
  tables.append(scene.warnings, subject.warnings)
  warn_of_unused(subject, items, scene)
  work.pause()
  return model.new(reduce.to_quality(scene, options.quality))
end

---@param genome morphogen.Genome
---@param options? { age?: string|number, quality?: string, backend?: string, threads?: integer, wear?: string[] }
---@return morphogen.Model? model
---@return string? message
---@return string? name
function creature.build(genome, options)
  local checked = schema.options(OPTIONS, options, "build")
  return errors.try(function()
    return make(express.subject(genome), checked)
  end)
end

---The species' body with nothing expressed on it, as a starting point for an artist.
---@param world morphogen.World
---@param species morphogen.Definition
---@param options? table as for `build`
---@return morphogen.Model? model
---@return string? message
---@return string? name
function creature.bare(world, species, options)
  local subject = { world = world, species = species, fingerprint = 0, chromosomes = {}, genes = {}, warnings = {} }
  return errors.try(make, subject, schema.options(OPTIONS, options, "body"))
end

return creature
