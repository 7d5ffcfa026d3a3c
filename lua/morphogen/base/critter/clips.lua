-- The critter's clips. Every one loops. Distances are in leg lengths, so they suit any age and body, and angles are
-- in degrees: pitch dips the nose, yaw turns it to the pet's left, and roll tips the crown to its right.

---A curve that rests at 0, and rises to `value` from one moment to another for each { from, to, value }.
---@param ease number how long each rise and fall takes
local function spells(ease, ...)
  local keys = {}
  for _, spell in ipairs { ... } do
    local from, to, value = spell[1], spell[2], spell[3] or 1
    for _, key in ipairs { { from - ease, 0 }, { from, value }, { to, value }, { to + ease, 0 } } do
      keys[#keys + 1] = key
    end
  end
  return { keys = keys }
end

---Blinks in a clip of four seconds.
local function blinks(...)
  local moments = {}
  for i, moment in ipairs { ... } do
    moments[i] = { moment, moment + 0.012 }
  end
  return spells(0.02, table.unpack(moments))
end

-- It breathes, glances to one side, and then tips its head at you.
local idle = {
  name = "idle",
  duration = 4,
  frames = 32,
  trunk = {
    rear = { hold = -0.02, swing = 0.012, cycles = 2, phase = -0.1 },
    front = { hold = -0.015, swing = 0.03, cycles = 2 },
    sway = { swing = 0.04 },
  },
  joints = {
    neck = { level = 1, yaw = spells(0.09, { 0.16, 0.32, -7 }) },
    head = {
      pitch = { hold = -4, swing = 1.5, cycles = 2, phase = -0.2 },
      yaw = spells(0.08, { 0.17, 0.32, -13 }, { 0.6, 0.8, -8 }),
      roll = spells(0.09, { 0.6, 0.8, 10 }),
    },
    tail = { yaw = { swing = 6, cycles = 2 } },
  },
  face = {
    blink = blinks(0.39, 0.86, 0.93),
    look = spells(0.03, { 0.1, 0.3, -1 }),
    smile = spells(0.08, { 0.6, 0.8 }),
  },
}

-- A waddle, with diagonal legs nearly together.
local walk = {
  name = "walk",
  duration = 0.8,
  gait = {
    stride = 0.8,
    contact = 0.58,
    lift = 0.26,
    curl = 22,
    phases = { fore_left = 0, hind_right = 0.92, fore_right = 0.5, hind_left = 0.42 },
  },
  trunk = {
    rear = { hold = -0.06, swing = 0.04, cycles = 2, phase = -0.15 },
    front = { hold = -0.05, swing = 0.04, cycles = 2, phase = -0.3 },
    sway = { swing = 0.04, phase = 0.5 },
  },
  joints = {
    hips = { yaw = { swing = 4, phase = 0.3 }, roll = { swing = 3, phase = 0.5 } },
    chest = { yaw = { swing = -7, phase = 0.28 }, roll = { swing = 5 } },
    neck = { level = 0.7, yaw = { swing = 3, phase = 0.25 } },
    head = { pitch = { hold = -4, swing = 2, cycles = 2, phase = 0.05 }, roll = { swing = 3, phase = 0.35 } },
    tail = { yaw = { swing = 8, phase = 0.1 } },
  },
  face = { smile = 0.4 },
}

-- A bound: the hind paws push off together, and it lands on the fore paws, rocking like a hobby horse.
local run = {
  name = "run",
  duration = 0.5,
  frames = 30,
  gait = {
    stride = 0.95,
    contact = 0.34,
    lift = 0.42,
    curl = 38,
    phases = { hind_left = 0, hind_right = 0.05, fore_left = 0.5, fore_right = 0.57 },
  },
  trunk = {
    rear = { hold = 0.05, swing = 0.2, phase = -0.38 },
    front = { hold = 0.06, swing = 0.22, phase = 0.02 },
  },
  joints = {
    spine = { pitch = { swing = 3, phase = 0.3 } },
    neck = { level = 0.45, pitch = 3 },
    head = { level = 0.25, pitch = { hold = -6, swing = 3, phase = 0.25 } },
    tail = { level = 0.6, pitch = { hold = -4, swing = 7, phase = 0.35 } },
  },
  face = { open = 0.9, smile = 1 },
}

-- It sits with its hind paws stuck out, and looks about.
local sit = {
  name = "sit",
  duration = 4,
  frames = 32,
  trunk = { seat = 1, front = { hold = 0.1, swing = 0.02, cycles = 2 } },
  joints = {
    neck = { level = 0.45 },
    head = {
      level = 0.5,
      pitch = { hold = -4, swing = 1.5, cycles = 2, phase = -0.2 },
      yaw = spells(0.1, { 0.62, 0.8, -12 }),
      roll = spells(0.1, { 0.16, 0.36, -9 }, { 0.62, 0.8, 5 }),
    },
    tail = { level = 0.9, yaw = { swing = 6, cycles = 2 } },
  },
  feet = { hind = { x = 0.42, z = 1.1, yaw = 24 }, fore = { x = -0.08, z = 0.2 } },
  face = { blink = blinks(0.47, 0.92), look = spells(0.03, { 0.56, 0.78, -1 }), smile = spells(0.08, { 0.16, 0.36 }) },
}

---A curve that repeats for each of two hops.
local function each_hop(keys)
  return { cycles = 2, keys = keys }
end

-- Two hops for joy, with its eyes shut, leaning one way and then the other.
local happy = {
  name = "happy",
  duration = 1.2,
  frames = 36,
  trunk = {
    rise = each_hop { { 0.25, 0 }, { 0.53, 0.62 }, { 0.82, 0 } },
    rear = each_hop { { 0.12, -0.2 }, { 0.36, 0.04 }, { 0.72, 0.1 } },
    front = each_hop { { 0.05, -0.22 }, { 0.4, 0.34 }, { 0.74, 0.06 } },
  },
  joints = {
    hips = { yaw = { swing = 5 } },
    neck = { level = 0.6, yaw = { swing = -4 } },
    head = { pitch = each_hop { { 0.14, 2 }, { 0.55, -11 } }, roll = { swing = 10, phase = -0.04 } },
    tail = { level = 0.25, yaw = { swing = 8, cycles = 4 } },
  },
  feet = {
    fore = {
      y = each_hop { { 0.2, 0 }, { 0.45, 0.45 }, { 0.8, 0 } },
      z = each_hop { { 0.3, 0 }, { 0.48, 0.35 }, { 0.72, 0 } },
      pitch = each_hop { { 0.28, 0 }, { 0.48, -25 }, { 0.74, 0 } },
    },
    hind = { pitch = each_hop { { 0.33, 0 }, { 0.52, 25 }, { 0.72, 0 } } },
  },
  face = { blink = 1, open = 1, smile = 1 },
}

return { idle, walk, run, sit, happy }
