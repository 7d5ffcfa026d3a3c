-- A snake, made by editing what `morphogen new species` writes. With no legs, the shared walk and run are a slither.
--
--   morphogen sheet noodle --mod examples/noodle.lua -o noodles.png
local HEAD = { 0, 0.33, 0.19 }

-- The joints from the chest back, each with how far back it is and the body's radius there.
local SPINE = {
  { "chest", 0.09, 0.062 },
  { "spine", -0.04, 0.064 },
  { "hips", -0.17, 0.062 },
  { "tail", -0.29, 0.057 },
  { "tail_2", -0.4, 0.05 },
  { "tail_3", -0.51, 0.04 },
  { "tail_4", -0.61, 0.024 },
}

local NECK = { 0, 0.13, 0.165 }

local joints = { { name = "root", position = { 0, 0, 0 } } }
local shapes = { { name = "cranium", joints = { "head" }, center = HEAD, radii = { 0.145, 0.118, 0.13 } } }

local function cone(chain, from, to, radii, blend)
  table.insert(shapes, { name = chain[1], joints = chain, from = from, to = to, radii = radii, blend = blend })
end

local function center(row)
  return { 0, 0.95 * row[3], row[2] } -- a little low, so that the floor flattens the belly
end

for i, row in ipairs(SPINE) do
  local before = SPINE[i - 1]
  table.insert(joints, { name = row[1], parent = before and before[1] or "root", position = center(row) })
  if before then
    cone({ row[1], before[1] }, center(row), center(before), { row[3], before[3] }, 0.002)
  end
end
table.insert(joints, { name = "neck", parent = "chest", position = NECK })
table.insert(joints, { name = "head", parent = "neck", position = { 0, 0.25, 0.16 } })
cone({ "neck", "chest" }, NECK, center(SPINE[1]), { 0.058, 0.062 }, 0.004)
cone({ "head", "neck" }, { 0, 0.28, 0.16 }, NECK, { 0.054, 0.058 }, 0.012)

local CURLED = { head = { yaw = -22, pitch = -8, roll = 6 } }
for name, yaw in pairs { spine = 30, hips = 38, tail = 10, tail_2 = -42, tail_3 = -46 } do
  CURLED[name] = { yaw = yaw }
end

species "noodle" {
  doc = "A friendly snake.",
  body = {
    cell = 0.0125,
    joints = joints,
    shapes = shapes,
    sockets = { { name = "head", joint = "head", position = HEAD, skin = false } },
    face = { nose = "nostrils" },
    ages = { baby = { size = 0.55, joints = { head = { scale = 1.25 } } }, teen = { size = 0.8 } },
    trunk = { rear = "hips", front = "chest" },
    limbs = { tail = { "tail", "tail_2", "tail_3", "tail_4" } },
    repertoire = "pet_moves",
    portrait = { yaw = -40, pitch = 20, pose = CURLED },
  },
}

for _, name in ipairs { "color", "pattern", "material", "horns" } do
  chromosome("noodle." .. name) { like = "critter." .. name }
end
chromosome "noodle.face" { like = "critter.face", only = { "dragon", "snake", "guppy", "axolotl", "starry" } }
