-- What lies under each texel of a body's coat, as columns that paint can read.
local body_markings = require "morphogen.parts.body_markings"
local core = require "morphogen.core"
local formula = require "morphogen.formula"
local qualities = require "morphogen.support.qualities"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local texels = {}

---A region of the texture.
---@class morphogen.Texels
---@field targets morphogen.Grid the places in the texture
---@field values table<string, number|morphogen.Grid> what every formula may read there
---@field masks table<string, morphogen.Grid> the masks that have been needed so far
---@field let table<string, string> likewise, and computed from those
---@field formulas table<string, string> of every mask that can be named
---@field shrunk? table<string, morphogen.Grid>
---@field species morphogen.Definition

local COORDINATES = { "x", "y", "z", "nx", "ny", "nz" }
local NOTHING = {}

---About how many metres a texel spans, taking the body for a ball that fills half of the texture.
---@param mesh morphogen.Mesh
---@param side integer
---@return number
local function texel_size(mesh, side)
  local low, high = mesh:bounds()
  return (high[1] - low[1] + high[2] - low[2] + high[3] - low[3]) * 0.8 / side
end

---The front of the head is a region apart, so that a face's paint costs nothing elsewhere. An empty region is nil.
---@param species morphogen.Definition
---@param template morphogen.Template
---@param options { quality: string, threads: integer }
---@return { face: morphogen.Texels?, rest: morphogen.Texels? }
function texels.gather(species, template, options)
  local quality, mesh = qualities[options.quality], template.mesh
  local surveyed, formulas, let = template.survey.columns, template.look.masks, {}
  for name, source in pairs(body_markings.COORDINATES) do
    let[name] = not formulas[name] and source or nil
  end
  local names, columns = { "occlusion" }, { template.occlusion or core.image.grid(mesh:counts(), 1) }
  for _, name in ipairs(text.sorted_keys(surveyed)) do
    names[#names + 1], columns[#columns + 1] = name, surveyed[name]
  end
  for _, name in ipairs(COORDINATES) do
    names[#names + 1], columns[#columns + 1] = name, core.body.vertex_column(mesh, name)
    work.pause()
  end
  local facing = { head = surveyed.head, nz = columns[#columns] }
  local on_face = formula.fill("min(head - 0.02, nz + 0.35)", { width = mesh:counts(), values = facing })

  local owners <close> = work.run(core.image.blank_grid(quality.coat, quality.coat))
  work.run(core.body.cover_texels(mesh, owners, quality.gutter))
  local regions = {}
  for _, region in ipairs { "face", "rest" } do
    local _ <close> = work.share(0.3)
    local gathering = core.body.gather_texels(mesh, owners, on_face, region == "face", columns)
    local targets, gathered = work.run(gathering, options.threads)
    if targets then
      local values = tables.merged(template.survey.numbers, { bare = 0, texel = texel_size(mesh, quality.coat) })
      for i, name in ipairs(names) do
        values[name] = gathered[i]
      end
      regions[region] = {
        targets = targets,
        values = values,
        let = let,
        formulas = formulas,
        masks = {},
        species = species,
      }
    end
  end
  return regions
end

---Adds the masks that a formula names to `values`, computing those that are new.
---@param region morphogen.Texels
---@param source? string|number
---@param values table<string, number|morphogen.Grid>
---@param threads? integer
---@param unfinished table<string, boolean> the masks being computed, which this formula cannot read
local function add_masks(region, source, values, threads, unfinished)
  for _, name in ipairs(formula.names_in(source)) do
    local own = region.formulas[name]
    if own and not unfinished[name] then
      if not region.masks[name] then
        local fill = { width = region.targets.width, values = tables.merged(region.values), threads = threads }
        fill.definition, fill.let = region.species, region.let
        unfinished[name] = true
        add_masks(region, own, fill.values, threads, unfinished)
        unfinished[name] = nil
        region.masks[name] = formula.fill(own, fill)
      end
      values[name] = region.masks[name]
    end
  end
end

---The values that a paint reads in a region: the region's own, and the masks that the paint names.
---@param region morphogen.Texels
---@param layers morphogen.Paint
---@param threads? integer
---@return table<string, number|morphogen.Grid> values
function texels.values_for(region, layers, threads)
  local values, unfinished = tables.merged(region.values), {}
  local function visit(layer)
    if type(layer) == "table" then
      add_masks(region, layer.mask, values, threads, unfinished)
      for _, source in pairs(layer.let or NOTHING) do
        add_masks(region, source, values, threads, unfinished)
      end
      for _, inner in ipairs(layer) do
        visit(inner)
      end
    end
  end
  visit(layers)
  return values
end

---A region's `x`, `y` and `z` on a smaller copy of the body, so that what is painted by them comes out larger.
---@param region morphogen.Texels
---@param scale number the same at every call
---@return table<string, morphogen.Grid>
function texels.shrunk(region, scale)
  if not region.shrunk then
    local shrunk = {}
    for _, axis in ipairs { "x", "y", "z" } do
      local values = { place = region.values[axis], scale = scale }
      shrunk[axis] = formula.fill("place / scale", { width = region.targets.width, values = values })
    end
    region.shrunk = shrunk
  end
  return region.shrunk
end

return texels
