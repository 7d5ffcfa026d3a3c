-- What the built-in plants share.
local common = {}

---Declares the tags of a chromosome, from a list of tables that each start with a name.
function common.tags(chromosome_name, list)
  for _, fields in ipairs(list) do
    local name = table.remove(fields, 1)
    tag(chromosome_name .. "." .. name)(fields)
  end
end

---A copy of `fields` with some changed.
function common.with(fields, changes)
  local copy = {}
  for _, source in ipairs { fields, changes } do
    for name, value in pairs(source) do
      copy[name] = value
    end
  end
  return copy
end

---The stages of a blend: `make(share)` for each of `count` even shares up to 1.
function common.stages(count, make)
  local stages = {}
  for stage = 1, count do
    stages[stage] = make(stage / count)
  end
  return stages
end

---Gives a `plant` a module that tells the game when it wilts and when it recovers.
function common.thirsty(plant)
  plant.axiom = "[Fresh] " .. plant.axiom
  plant.modules.Fresh = {}
  plant.modules.Wilted = { event = "wilted" }
  plant.modules.Recovered = { event = "recovered" }
  table.insert(plant.rules, "Fresh : wilt > .5 -> Wilted")
  table.insert(plant.rules, "Wilted : wilt < .1 -> Recovered")
  table.insert(plant.rules, "Recovered -> Fresh")
  return plant
end

-- The greens of a leaf are set by three genes, which every species' color chromosome has.
common.GREEN_GENES = {
  leafLightness = { 0.3, 0.85, default = { 0.53, 0.57 }, doc = "of a grown leaf" },
  leafChroma = { 0, 0.22, default = { 0.125, 0.145 }, doc = "how vivid it is" },
  leafHue = { 0, 400, default = { 142, 150 }, doc = "degrees" },
}

---The palette of a plant's greens, and whatever else `roles` names.
function common.greens(genes, roles)
  local lightness, chroma, hue = genes.leafLightness, genes.leafChroma, genes.leafHue
  return palette(common.with({
    leaf = { lightness, chroma, hue },
    young = { math.min(lightness + 0.16, 0.88), chroma + 0.03, hue - 11 },
    vein = { math.min(lightness + 0.27, 0.93), chroma * 0.8, hue - 16 },
    stem = { 0.62, 0.13, 138 },
    withered = { 0.78, 0.13, 92 },
  }, roles))
end

-- Five shades: three as a leaf darkens, and two as it withers.
common.SHADES = 5
common.AGEING = { color = "young", { color = "leaf", mask = "2 * shade" } }
common.WITHERING = { color = "withered", mask = "(2 * shade - 1) * (.55 + .45 * t)" }

return common
