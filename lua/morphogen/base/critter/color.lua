-- The palette, in OKLCH. Genes place the coat, and the other roles stand in relation to it, so that any mix of
-- genes keeps its harmony and its contrast.
local traits_of = include "material/traits.lua"

local clamp, mix, smoothstep = math.clamp, math.mix, math.smoothstep

local LEAST_CONTRAST = 0.14

---The shortest way round from one hue to another, from -180 to 180.
---@param from number
---@param to number
---@return number
local function hue_gap(from, to)
  return (to - from + 180) % 360 - 180
end

---How far a hue lies in the yellows and yellow-greens, which turn to mud when they darken.
---@param hue number
---@return number
local function yellowness(hue)
  return smoothstep(45, 22, math.abs(hue_gap(hue, 106)))
end

---A colour that is kept out of olive: a dark yellow slides to amber, and a dark yellow-green to leaf green.
---@param lightness number
---@param chroma number
---@param hue number
---@return number[]
local function clean(lightness, chroma, hue)
  local muddy = yellowness(hue) * smoothstep(0.87, 0.76, lightness)
  local refuge = hue_gap(112, hue) < 0 and 60 or 150
  return { lightness, chroma, (hue + hue_gap(hue, refuge) * muddy) % 360 }
end

---A lightness `step` from the coat's that is sure to show, on the other side if there is no room on this one.
---@param coat number
---@param step number
---@return number
local function standing_out(coat, step)
  local size = math.max(math.abs(step), LEAST_CONTRAST)
  local lighter = step > 0 and coat + LEAST_CONTRAST <= 0.97 or coat - LEAST_CONTRAST < 0.3
  return clamp(coat + (lighter and size or -size), 0.3, 0.97)
end

---@param genes table<string, number>
---@param coat number[]
---@return number[]
local function belly_of(genes, coat)
  local hue = coat[3] + hue_gap(coat[3], 85) * (genes.bellyCream > 0.5 and 1 or 0)
  local chroma = mix(0.012, 0.04, math.abs(genes.bellyCream - 0.5) * 2)
  return { mix(0.945, 0.985, smoothstep(0.6, 0.92, coat[1])), chroma, hue % 360 }
end

---A pale backdrop that neither the coat nor the plumage is lost against.
---@param coat number[]
---@param plumage number[]
---@return number[]
local function backdrop_of(coat, plumage)
  local near_white = smoothstep(0.88, 0.94, coat[1])
  local best, widest = 200, -1
  for _, hue in ipairs { 205, 350, 160, 300, 92, 255, 40 } do
    local gap = math.min(math.abs(hue_gap(hue, coat[3])), 115) + math.min(math.abs(hue_gap(hue, plumage[3])), 60) / 2
    gap = gap + (hue * 7 + coat[3] * 3) % 24 -- varies the choice among those that suit
    gap = gap * (1 - near_white * yellowness(hue)) -- a white coat needs a darker backdrop, and dark yellow is khaki
    if gap > widest then
      best, widest = hue, gap
    end
  end
  local lightness = mix(0.925, 0.88, near_white) + 0.035 * yellowness(best)
  return { lightness, mix(0.04, 0.06, near_white), best }
end

---The coat as its material takes the dye: velvet deeply, nacre and steel faintly, and what is clear like a sweet.
---@param genes table<string, number>
---@param traits critter.Traits
---@return number[]
local function coat_of(genes, traits)
  local lightness, chroma = genes.coatLightness, genes.coatChroma
  lightness = mix(lightness, 0.45, 0.34 * traits.velvet * smoothstep(0.02, 0.07, chroma))
  lightness = mix(lightness, math.max(lightness, 0.9), 0.6 * traits.nacre + 0.3 * traits.steel)
  chroma = chroma
    * (1 + 0.3 * traits.velvet + 0.25 * (traits.jelly + traits.glass) - 0.5 * traits.nacre - 0.4 * traits.steel)
  return clean(lightness, chroma, genes.coatHue)
end

-- The few hues that a screen can show both bright and vivid.
local NEONS = { { 0.88, 0.17, 88 }, { 0.9, 0.2, 145 }, { 0.88, 0.14, 200 }, { 0.8, 0.2, 335 } }

---@param hue number
---@return number[] nearest
local function neon(hue)
  local best = NEONS[1]
  for _, each in ipairs(NEONS) do
    best = math.abs(hue_gap(hue, each[3])) < math.abs(hue_gap(hue, best[3])) and each or best
  end
  return { best[1], best[2], best[3] + 0.15 * hue_gap(best[3], hue) }
end

---Light shows only beside darkness, so a glowing pet's colour moves into its markings and its coat turns to night.
---@param roles morphogen.Palette
local function light_up(roles)
  local light = neon((roles.coat[2] > 0.035 and roles.coat or roles.plumage)[3])
  roles.coat = { 0.3, 0.08, 280 + 0.25 * hue_gap(280, light[3]) }
  roles.marking, roles.accent, roles.plumage = light, { 0.66, 0.18, 290 }, neon(roles.plumage[3])
  roles.belly = { 0.95, 0.075, light[3] }
  roles.backdrop = { 0.42, 0.06, 275 }
end

