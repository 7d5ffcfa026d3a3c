-- The colours of outfits. Each outfit has its favourites, and each pet gets one of them that stands out from its coat.
local shared = include "../critter/parts/shared.lua"

local dyes = {
  red = { 0.62, 0.21, 25 },
  orange = { 0.74, 0.17, 55 },
  yellow = { 0.87, 0.16, 92 },
  green = { 0.68, 0.16, 150 },
  teal = { 0.68, 0.12, 195 },
  blue = { 0.58, 0.16, 255 },
  navy = { 0.36, 0.1, 270 },
  violet = { 0.56, 0.19, 300 },
  pink = { 0.72, 0.19, 355 },
  cream = { 0.97, 0.025, 90 },
  gold = { 0.86, 0.16, 88 },
  leather = { 0.48, 0.08, 50 },
}

-- The distance between colours at which one plainly stands out from the other.
local ENOUGH = 0.23

---@param context morphogen.OutfitContext
---@param favourites string[]
---@return number[]
function dyes.against(context, favourites)
  local palette, first, best, most = context.palette, math.floor(context.random("dye", 0, #favourites)), dyes.cream, -1
  for i = first, first + #favourites - 1 do
    local dye = dyes[favourites[i % #favourites + 1]]
    -- Markings and bellies cover less than the coat, so half as much contrast with them will do.
    local lesser = math.min(shared.contrast(dye, palette.marking), shared.contrast(dye, palette.belly))
    local contrast = math.min(shared.contrast(dye, palette.coat), 2 * lesser, ENOUGH)
    if contrast > most then
      best, most = dye, contrast
    end
  end
  return best
end

return dyes
