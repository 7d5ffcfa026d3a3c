-- The colours of markings. Each ink is a function of the palette and the genes, and stands out from any coat.
local clamp, mix, smoothstep = math.clamp, math.mix, math.smoothstep

---@type table<string, fun(palette: morphogen.Palette, genes: table<string, any>): number[]>
local inks = {}

-- Below this lightness a coat is too dark for black markings, and above the next too pale for white ones.
local DARK, PALE = 0.56, 0.86

---Dark yellows are olive, so they slide towards amber.
---@param lightness number
---@param chroma number
---@param hue number
---@return number[]
local function clean(lightness, chroma, hue)
  hue = hue % 360
  local muddy = smoothstep(60, 80, hue) * smoothstep(140, 120, hue) * smoothstep(0.86, 0.72, lightness)
  return { clamp(lightness, 0.24, 0.985), chroma, mix(hue, hue < 115 and 58 or 148, muddy) }
end

---The palette's own marking colour.
function inks.marking(palette, genes)
  local marking = palette.marking
  local away = marking[1] < palette.coat[1] and -1 or 1
  return clean(marking[1] + away * genes.patternContrast, marking[2], marking[3] + genes.patternHue)
end

---Nearly black, with a trace of the marking's hue.
function inks.black(palette, genes)
  return clean(0.37 - genes.patternContrast / 2, 0.05, palette.marking[3] + genes.patternHue)
end

function inks.white(palette, genes)
  return clean(0.97, 0.015, palette.coat[3] + genes.patternHue)
end

---The pale of the muzzle and the paws, for a marking that runs into them.
function inks.cream(palette)
  return palette.belly
end

---A ground for patterns that nobody would know unless they were on white. It keeps a blush of the coat's hue.
function inks.paper(palette)
  local coat = palette.coat
  return { mix(0.93, 0.96, smoothstep(0.4, 0.9, coat[1])), coat[2] * 0.13, coat[3] }
end

---The coat's own hue, darkened: the marking for `paper`, or a dark ground.
function inks.shadow(palette, genes)
  local coat = palette.coat
  return clean(math.min(coat[1], 0.43) - genes.patternContrast, coat[2] * 0.45, coat[3] + genes.patternHue)
end

---As `shadow`, with enough of the coat's colour left to tell two wearers apart.
function inks.velvet(palette, genes)
  local coat = palette.coat
  return clean(mix(0.32, 0.46, smoothstep(0.4, 0.9, coat[1])) - genes.patternContrast, coat[2] * 0.68, coat[3])
end

---As far from the coat as can be.
function inks.stark(palette, genes)
  return (palette.coat[1] < DARK and inks.white or inks.black)(palette, genes)
end

---A deep shade of the marking, or a pale tint on a dark coat.
function inks.deep(palette, genes)
  local coat, marking = palette.coat, palette.marking
  if coat[1] < DARK then
    return clean(0.86 + genes.patternContrast, 0.08, marking[3] + genes.patternHue)
  end
  local source = marking[1] < coat[1] and marking or coat -- a cream marking would darken to mud
  return clean(
    math.min(marking[1], coat[1] - 0.27) - genes.patternContrast,
    source[2] * 0.9,
    source[3] + genes.patternHue
  )
end

---The marking colour, unless that is paler than a coat that has room for a darker one.
function inks.shade(palette, genes)
  return (palette.marking[1] < palette.coat[1] and inks.marking or inks.deep)(palette, genes)
end

---Between the coat and the deep shade.
function inks.half(palette, genes)
  local deep = inks.deep(palette, genes)
  return clean(mix(palette.coat[1], deep[1], 0.45), math.max(palette.coat[2], palette.marking[2]), deep[3])
end

---White, where that shows.
function inks.light(palette, genes)
  return (palette.coat[1] < PALE and inks.white or inks.half)(palette, genes)
end

---The marking colour, unless it is red: red dots look like a rash, so they turn cream, or cocoa on a pale coat.
function inks.dots(palette, genes)
  local marking = inks.marking(palette, genes)
  local is_red = (marking[3] > 340 or marking[3] < 50) and marking[2] > 0.09 and marking[1] < palette.coat[1]
  if not is_red then
    return marking
  end
  return palette.coat[1] < PALE and palette.belly or clean(0.5, 0.07, 50)
end

---White, or on a pale coat a bright sea blue.
function inks.pearl(palette, genes)
  return palette.coat[1] < PALE and inks.white(palette, genes) or { 0.72, 0.14, (230 + genes.patternHue) % 360 }
end

---A tint of the coat.
function inks.tint(palette, genes)
  local coat = palette.coat
  return clean(math.min(coat[1] + 0.13, 0.97), coat[2] * 0.6, coat[3] + 2 * genes.patternHue)
end

---The colour of the plumage, at a lightness that shows on the coat.
function inks.trim(palette, genes)
  local coat, plumage = palette.coat, palette.plumage
  local hue = plumage[3] + genes.patternHue
  if coat[1] < 0.66 then
    return clean(0.86, math.max(plumage[2], 0.13), hue)
  elseif coat[1] < 0.8 then
    return clean(0.94, 0.07, hue) -- a dark one would be the coat's opposite at full strength, and the two would clash
  elseif plumage[3] > 15 and plumage[3] < 125 then
    return inks.deep(palette, genes) -- a yellow or an orange that is darker than the coat is brown
  end
  return clean(coat[1] - 0.17 - genes.patternContrast, math.max(plumage[2], 0.13), hue)
end

---A rich hue next to the coat's, so that the two blend without passing through grey.
function inks.neighbour(palette, genes)
  local coat = palette.coat
  local lightness = coat[1] < DARK + 0.08 and coat[1] + 0.22 or coat[1] - 0.13 - genes.patternContrast
  local hue = coat[3] + (coat[3] > 125 and coat[3] < 290 and 70 or -65)
  return clean(lightness, 0.15, hue + 2 * genes.patternHue)
end

---An ink that is much the same on any coat.
---@param lightness number
---@param chroma number
---@param hue number
---@return function
local function plain(lightness, chroma, hue)
  return function(_, genes)
    return { lightness - genes.patternContrast / 2, chroma, (hue + genes.patternHue / 2) % 360 }
  end
end

inks.vermilion = plain(0.73, 0.19, 44)
inks.ivory = plain(0.985, 0.014, 95)
inks.charcoal = plain(0.39, 0.025, 290)
inks.amber = plain(0.54, 0.12, 55)
inks.ginger = plain(0.76, 0.15, 58)
inks.honey = plain(0.89, 0.165, 88)

---An ink of one hue, which gives way to another when the coat is too like it.
---@param own number[]
---@param otherwise function
---@return function
local function fixed(own, otherwise)
  return function(palette, genes)
    local coat = palette.coat
    local hue_gap = math.abs((coat[3] - own[3] + 180) % 360 - 180)
    local is_alike = hue_gap < 40 and coat[2] > 0.05
    if math.abs(coat[1] - own[1]) < (is_alike and 0.125 or 0.09) then
      return otherwise(palette, genes)
    end
    return { own[1], own[2], (own[3] + genes.patternHue / 2) % 360 }
  end
end

inks.gold = fixed({ 0.93, 0.15, 98 }, inks.trim)
inks.rose = fixed({ 0.64, 0.19, 8 }, inks.white)
inks.sky = fixed({ 0.68, 0.14, 240 }, inks.rose)

return inks
