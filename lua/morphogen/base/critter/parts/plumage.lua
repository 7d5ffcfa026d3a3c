-- Plumage is one kind of plume, scattered over one region of the body.
local plume_colors = include "plume_colors.lua"
local plumes = include "plumes.lua"
local shared = include "shared.lua"

local KINDS = { "petal", "curl", "blossom", "fern", "fin", "butterfly", "lace", "fur", "feather", "scale", "leaf" }

local LONGEST = 0.125 -- metres, for any plume but a wing

-- The rows of a region start at `first` degrees of latitude and lie `step` apart; one with no step has a single row.
-- One that lists its `latitudes` has two more rows than the genes ask for, and its centre lies `ahead` of its socket.
-- It has from `least_rows` to `most_rows` of them, whatever the genes ask for.
-- It holds `share` of the plumes that would go round the neck, and each later row is `growth` larger. An adult's plumes
-- are `adult_size` times a baby's, where they must keep up with a trunk that grows longer.
-- On the head, an offset is in radii of the skull. On the trunk, a pole is `"neck"`, which points at the head and
-- counts latitudes from where the head meets the trunk, or `"spine"`, which counts longitudes from the back.
local REGIONS = {
  neck = {
    socket = "chest",
    pole = "neck",
    first = -2,
    step = 15,
    lift = { 40, 24 },
    sizes = { 0.55, 0.85, 0.98, 1, 0.98, 0.85, 0.55 }, -- short at the nape, to stay clear of the tail
    most_rows = 2, -- a third would hide the legs
  },
  chest = {
    socket = "chest",
    pole = "neck",
    first = 0,
    step = 19,
    longitude = { -40, 40 },
    lift = { 20, 16 },
    sizes = { 0.8, 1.2, 0.8 },
    share = 0.36,
    most_rows = 2,
  },
  mane = {
    socket = "head",
    offset = { 0, -0.07, 0 },
    pole = { 0, 0, 1 },
    first = 102,
    step = 15,
    longitude = { -136, 136 },
    lift = { 90, 52 },
    growth = 0.06,
    most_rows = 2,
    covers_crown = true,
    has_nape = true,
  },
  crest = {
    socket = "head",
    offset = { 0, 0.8, 0.14 },
    pole = { 0, 0, 1 },
    first = 80,
    step = 20,
    least_rows = 3, -- one fan alone is a needle from the side
    longitude = { -52, 52 },
    lift = { 88, 80 },
    sizes = { 0.7, 0.88, 1, 0.88, 0.7 },
    share = 0.38,
    growth = -0.04,
    covers_crown = true,
    behind_horns = true,
  },
  mohawk = {
    socket = "head",
    pole = { 1, 0, 0 },
    first = 90,
    longitude = { -62, -178 },
    lift = { 90, 90 },
    sizes = { 0.85, 1, 0.95, 0.8, 0.65 },
    share = 0.64,
    covers_crown = true,
  },
  skirt = {
    socket = "hips",
    pole = "spine",
    first = 68,
    step = 9,
    longitude = { -122, 122 },
    lift = { 44, 24 },
    sizes = { 0.9, 1, 0.72, 1, 0.9 }, -- short on top, to stay clear of the tail
    share = 0.9,
    growth = 0.16,
    most_rows = 2,
    has_belt = true,
  },
  back = {
    socket = "hips",
    pole = "spine",
    ahead = 0.06,
    latitudes = { 36, 54, 82, 114, 138 },
    longitude = { -88, 88 },
    lift = { 62, 56 },
    share = 0.55,
    adult_size = 1.3,
  },
  cheeks = {
    socket = "head",
    offset = { 0.69, -0.14, -0.21 },
    pole = { 0, 0, 1 },
    first = 100,
    longitude = { 56, 122 },
    lift = { 90, 90 },
    sizes = { 0.95, 1, 0.85 },
    share = 0.22,
    mirror = true,
    under_ears = { offset = { 0.59, -0.39, 0 }, longitude = { 98, 150 } },
  },
  wreath = {
    socket = "head",
    first = 38,
    first_below_horns = 46,
    front = 40, -- degrees from the crown to where it crosses the forehead; its pole tilts to suit
    lift = { 20, 20 },
    covers_crown = true,
  },
}

---Few plumes can each afford more triangles.
---@param count integer
---@return number
local function fineness(count)
  return count <= 16 and 1.6 or count <= 30 and 1.25 or 1
end

---An offset along the trunk. A baby's head covers its shoulders, so what grows on its back starts over the hips and
---moves forward with age.
---@param context morphogen.ExpressContext
---@param distance number on an adult
---@return number[]
local function forward_of(context, distance)
  local forward, reach = context.body.forward, distance * context.age / 2 * shared.trunk_scale(context.body)
  return { 0, reach * forward[2], reach * forward[3] }
end

