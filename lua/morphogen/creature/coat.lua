-- Paints the body's textures through the template's texels.
local core = require "morphogen.core"
local paint = require "morphogen.formula.paint"
local qualities = require "morphogen.creature.qualities"
local work = require "morphogen.support.work"

local coat = {}

---@class morphogen.CoatOptions
---@field species table
---@field quality string
---@field palette morphogen.Palette
---@field threads integer

---@param ground morphogen.Color
---@param palette morphogen.Palette
---@return string rgba
local function pixel_of(ground, palette)
  local swatch <close> = core.image(1, 1)
  paint.apply(swatch, ground, { palette = palette })
  return swatch:pixels()
end

---@param template morphogen.Template
---@param ground morphogen.Color fills the texels between the charts, which show in the smaller mipmaps
---@param layers_of fun(region: string): morphogen.Paint, table? also gives the definition to blame
---@param options morphogen.CoatOptions
---@return any image
local function paint_regions(template, ground, layers_of, options)
  local image = core.plain_image(qualities[options.quality].coat, pixel_of(ground, options.palette))
  for _, region in ipairs { "rest", "face" } do
    local texels = template.texels[region]
    if texels then
      local _ <close> = work.share(0.45)
      local layers, definition = layers_of(region)
      paint.apply(image, layers, {
        targets = texels.targets,
        values = texels.values,
        palette = options.palette,
        threads = options.threads,
        definition = definition or options.species,
      })
    end
  end
  return image
end

---The ground colour, then the markings, the species' pale areas, the face's paint, and shade in the creases.
---@param world morphogen.World
---@param template morphogen.Template
---@param own { markings: morphogen.Paint?, dust: morphogen.Paint?, face: table? } this individual's paints
---@param options morphogen.CoatOptions
---@return any image
function coat.color(world, template, own, options)
  local body = options.species.body
  return paint_regions(template, "coat", function(region)
    local face, columns = region == "face" and own.face or nil, template.texels[region].values
    local layers = { color = "coat" }
    layers[1] = own.markings and work.load("morphogen.pattern.coat").baked(world, own.markings, columns)
    layers[#layers + 1] = own.dust
    layers[#layers + 1] = body.paint
    layers[#layers + 1] = face and face.value
    layers[#layers + 1] = body.shade
    return layers, face and face.definition
  end, options)
end

---A map of metalness and roughness, which is `plain` wherever the species' mask `soft` says.
---@param template morphogen.Template
---@param ground morphogen.Paint
---@param plain morphogen.Color
---@param options morphogen.CoatOptions
---@return any image
function coat.surface(template, ground, plain, options)
  return paint_regions(template, plain, function()
    return { ground, options.species.body.masks.soft and { color = plain, mask = "soft" } or nil }
  end, options)
end

return coat
