-- The critter's body, sculpted as a cub: a soft toy on four short legs, with a head wider than its trunk. Lengths are
-- metres, with +Y up, +Z forward and the soles on y = 0. What is mirrored is given for the +X side, the pet's left.
local defaults = include "../defaults.lua"
local sculpting = include "../common/sculpting.lua"

local ellipsoid = sculpting.ellipsoid

local HEAD = { 0, 0.340, 0.082 }

---A point given from the centre of the head.
local function on_head(x, y, z)
  return { x, HEAD[2] + y, HEAD[3] + z }
end

local FORE = { hip = { 0.056, 0.120, 0.062 }, knee = { 0.057, 0.078, 0.068 }, ankle = { 0.058, 0.035, 0.075 } }
local HIND = { hip = { 0.066, 0.112, -0.100 }, knee = { 0.071, 0.075, -0.110 }, ankle = { 0.076, 0.038, -0.120 } }

local joints = {
  { name = "root", position = { 0, 0, 0 } },
  { name = "hips", parent = "root", position = { 0, 0.142, -0.070 }, group = "trunk" },
  { name = "spine", parent = "hips", position = { 0, 0.148, -0.018 }, group = "trunk" },
  { name = "chest", parent = "spine", position = { 0, 0.155, 0.035 }, group = "trunk" },
  { name = "neck", parent = "chest", position = { 0, 0.205, 0.048 } },
  { name = "head", parent = "neck", position = { 0, 0.240, 0.056 } },
  { name = "tail", parent = "hips", position = { 0, 0.172, -0.165 }, group = "trunk" },
  { name = "fore_leg", parent = "chest", position = FORE.hip, group = "legs", mirror = true },
  { name = "fore_knee", parent = "fore_leg", position = FORE.knee, group = "legs", mirror = true },
  { name = "fore_paw", parent = "fore_knee", position = FORE.ankle, group = "paws", mirror = true },
  { name = "hind_leg", parent = "hips", position = HIND.hip, group = "legs", mirror = true },
  { name = "hind_knee", parent = "hind_leg", position = HIND.knee, group = "legs", mirror = true },
  { name = "hind_paw", parent = "hind_knee", position = HIND.ankle, group = "paws", mirror = true },
}

local function leg(name, points, radii)
  return {
    name = name .. "_leg",
    joints = { name .. "_leg", name .. "_knee", name .. "_paw" },
    from = points.hip,
    to = points.ankle,
    radii = radii,
    blend = 0.018,
    slack = 0.035,
    mirror = true,
  }
end

local shapes = {
  ellipsoid("cranium", "head", HEAD, { 0.162, 0.140, 0.140 }, 0),
  ellipsoid("cheek", "head", on_head(0.054, -0.043, 0.018), { 0.107, 0.086, 0.098 }, 0.026),
  ellipsoid("muzzle", "head", on_head(0, -0.056, 0.116), { 0.046, 0.034, 0.042 }, 0.030),
  ellipsoid("chest", "chest", { 0, 0.155, 0.035 }, { 0.102, 0.100, 0.102 }, 0.024),
  -- The neck lies hidden in the crease under the head, and shows when proportions raise the head.
  {
    name = "neck",
    joints = { "chest", "neck", "head" },
    from = { 0, 0.175, 0.036 },
    to = { 0, 0.285, 0.056 },
    radii = { 0.064, 0.058 },
    blend = 0.012,
  },
  ellipsoid("rump", "hips", { 0, 0.142, -0.070 }, { 0.110, 0.098, 0.112 }, 0.030),
  ellipsoid("tummy", "spine", { 0, 0.126, -0.018 }, { 0.098, 0.076, 0.080 }, 0.012),
  -- The dock barely stands out of the rump. It makes the skin there, and any tail on it, follow the joint `tail`.
  ellipsoid("dock", "tail", { 0, 0.172, -0.151 }, { 0.034, 0.034, 0.03 }, 0.01),
  -- These two lie hidden in the legs, and swell out of them as the pet grows.
  ellipsoid("shoulder", "fore_leg", { 0.056, 0.116, 0.062 }, { 0.028, 0.034, 0.03 }, 0.012),
  ellipsoid("thigh", "hind_leg", { 0.068, 0.104, -0.100 }, { 0.034, 0.038, 0.038 }, 0.012),
  leg("fore", FORE, { 0.043, 0.032 }),
  ellipsoid("fore_paw", "fore_paw", { 0.059, 0.020, 0.087 }, { 0.038, 0.032, 0.045 }, 0.020),
  leg("hind", HIND, { 0.058, 0.033 }),
  ellipsoid("hind_paw", "hind_paw", { 0.078, 0.020, -0.106 }, { 0.038, 0.032, 0.047 }, 0.020),
}

