-- Patterns from cellular automata. Under a voting rule, a random soup settles into islands.

---The mean of four bilinear samples about a cell, which takes the corners off an automaton's squares.
---@param field string
---@return string
local function softened(field)
  local samples = {}
  for _, offset in ipairs { "+ h, y + h", "- h, y + h", "+ h, y - h", "- h, y - h" } do
    samples[#samples + 1] = "sample(" .. field .. ", x " .. offset .. ")"
  end
  return "(" .. table.concat(samples, " + ") .. ") / 4"
end

local VOTE = { rule = "B4678/S35678", density = 0.5, steps = { 8, 14, by = "spacing" } }

pattern "camouflage" {
  doc = "Three shades of interlocking blobs.",
  cells = 48,
  numbers = { h = 0.016 },
  fields = { { name = "light", automaton = VOTE }, { name = "dark", automaton = VOTE } },
  warp = { { amount = { 0.3, 0.8, by = "warp" }, grain = 4 } },
  colors = { coat = "#b5b57c", accent = "#6f8548", marking = "#39452c" },
  layers = {
    { field = softened "light", ramp = { { level = 0.42, color = "accent" } } },
    { field = softened "dark" .. " * .9", ramp = { { level = { 0.8, 0.65, by = "weight" }, color = "marking" } } },
  },
}

pattern "pixel" {
  doc = "Blocky sprites, left behind by a Generations rule.",
  cells = 20,
  fields = {
    { name = "life", automaton = { rule = "B2/S345/C4", density = { 0.5, 0.35, by = "spacing" }, steps = { 2, 4 } } },
    {
      name = "blocks",
      formula = "sample(life, (floor(x * cells) + .5) / cells, (floor(y * cells) + .5) / cells)",
      detail = 8,
    },
  },
  colors = { coat = "#d4ecb0", accent = "#8bbf5a", marking = "#2f6238" },
  layers = {
    { field = "blocks > .5", ramp = { { level = { 0.6, 0.4, by = "weight" }, color = "accent" } } },
    { field = "blocks > .9", ramp = { { level = { 0.6, 0.4, by = "weight" }, color = "marking" } } },
  },
}
