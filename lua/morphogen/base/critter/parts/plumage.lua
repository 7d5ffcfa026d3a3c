-- Plumage is one kind of plume, scattered over one region of the body.
local plumes = include "plumes.lua"
local shared = include "shared.lua"

local with = shared.with

---The values for each of `rows` rows: the first, and then a step further each time.
---@param rows integer
---@param first number
---@param step number
---@return number[]
local function by_row(rows, first, step)
  local values = {}
  for i = 1, rows do
    values[i] = first + step * (i - 1)
  end
  return values
end

-- Each region gives the fields of its scatter. `lift` is what the genes add to the region's own.
local REGIONS = {}

function REGIONS.neck(rows, lift)
  return {
    socket = "chest",
    pole = { 0, 1, 0.3 },
    latitude = by_row(rows, 56, 15),
    lift = { 26 + lift, 14 + lift },
    sizes = { 0.85, 1, 1.08, 1, 0.85 },
  }
end

function REGIONS.chest(rows, lift)
  return {
    socket = "chest",
    pole = { 0, 1, 0.3 },
    latitude = by_row(rows, 56, 14),
    longitude = { -42, 42 },
    lift = { 22 + lift, 12 + lift },
    sizes = { 0.8, 1.05, 0.8 },
    share = 0.4,
  }
end

function REGIONS.mane(rows, lift)
  return {
    socket = "head",
    offset = { 0, -0.012, 0 },
    pole = { 0, 0, 1 },
    latitude = by_row(rows, 98, 13),
    longitude = { -142, 142 },
    lift = { 82 + lift / 2, 84 + lift / 2 },
    crowns = true,
    growth = 0.22,
  }
end

function REGIONS.crest(rows, lift)
  return {
    socket = "head",
    offset = { 0, 0.105, 0.015 },
    pole = { 0, 0, 1 },
    latitude = by_row(rows, 84, 20),
    longitude = { -48, 48 },
    lift = 88 + lift / 2,
    sizes = { 0.7, 0.88, 1, 0.88, 0.7 },
    crowns = true,
    share = 0.4,
    growth = 0.15,
  }
end

function REGIONS.mohawk(_, lift)
  return {
    socket = "head",
    pole = { 1, 0, 0 },
    latitude = 90,
    longitude = { -62, -178 },
    comb = nil,
    lift = 90,
    sizes = { 0.8, 1, 0.95, 0.8, 0.65 },
    crowns = true,
    share = 0.5,
    lean = 20 - lift,
  }
end

function REGIONS.spine(_, lift)
  return {
    socket = "hips",
    pole = { 1, 0, 0 },
    latitude = 90,
    longitude = { -78, -138 },
    lift = 90,
    sizes = { 0.9, 1, 0.75 },
    share = 0.28,
    lean = 10 - lift,
  }
end

function REGIONS.skirt(rows, lift)
  return {
    socket = "hips",
    offset = { 0, 0, 0.02 },
    pole = { 0, 1, -0.1 },
    latitude = by_row(rows, 52, 17),
    longitude = { 52, 308 },
    lift = { 28 + lift, 22 + lift },
  }
end

function REGIONS.back(rows, lift)
  return {
    socket = "hips",
    pole = { 0, 0, 1 },
    latitude = by_row(rows + 1, 66, 21),
    longitude = { -68, 68 },
    lift = 34 + lift,
    share = 0.5,
  }
end

function REGIONS.cheeks(_, lift)
  return {
    socket = "head",
    offset = { 0.07, -0.035, -0.02 },
    pole = { 0, 0, 1 },
    latitude = 104,
    longitude = { 68, 118 },
    lift = 80 + lift / 2,
    sizes = { 0.95, 1, 0.8 },
    mirror = true,
    share = 0.22,
  }
end

function REGIONS.wreath(_, lift)
  return { socket = "head", pole = { 0, 1, 0.05 }, latitude = 36, lift = 24 + lift, crowns = true }
end

