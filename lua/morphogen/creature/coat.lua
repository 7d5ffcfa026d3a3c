-- Paints the body's textures through the template's texels.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local paint = require "morphogen.formula.paint"
local qualities = require "morphogen.creature.qualities"
local texels = require "morphogen.creature.texels"
local work = require "morphogen.support.work"

local coat = {}

---@class morphogen.BodyPaintOptions
---@field species table
---@field quality string
---@field palette morphogen.Palette
---@field threads integer

---A paint, and the content to blame for a mistake in it.
---@alias morphogen.Coating { value: morphogen.Paint?, definition: table? }

---All the coatings go on in one pass. Only when that fails are they tried apart, to find whose mistake it was.
---@param image any
---@param region morphogen.Texels
---@param coatings morphogen.Coating[]
---@param options morphogen.BodyPaintOptions
local function apply(image, region, coatings, options)
  local layers = {}
  for _, coating in ipairs(coatings) do
    layers[#layers + 1] = coating.value
  end
  local how = { targets = region.targets, palette = options.palette, threads = options.threads }
  how.values = texels.values_for(region, layers, options.threads)
  local _, problem = errors.try(paint.apply, image, layers, how)
  if problem then
    for _, coating in ipairs(coatings) do
      how.definition = coating.definition or options.species
      paint.apply(image, coating.value or {}, how)
    end
    how.definition = options.species
    paint.apply(image, layers, how)
  end
end

---@param template morphogen.Template
---@param ground morphogen.Color fills the texels between the charts, which show in the smaller mipmaps
---@param coatings_of fun(region: morphogen.Texels): morphogen.Coating[]
---@param options morphogen.BodyPaintOptions
---@return any image
local function paint_regions(template, ground, coatings_of, options)
  local swatch <close> = core.image(1, 1)
  paint.apply(swatch, ground, { palette = options.palette })
  local side = qualities[options.quality].coat
  local image = work.run(core.blank_image(side, side, swatch:pixels()))
  for _, name in ipairs { "rest", "face" } do
    local region = template.texels[name]
    if region then
      local _ <close> = work.share(0.45)
      apply(image, region, coatings_of(region), options)
    end
  end
  return image
end

---The ground colour, the markings, the finish's dust, the species' pale areas, the face's paint, and shade.
---@param world morphogen.World
---@param template morphogen.Template
---@param own { markings: morphogen.Coating, dust: morphogen.Coating, face: morphogen.Coating? } this individual's
---@param options morphogen.BodyPaintOptions
---@return any image
function coat.color(world, template, own, options)
  local body, markings = options.species.body, own.markings.value
  return paint_regions(template, "coat", function(region)
    local columns = markings and texels.values_for(region, markings, options.threads)
    local baked = markings and work.load("morphogen.pattern.coat").baked(world, markings, columns)
    return {
      { value = "coat" },
      { value = baked, definition = own.markings.definition },
      own.dust,
      { value = body.paint },
      region == template.texels.face and own.face or {},
      { value = body.shade },
    }
  end, options)
end

---A map of metalness and roughness, which is `plain` wherever the species' mask `soft` says.
---@param template morphogen.Template
---@param ground morphogen.Paint
---@param plain morphogen.Color
---@param options morphogen.BodyPaintOptions
---@return any image
function coat.surface(template, ground, plain, options)
  local soft = options.species.body.masks.soft and { color = plain, mask = "soft" }
  return paint_regions(template, plain, function()
    return { { value = ground }, { value = soft } }
  end, options)
end

return coat
