-- Gives a species its `pot` chromosome: a chubby glazed pot with a rolled rim, and crumbs on its soil.
local common = include "common.lua"

local CREAM, SOIL = { 0.95, 0.025, 85 }, { 0.36, 0.045, 50 }

-- Where the cream slip goes. Round the pot v runs from -1 to 1.
local TRIMS = {
  scallops = "smoothstep(.006, -.006, t - .33 + .11 * sqrt(1 - (2 * fract(6 * v) - 1) ^ 2))",
  waves = "smoothstep(.006, -.006, t - .3 - .045 * sin(1440 * v))",
  dots = "smoothstep(.27, .22, hypot(fract(6 * v + floor(row) / 2) - .5, aspect * (fract(row) - .5))) * (row < rows)",
  bands = "smoothstep(.04, .03, abs(abs(t - .42) - .11))",
  bunting = "smoothstep(.008, -.008, abs(t - .3 - .3 * abs(fract(6 * v) - .5)) - .05)",
}

local GLAZES = {
  terracotta = { potLightness = { 0.73, 0.77 }, potChroma = { 0.115, 0.13 }, potHue = { 38, 46 } },
  butter = { potLightness = { 0.85, 0.88 }, potChroma = { 0.1, 0.12 }, potHue = { 84, 92 } },
  lagoon = { potLightness = { 0.76, 0.8 }, potChroma = { 0.08, 0.1 }, potHue = { 184, 196 } },
  cornflower = { potLightness = { 0.7, 0.75 }, potChroma = { 0.09, 0.11 }, potHue = { 245, 258 } },
  lilac = { potLightness = { 0.76, 0.8 }, potChroma = { 0.075, 0.09 }, potHue = { 294, 306 } },
  rose = { potLightness = { 0.77, 0.81 }, potChroma = { 0.09, 0.11 }, potHue = { 355, 372 } },
}

local function crumbs(size, reach, count, color, start)
  local sine, cosine = math.sin(start), math.cos(start)
  return ball {
    radius = { 0.0034, 0.0022, 0.0028 },
    offset = { reach * size.radius * sine, size.soil + 0.002, reach * size.radius * cosine },
    count = count,
    around = 137.5,
    sizes = { 0.6, 1.1, 0.7 },
    detail = 1.25,
    paint = color,
  }
end

local function express(size, genes, context)
  local radius, soil = size.radius, size.soil
  local glaze = { genes.potLightness, genes.potChroma, genes.potHue }
  local rim, ring = size.rim or (0.125 * radius), 0.96 * radius
  local trim = { color = CREAM, mask = TRIMS[genes.potTrim], let = { row = "(rows + .4) * t" } }
  local rows = math.max(1, math.floor(soil / radius / 0.45))
  trim.values = { rows = rows, aspect = soil / (rows + 0.4) / (radius * 0.47) }
  return {
    sweep {
      length = soil,
      radius = { (size.foot or 0.7) * radius, 0.9 * radius, 0.96 * radius },
      ends = "flat",
      detail = 2,
      paint = { color = glaze, trim },
    },
    sweep {
      length = 2 * math.pi * ring,
      radius = rim,
      bend = 360,
      offset = { 0, soil + 0.55 * rim, -ring },
      direction = { 1, 0, 0 },
      ends = "flat",
      detail = 1.5,
      paint = glaze,
    },
    ball {
      radius = { 0.94 * radius, 0.003, 0.94 * radius },
      offset = { 0, soil + 0.0005, 0 },
      detail = 0.7,
      paint = size.ground or SOIL,
    },
    crumbs(size, 0.72, 9, { 0.84, 0.025, 80 }, context.random("crumbs", 0, 6)),
    crumbs(size, 0.5, 7, { 0.58, 0.05, 55 }, context.random("grit", 0, 6)),
    crumbs(size, 0.32, 4, { 0.8, 0.03, 80 }, context.random("sand", 0, 6)),
  }
end

---`size` has the pot's `radius`, the height of its `soil`, its usual `glaze`, and the `unsuited` one that
---would vanish against its backdrop.
return function(species_name, size)
  chromosome(species_name .. ".pot") {
    doc = "the glaze and the trim of its pot",
    default = size.glaze,
    genes = {
      potLightness = { 0.3, 0.95, default = 0.76, doc = "of the glaze" },
      potChroma = { 0, 0.2, default = 0.11, doc = "how vivid it is" },
      potHue = { 0, 400, default = 42, doc = "degrees" },
      potTrim = {
        choices = { "scallops", "waves", "dots", "bands", "bunting" },
        default = { "scallops", "waves", "dots", "bands", "bunting" },
        doc = "the cream pattern on it",
      },
    },
    express = function(genes, context)
      return express(size, genes, context)
    end,
  }
  for name, genes in pairs(GLAZES) do
    local is_usual = name == size.glaze
    if name ~= size.unsuited then
      tag(species_name .. ".pot." .. name) {
        doc = is_usual and "Its usual glaze, with a scalloped foot." or "Another glaze, with any trim.",
        genes = common.with(genes, { potTrim = is_usual and "scallops" or nil }),
        weight = is_usual and 2 or 0.4,
      }
    end
  end
end
