-- The colours of plumage. They come from the coat wherever they can, so that plumage looks grown and not put on.
local shared = include "shared.lua"

local mix = math.mix

local LEAST_CONTRAST = 0.13

local plume_colors = {}

plume_colors.NAMES = { "plumage", "belly", "marking", "coat", "tint", "shade" }

---A much paler coat, or on a coat that is pale already, a deeper one.
---@param coat number[]
---@return number[]
local function tint_of(coat)
  if coat[1] < 0.83 then
    return { math.max(coat[1] + 0.14, 0.8), 0.55 * coat[2], coat[3] }
  end
  local deeper = shared.deeper(coat, 0.12)
  return { deeper[1], math.max(deeper[2], 0.085), deeper[3] } -- grey fur on a white coat looks dirty
end

---A deeper and richer coat, or on a dark coat, a paler one.
---@param coat number[]
---@return number[]
local function shade_of(coat)
  local deeper = shared.deeper(coat, 0.15)
  -- A pastel that is only darkened turns muddy, and a white turns a dirty grey.
  deeper[2] = math.max(deeper[2], math.clamp(1.7 * coat[2], coat[1] > 0.88 and 0.085 or 0, 0.14))
  return coat[1] > 0.55 and deeper or { math.max(coat[1] + 0.2, 0.72), math.min(2.2 * coat[2], 0.13), coat[3] }
end

---Leaves are green, leaning towards the coat's hue. On a green coat they turn to autumn.
---@param coat number[]
---@return number[]
local function foliage_of(coat)
  local green = { coat[1] > 0.6 and 0.68 or 0.76, 0.14, 150 + 14 * shared.sin(coat[3] - 145) }
  local is_green = coat[2] > 0.05 and coat[3] > 115 and coat[3] < 190
  return is_green and { 0.74, 0.15, 52 } or green
end

---Whether the tail ends in the plumage's colour, so that wings of that colour would merge with it.
---@param tail? table<string, any>
---@return boolean
local function has_plumed_tail(tail)
  return tail ~= nil and (tail.tailColor == "plumage" or tail.tailEnd ~= "none" and tail.tailEnd ~= "puff")
end

---The colour that the genes ask for, unless it would be lost against what lies behind it.
---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return number[]
local function base_of(genes, context)
  local palette, name = context.palette, genes.plumeColor
  local coat = palette.coat
  local wanted = name == "tint" and tint_of(coat) or name == "shade" and shade_of(coat) or palette[name]
  if genes.plumeKind == "leaf" or genes.plumeKind == "fern" then
    return foliage_of(coat)
  elseif genes.plumeRegion == "chest" and genes.plumeKind ~= "blossom" then
    return shared.mix_color(palette.belly, wanted, 0.2) -- lumps of any strong colour there look like innards
  elseif genes.plumeKind == "curl" then
    return { math.max(wanted[1], 0.92), math.min(wanted[2], 0.05), wanted[3] } -- and so do deep pink coils
  elseif genes.plumeRegion == "back" and wanted[2] > 0.09 and (wanted[3] > 350 or wanted[3] < 42) then
    return coat[1] < 0.8 and { 0.9, 0.13, 88 } or { 0.72, 0.13, 68 } -- a red patch there looks raw, so it turns gold
  elseif genes.plumeRegion == "wings" and name == "plumage" and has_plumed_tail(context.genes.tail) then
    local shade = shade_of(coat)
    return shared.contrast(shade, wanted) > 0.2 and shade or tint_of(coat)
  end
  local shows = name == "coat" or shared.contrast(wanted, coat) >= LEAST_CONTRAST
  return shows and wanted or (coat[1] > 0.88 and tint_of or shade_of)(coat)
end

---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@param row integer
---@return number[] color
---@return number[] tip
function plume_colors.of_row(genes, context, row)
  local base = base_of(genes, context)
  local color = { base[1] - 0.025 * math.min(row - 1, 2), base[2], (base[3] + genes.plumeShift * (row - 1)) % 360 }
  local trim = context.palette.plumage
  if genes.plumeKind == "feather" and shared.contrast(color, trim) >= LEAST_CONTRAST then
    return color, color[1] > 0.88 and shared.mix_color(color, context.palette.coat, 0.8) or context.palette.belly
  end
  return color, { math.min(color[1] + mix(0.13, 0.08, color[1]), 0.98), 0.7 * color[2], color[3] }
end

local BEHIND_HORNS = { mane = true, crest = true, mohawk = true }

---The colour of any plumage that horns are seen against.
---@param context morphogen.ExpressContext
---@return number[]?
function plume_colors.behind_horns(context)
  local genes = context.genes.plumage
  return genes and BEHIND_HORNS[genes.plumeRegion] and base_of(genes, context) or nil
end

return plume_colors
