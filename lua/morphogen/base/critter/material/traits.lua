-- What a critter's material is like, beyond its gloss. Colours and paint follow these.
local smoothstep = math.smoothstep

---Each is from 0 to 1, so that genes which mutate pass smoothly from one material to the next.
---@class critter.Traits
---@field fur number
---@field velvet number
---@field satin number
---@field nacre number
---@field steel number
---@field jelly number
---@field glass number
---@field is_lamp? boolean

local NONE = { fur = 0, velvet = 0, satin = 0, nacre = 0, steel = 0, jelly = 0, glass = 0 }

---@param genes? table<string, number> of the material chromosome
---@return critter.Traits
return function(genes)
  if not (genes and genes.sheen) then -- a mod may have replaced these genes
    return NONE
  end
  local velvet, glass = smoothstep(0.55, 0.85, genes.sheen), smoothstep(0.56, 0.7, genes.clearness)
  local half_polished = smoothstep(0.25, 0.35, genes.roughness) * smoothstep(0.53, 0.43, genes.roughness)
  return {
    fur = smoothstep(0.15, 0.35, genes.sheen) * smoothstep(0.6, 0.8, genes.roughness) * (1 - velvet),
    velvet = velvet,
    satin = half_polished * smoothstep(0.12, 0, genes.metallic),
    nacre = smoothstep(0.1, 0.3, genes.iridescence) * smoothstep(0.6, 0.45, genes.iridescence),
    steel = smoothstep(0.2, 0.5, genes.brushing) * smoothstep(0.5, 0.9, genes.metallic),
    jelly = smoothstep(0.36, 0.45, genes.clearness) * (1 - glass),
    glass = glass,
    is_lamp = genes.glow > 0.6,
  }
end