---@param genes table<string, any>
---@param context table
---@return table[]
local function scattered(genes, context)
  local region = REGIONS[genes.plumeRegion](genes.plumeRows, genes.plumeLift)
  local plumage = scatter {
    name = "plumage",
    socket = region.socket,
    offset = region.offset,
    pole = region.pole,
    latitude = region.latitude,
    longitude = region.longitude,
    lift = region.lift,
    sizes = region.sizes,
    mirror = region.mirror,
    count = math.max(2, math.floor(genes.plumeCount * (region.share or 1) + 0.5)),
    jitter = genes.plumeJitter,
    firmness = 1,
  }
  local rows = type(region.latitude) == "table" and #region.latitude or 1
  for row = 1, rows do
    local plume = plumes[genes.plumeKind](genes, context, row)
    plume.scale = shared.grown(context.age, 0.92, 0.96) * (1 + (region.growth or 0) * (row - 1))
    plume.direction = region.lean and shared.leaning(region.lean, 0) or nil
    plumage[row] = plume
  end
  return { plumage, region.crowns and hide { "forelock" } }
end

---A pair of wings, each a fan of plumes on a joint of its own.
---@param genes table<string, any>
---@param context table
---@return table[]
local function winged(genes, context)
  local count = math.max(1, genes.plumeCount // 4)
  local plume = with(plumes[genes.plumeKind](genes, context, 1), {
    direction = shared.leaning(48 - genes.plumeLift, -26),
    facing = { 0.45, 0, 1 },
    count = count,
    spread = math.min(50, 62 / math.max(count - 1, 1)),
    spacing = 0.006,
    sizes = count > 1 and { 1, 0.85, 0.62 } or nil,
  })
  plume.direction = shared.leaning(62 - genes.plumeLift, -22)
  return {
    joint { name = "wing", socket = "back", offset = { 0.06, -0.01, -0.015 }, mirror = true, firmness = 1, plume },
    motion { part = "wing", clips = { "idle", "sit", "walk" }, axis = { 0, 1, 0 }, degrees = 7, hold = 5, cycles = 2 },
    motion { part = "wing", clips = { "run", "happy" }, axis = { 0, 1, -0.4 }, degrees = 16, hold = 14, cycles = 4 },
  }
end

chromosome "critter.plumage" {
  doc = "Petals, tufts or cards over a region of the body.",
  default = "none",
  genes = {
    plumeRegion = {
      choices = {
        "none",
        "neck",
        "chest",
        "mane",
        "crest",
        "mohawk",
        "spine",
        "skirt",
        "back",
        "cheeks",
        "wreath",
        "wings",
      },
      default = "neck",
      doc = "where it grows",
    },
    plumeKind = { choices = plumes.NAMES, default = "petal", doc = "what grows there" },
    plumeCount = { 3, 17, default = { 13, 15 }, integer = true, doc = "how many would go once round the neck" },
    plumeRows = { 1, 3, default = 2, integer = true, doc = "how many rows, where the region has room" },
    plumeLength = { 0.03, 0.26, default = { 0.062, 0.074 }, doc = "metres" },
    plumeWidth = { 0.2, 1.2, default = { 0.66, 0.78 }, doc = "width, as a share of the length" },
    plumePlump = { 0.2, 0.9, default = { 0.4, 0.5 }, doc = "thickness, as a share of the width" },
    plumePoint = { 0, 1, default = { 0.3, 0.7 }, doc = "0 is a round tip, 1 a pointed one" },
    plumeArch = { -50, 80, default = { 20, 35 }, doc = "degrees through which each plume arches" },
    plumeLift = { -12, 30, default = { -2, 8 }, doc = "degrees that it stands off the skin, beyond the usual" },
    plumeJitter = { 0, 0.6, default = { 0, 0.08 }, doc = "how unevenly the plumes lie" },
    plumeTip = { 0, 1, default = { 0.4, 0.7 }, doc = "the share of each plume that pales towards its tip" },
    plumeShift = { -70, 70, default = { -8, 8 }, doc = "degrees of hue from each row to the next" },
    plumeColor = { choices = { "plumage", "belly", "marking", "coat" }, default = "plumage", doc = "its colour" },
  },
  express = function(genes, context)
    if genes.plumeRegion == "none" then
      return {}
    end
    return (genes.plumeRegion == "wings" and winged or scattered)(genes, context)
  end,
}

include "plumage_tags.lua"