---Where a region's pole points on this body, and the latitude and the longitude from which its own are counted.
---@param pole string|number[]
---@param body morphogen.Landmarks
---@return number[] pole
---@return number latitude
---@return number longitude
local function bearings(pole, body)
  local chest, head = body.sockets.chest, body.sockets.head
  if pole == "spine" then
    return body.forward, 0, math.abs(body.forward[3]) > 0.8 and 0 or 180
  elseif type(pole) == "table" then
    return pole, 0, 0
  elseif not (chest and head) then
    return { 0, 1, 0.2 }, 45, 0
  end
  local up, ahead = head.position[2] - chest.position[2], head.position[3] - chest.position[3]
  local distance, skull = math.max(math.sqrt(up * up + ahead * ahead), 1e-6), shared.skull_radii(body)[2]
  -- The trunk and the skull are taken for two balls, and the law of cosines finds where they meet.
  local cosine = (body.girth * body.girth + distance * distance - skull * skull) / (2 * body.girth * distance)
  local latitude = math.deg(math.acos(math.clamp(cosine, 0, 0.74)))
  return { 0, up, ahead + 1e-6 }, latitude, math.abs(ahead) > 0.8 * distance and 180 or 0
end

---A row of beads over the roots of a scatter, which makes a skirt look worn and not grown.
---@param plumage table
---@param size number
---@return table
local function belt_of(plumage, size)
  return scatter {
    name = "plumage",
    socket = plumage.socket,
    pole = plumage.pole,
    latitude = plumage.latitude[1] - 2,
    longitude = plumage.longitude,
    count = 17,
    lift = 0,
    firmness = 1,
    ball {
      offset = { 0, 0, 0.004 * size },
      radius = { 0.019, 0.014, 0.012 },
      scale = size,
      detail = 0.7,
      paint = "plumage",
    },
  }
end

