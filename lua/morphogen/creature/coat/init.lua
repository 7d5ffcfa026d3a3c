-- Makes one individual's coat from the words `coat` and `finish`: its textures, and the material that shows them.
local finish = require "morphogen.parts.words.finish"
local finish_paint = require "morphogen.parts.finish_paint"
local tables = require "morphogen.support.tables"
local textures = require "morphogen.creature.coat.textures"
local work = require "morphogen.support.work"

local coat = {}

---@class morphogen.Coat
---@field material morphogen.Material
---@field paint? morphogen.Paint the markings and the finish's paint, for parts that carry them on
---@field finish? morphogen.Item
---@field warnings? string[]

---@param world morphogen.World
---@param template morphogen.Template
---@param sorted morphogen.SortedPlan
---@param face? morphogen.Coating
---@param options morphogen.BodyPaintOptions
---@return morphogen.Coat
function coat.make(world, template, sorted, face, options)
  local pattern, item = sorted.coat[#sorted.coat], sorted.finish[#sorted.finish]
  local markings, warnings
  if pattern then
    local _ <close> = work.share(0.4)
    local settings = tables.merged(options, { template = template })
    markings, warnings = work.load("morphogen.creature.coat.markings").paint(world, pattern, settings)
  end
  finish_paint.check(item, options.palette)
  local layers = finish_paint.of(item)
  local image = work.step(0.5, textures.color, world, template, {
    markings = { value = markings, definition = pattern and pattern.definition },
    finish = { value = layers, definition = item and item.definition },
    face = face,
  }, options)
  local material = finish.material(item, image, options.palette, function(ground, plain)
    return work.step(0.1, textures.surface, template, ground, plain, options)
  end)
  local paint = layers and { markings or "coat", layers } or markings
  return { material = material, paint = paint, finish = item, warnings = warnings }
end

return coat