local sockets = {
  { name = "head", joint = "head", position = HEAD, skin = false },
  { name = "chest", joint = "chest", position = { 0, 0.155, 0.035 }, skin = false },
  { name = "hips", joint = "hips", position = { 0, 0.142, -0.070 }, skin = false },
  { name = "ear", joint = "head", position = on_head(0.108, 0.102, -0.008), mirror = true },
  { name = "horn", joint = "head", position = on_head(0.052, 0.126, 0.040), mirror = true },
  { name = "crown", joint = "head", position = on_head(0, 0.138, 0.022) },
  { name = "hat", joint = "head", position = on_head(0, 0.140, 0) },
  { name = "forehead", joint = "head", position = on_head(0, 0.119, 0.074) },
  { name = "nose", joint = "head", position = on_head(0, -0.040, 0.156) },
  { name = "cheek", joint = "head", position = on_head(0.135, -0.066, 0.078), mirror = true },
  { name = "neck", joint = "chest", position = { 0, 0.190, 0.132 } },
  { name = "back", joint = "spine", position = { 0, 0.240, -0.075 } },
  { name = "shoulder", joint = "chest", position = { 0.082, 0.212, -0.015 }, mirror = true },
  { name = "tail", joint = "tail", position = { 0, 0.175, -0.181 } },
}

---The sculpt has a cub's proportions. As it grows, the head stays much the same size while the body rises under it.
---@param amount number from 0, the sculpt, to 1, the adult
---@param size number
local function grown(amount, size)
  local function factor(x, y, z)
    return { math.mix(1, x, amount), math.mix(1, y or x, amount), math.mix(1, z or x, amount) }
  end
  local function shift(x, y, z)
    return { x * amount, y * amount, z * amount }
  end
  return {
    size = size,
    joints = {
      trunk = { length = factor(0.84, 0.85, 1.16), girth = factor(0.78, 0.8, 0.92) },
      chest = { move = shift(0, 0.006, 0) },
      neck = { move = shift(0, 0.012, 0.012), girth = factor(0.9) },
      head = { scale = factor(0.755), move = shift(0, 0.014, 0.01) },
      legs = { length = factor(1, 1.68, 1), girth = factor(0.76) },
      hind_paw = { move = shift(0, 0, -0.02) },
      paws = { scale = factor(0.76) },
    },
    shapes = {
      tummy = { scale = factor(0.95, 0.88, 1.2), move = shift(0, 0.012, 0) },
      thigh = { scale = factor(1.6, 2.15, 1.95), move = shift(0.008, 0, 0.01) },
      hind_leg = { scale = factor(0.9) },
      fore_paw = { scale = factor(1.12, 1.1, 1.2), move = shift(0, 0, 0.004) },
      hind_paw = { scale = factor(1.1, 1.1, 1.25), move = shift(0, 0, 0.006) },
      shoulder = { scale = factor(1.65, 2.1, 1.8), move = shift(0.004, 0.008, 0) },
    },
  }
end

-- The builds that a face's gene `figure` chooses among. None changes the height by more than a few percent.
local FIGURES = {
  slender = {
    joints = {
      trunk = { girth = { 0.92, 0.93, 1 }, length = { 0.92, 1, 1 } },
      legs = { length = { 1, 1.1, 1 }, girth = 0.9 },
      paws = { scale = 0.9 },
    },
    shapes = { tummy = { scale = 0.92 } },
  },
  sturdy = {
    joints = {
      chest = { girth = 1.12, length = { 1.2, 1, 1 } },
      hips = { length = { 1.12, 1, 1 } },
      legs = { girth = 1.12, length = { 1, 0.95, 1 } },
      paws = { scale = 1.12, move = { 0.006, 0, 0 } },
    },
  },
  plump = {
    joints = {
      trunk = { girth = { 1.15, 1.13, 1.04 }, length = { 1.12, 1.1, 0.95 } },
      legs = { length = { 1, 0.9, 1 }, girth = 1.06 },
    },
    shapes = { tummy = { scale = 1.1 } },
  },
  long = {
    joints = {
      trunk = { length = { 1, 1, 1.22 }, girth = { 1, 1, 1.14 } },
      legs = { length = { 1, 0.88, 1 } },
      head = { move = { 0, 0.008, 0.004 } },
    },
  },
}

return {
  cell = 0.0138,
  joints = joints,
  shapes = shapes,
  sockets = sockets,
  ages = {
    baby = { size = 0.6, joints = { head = { scale = 1.2 }, trunk = { length = { 1, 1, 0.9 } } } },
    teen = grown(0.5, 0.83),
    adult = grown(1, 1),
  },
  keys = FIGURES,
  trunk = { rear = "hips", front = "chest" },
  legs = {
    { name = "fore", joints = { "fore_leg", "fore_knee", "fore_paw" }, knee = "forward" },
    { name = "hind", joints = { "hind_leg", "hind_knee", "hind_paw" }, knee = "forward" },
  },
  repertoire = "pet_moves",
  clips_after = "happy", -- games count on the first clip that a mod adds being the sixth
  masks = include "masks.lua",
  paint = { color = "belly", mask = "pale", { color = { 0.62, 0.06, 30 }, mask = ".7 * toes" } },
  shade = defaults.sharing.shade,
  portrait = { yaw = -46, pitch = 10, pose = { neck = { yaw = -12 }, head = { pitch = -2, yaw = -23, roll = 6 } } },
}