---Rows that hang down the back of the head. Without them a mane is a ring round a bald patch.
---@param plumage table
---@return table
local function nape_of(plumage)
  return scatter {
    name = "plumage",
    socket = plumage.socket,
    pole = { 0, 1, 0 },
    latitude = { 48, 74, 100 },
    longitude = { 138, 222 },
    count = 4,
    lift = { 34, 22 },
    sizes = { 0.9, 1.05, 0.9 },
    jitter = plumage.jitter,
    firmness = 1,
    plumage[#plumage],
  }
end

---The latitude of each row.
---@param region table
---@param genes table<string, any>
---@param has_horns boolean
---@return number[]
local function latitudes_of(region, genes, has_horns)
  if region.latitudes then
    return table.move(region.latitudes, 1, genes.plumeKind == "blossom" and 2 or genes.plumeRows + 2, 1, {})
  end
  local first = has_horns and region.first_below_horns or region.first
  if genes.plumeKind == "blossom" then
    return { first + (region.socket == "chest" and 17 or 0) } -- out from under the chin
  end
  local is_rainbow = genes.plumeShift >= 40 -- which needs all its rows
  local latitudes = { first }
  local rows = math.clamp(genes.plumeRows, region.least_rows or 1, not is_rainbow and region.most_rows or 3)
  for row = 2, region.step and rows or 1 do
    latitudes[row] = first + region.step * (row - 1)
  end
  return latitudes
end

---Where a region's centre lies from its socket, in metres, and its longitudes. It makes way for horns and ears.
---@param region table
---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@param has_horns boolean
---@return number[]? offset
---@return number[]? longitude
local function place_of(region, genes, context, has_horns)
  local offset, longitude = region.offset, region.longitude
  if region.ahead then
    return context.body.has_neck and forward_of(context, region.ahead) or nil, longitude
  elseif region.behind_horns and has_horns then
    offset = { offset[1], offset[2] - 0.04, offset[3] - 0.37 }
  elseif region.under_ears and (genes.plumeKind == "fur" or shared.ears_lowness(context.genes) > 0.3) then
    offset, longitude = region.under_ears.offset, region.under_ears.longitude
  end
  local radii = shared.skull_radii(context.body)
  return offset and { offset[1] * radii[1], offset[2] * radii[2], offset[3] * radii[3] }, longitude
end

---@param wanted table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function scattered(wanted, context)
  local region, horns, body = REGIONS[wanted.plumeRegion], context.genes.horns, context.body
  local has_horns = horns ~= nil and horns.hornCount > 0
  local genes = shared.with(wanted, { plumeLength = math.min(wanted.plumeLength, LONGEST) })
  if region.behind_horns and has_horns then
    genes.plumeLength = 1.2 * genes.plumeLength -- to show over them
  end
  if genes.plumeKind == "blossom" then
    genes.plumeCount = math.min(genes.plumeCount, 9) -- each has five petals of its own
  end
  local offset, longitude = place_of(region, genes, context, has_horns)
  local latitudes = latitudes_of(region, genes, has_horns)
  local wreath_pole = region.front and shared.leaning(0, region.front - shared.brow_rise(context.genes) - latitudes[1])
  local pole, start, turn = bearings(wreath_pole or region.pole, body)
  local size = (region.socket == "head" and shared.head_scale or shared.trunk_scale)(body)
  local is_lying = region.lift[1] < 70
  local raised = is_lying and genes.plumeLift or genes.plumeLift / 3
  local flatness = is_lying and genes.plumeKind == "scale" and 0.35 or 1 -- plates lie like tiles on a roof
  local plumage = scatter {
    name = "plumage",
    socket = region.socket,
    offset = offset,
    pole = pole,
    latitude = {},
    longitude = longitude and { longitude[1] + turn, longitude[2] + turn },
    lift = { flatness * region.lift[1] + raised, flatness * region.lift[2] + raised },
    sizes = region.sizes,
    mirror = region.mirror,
    count = math.max(2, math.floor(genes.plumeCount * (region.share or 1) + 0.5)),
    jitter = genes.plumeJitter,
    firmness = 1,
  }
  local grown = shared.grown(context.age, 1.08, 1.03) * math.mix(1, region.adult_size or 1, context.age / 2)
  for row, latitude in ipairs(latitudes) do
    local plume = plumes[genes.plumeKind](genes, context, row)
    plume.detail = plume.detail or fineness(#latitudes * plumage.count)
    plume.scale = size * grown * (1 + (region.growth or 0) * (row - 1))
    -- With no neck the face is where the shoulders would be, so the rows of the back crowd towards the tail.
    local crowding = region.ahead and not body.has_neck and 0.35 or 0
    plumage[row], plumage.latitude[row] = plume, start + math.mix(latitude, 170, crowding)
  end
  return {
    plumage,
    region.has_belt and belt_of(plumage, size),
    region.has_nape and genes.plumeRows == 3 and nape_of(plumage),
    region.covers_crown and hide { "forelock" },
  }
end

---A pair of wings, each a fan of plumes on a joint of its own.
---@param genes table<string, any>
---@param context morphogen.ExpressContext
---@return table[]
local function winged(genes, context)
  local count = math.max(1, genes.plumeCount // 4)
  local room = shared.has_wide_tail(context.genes.tail) and 0 or 1 -- to sweep back into
  local size = shared.trunk_scale(context.body)
  local ahead = forward_of(context, 0.07)
  local offset = { 0.066 * size, ahead[2] - 0.016 * size, ahead[3] - 0.008 * size }
  local fan = shared.with(plumes[genes.plumeKind](genes, context, 1), {
    direction = shared.leaning(66 - genes.plumeLift, -22 - 8 * room),
    facing = { 0.5, 0, 1 },
    count = count,
    spread = math.min(42, 58 / math.max(count - 1, 1)),
    spacing = 0.008,
    detail = (genes.plumeKind == "petal" or genes.plumeKind == "feather") and fineness(2 * count) or nil,
    sizes = count > 1 and { 1, 0.88, 0.68 } or nil,
  })
  return {
    joint { name = "wing", socket = "back", offset = offset, scale = size, mirror = true, firmness = 1, fan },
    motion {
      part = "wing",
      clips = { "idle", "sit", "walk" },
      axis = { 0, 1, 0 },
      degrees = 7,
      hold = 5 * room,
      cycles = 2,
    },
    motion {
      part = "wing",
      clips = { "run", "happy" },
      axis = { 0, 1, 0.5 },
      degrees = 10 + 6 * room,
      hold = 14 * room,
      cycles = 4,
    },
  }
end

chromosome "critter.plumage" {
  doc = "Fur, feathers, scales, leaves or petals over a region of the body.",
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
        "skirt",
        "back",
        "cheeks",
        "wreath",
        "wings",
      },
      default = "neck",
      doc = "where it grows",
    },
    plumeKind = { choices = KINDS, default = "petal", doc = "what grows there" },
    plumeCount = { 4, 17, default = { 13, 15 }, integer = true, doc = "how many would go once round the neck" },
    plumeRows = { 1, 3, default = 2, integer = true, doc = "how many rows, where the region has room" },
    plumeLength = { 0.05, 0.26, default = { 0.062, 0.074 }, doc = "metres" },
    plumeWidth = { 0.3, 1.2, default = { 0.82, 0.94 }, doc = "width, as a share of the length" },
    plumePlump = { 0.2, 0.9, default = { 0.36, 0.46 }, doc = "thickness, as a share of the width" },
    plumePoint = { 0, 1, default = { 0.4, 0.9 }, doc = "0 is a round tip, 1 a pointed one" },
    plumeArch = { -50, 80, default = { 20, 35 }, doc = "degrees through which each plume arches" },
    plumeLift = { -12, 30, default = { -2, 8 }, doc = "degrees that it stands off the skin, beyond the usual" },
    plumeJitter = { 0, 0.6, default = { 0, 0.08 }, doc = "how unevenly the plumes lie" },
    plumeTip = { 0, 1, default = { 0.3, 0.6 }, doc = "the share of each plume that pales towards its tip" },
    plumeShift = { -70, 70, default = { -8, 8 }, doc = "degrees of hue from each row to the next" },
    plumeColor = { choices = plume_colors.NAMES, default = "plumage", doc = "its colour" },
  },
  express = function(genes, context)
    if genes.plumeRegion == "none" then
      return {}
    end
    return (genes.plumeRegion == "wings" and winged or scattered)(genes, context)
  end,
}

include "plumage_tags.lua"