---@param genes table<string, number>
---@param context morphogen.ExpressContext
---@return table[]
local function express(genes, context)
  local traits = traits_of(context.genes.material)
  local coat = coat_of(genes, traits)
  local marking_lightness = standing_out(coat[1], genes.markingContrast)
  local marking = clean(marking_lightness, genes.markingChroma, genes.coatHue + genes.markingShift)
  -- The accent lies beside both the coat and the marking, so it takes a lightness that neither has.
  local roomy = math.abs(marking_lightness - coat[1]) > 0.33
  local accent_lightness = roomy and (marking_lightness + coat[1]) / 2
    or standing_out(coat[1], coat[1] - marking_lightness)
  if math.abs(accent_lightness - marking_lightness) < 0.1 then
    accent_lightness = marking_lightness + (marking_lightness < coat[1] and -0.17 or 0.17)
  end
  local accent_chroma = genes.accentChroma * mix(1, 0.35, smoothstep(0.85, 0.97, accent_lightness))
  local plumage_hue = genes.coatHue + genes.plumageShift
  -- Cyan and green glare at a chroma that is soft in pink or blue.
  local glare = smoothstep(70, 25, math.abs(hue_gap(plumage_hue, 180)))
  local plumage = clean(genes.plumageLightness, genes.plumageChroma * mix(1, 0.76, glare), plumage_hue)
  -- A faint yellow is khaki, so it is brightened to butter.
  local khaki = smoothstep(40, 25, math.abs(hue_gap(plumage[3], 95))) * smoothstep(0.12, 0.09, plumage[2])
  plumage[1], plumage[2] = mix(plumage[1], math.max(plumage[1], 0.93), khaki), mix(plumage[2], 0.12, khaki)
  local pinkish = smoothstep(60, 25, math.abs(hue_gap(coat[3], 10))) * smoothstep(0.04, 0.1, coat[2])
  local roles = {
    coat = coat,
    marking = marking,
    accent = clean(accent_lightness, accent_chroma, genes.coatHue + genes.accentShift),
    belly = belly_of(genes, coat),
    plumage = plumage,
    plumage_tip = { math.min(plumage[1] + 0.12, 0.98), plumage[2] * 0.55, plumage[3] },
    iris = clean(genes.irisLightness + 0.03, 0.16, genes.irisHue),
    horn = {
      mix(0.93, 0.58, genes.hornTone),
      0.05 + 0.3 * genes.hornTone * (1 - genes.hornTone),
      mix(92, 48, genes.hornTone),
    },
    nose = { mix(0.68, 0.34, genes.noseTone), mix(0.14, 0.06, genes.noseTone), 10 },
    blush = { 0.78 - 0.04 * pinkish, 0.13 + 0.03 * pinkish, 12 },
    ink = { 0.22, 0.04, 350 },
    mouth = { 0.38, 0.12, 15 },
    tongue = { 0.74, 0.15, 15 },
    backdrop = backdrop_of(coat, plumage),
  }
  if traits.is_lamp then
    light_up(roles)
  end
  return { palette(roles) }
end

chromosome "critter.color" {
  doc = "The palette: coat, markings, belly, plumage, eyes, horns and nose.",
  early = true,
  default = "ginger",
  genes = {
    coatHue = { 0, 360, angle = true, default = 55, doc = "hue of the coat" },
    coatLightness = { 0.4, 0.96, default = 0.8, doc = "lightness of the coat" },
    coatChroma = { 0, 0.18, default = 0.11, doc = "chroma of the coat" },
    markingShift = { -180, 180, default = { -18, 12 }, doc = "degrees of hue from the coat to its markings" },
    markingContrast = { -0.6, 0.5, default = { -0.22, -0.16 }, doc = "lightness of the markings, less the coat's" },
    markingChroma = { 0, 0.2, default = { 0.11, 0.15 }, doc = "chroma of the markings" },
    accentShift = {
      -180,
      180,
      default = { -40, 40 },
      doc = "degrees of hue from the coat to the accent",
    },
    accentChroma = { 0, 0.2, default = { 0.08, 0.13 }, doc = "chroma of the second marking colour" },
    bellyCream = { 0, 1, default = { 0.1, 0.95 }, doc = "0 tints the belly like the coat, 0.5 is white, 1 cream" },
    plumageShift = { 0, 360, angle = true, default = { 130, 220 }, doc = "degrees of hue from coat to plumage" },
    plumageLightness = { 0.55, 0.95, default = { 0.72, 0.83 }, doc = "lightness of the plumage" },
    plumageChroma = { 0.02, 0.19, default = { 0.1, 0.14 }, doc = "chroma of the plumage" },
    irisHue = { 0, 360, angle = true, default = { 150, 300 }, doc = "hue of the eyes" },
    irisLightness = { 0.5, 0.8, default = { 0.6, 0.72 }, doc = "lightness of the eyes" },
    hornTone = { 0, 1, default = { 0.05, 0.35 }, doc = "0 is ivory, 0.4 gold, 1 brown" },
    noseTone = { 0, 1, default = { 0.45, 0.8 }, doc = "0 is pink, 1 nearly black" },
  },
  express = express,
}

include "palettes.lua"
