-- What the chromosomes of parts have in common.
local shared = {}

---@param degrees number
---@return number
function shared.sin(degrees)
  return math.sin(math.rad(degrees))
end

---@param degrees number
---@return number
function shared.cos(degrees)
  return math.cos(math.rad(degrees))
end

---A number that changes with age.
---@param age number 0 to 2
---@param baby number
---@param teen number the adult's is 1
---@return number
function shared.grown(age, baby, teen)
  return age < 1 and math.mix(baby, teen, age) or math.mix(teen, 1, age - 1)
end

---The direction that leans from upright: outwards by `splay`, then forwards by `tilt`.
---@param splay number
---@param tilt number
---@return number[]
function shared.leaning(splay, tilt)
  return { shared.sin(splay) * shared.cos(tilt), shared.cos(splay) * shared.cos(tilt), shared.sin(tilt) }
end

-- Genes give lengths for a skull and a trunk of these radii, and parts are scaled to those of the body that wears them.
local USUAL_SKULL, USUAL_GIRTH = { 0.162, 0.14, 0.14 }, 0.104

---@param body morphogen.Landmarks
---@return number[]
function shared.skull_radii(body)
  return body.skull and body.skull.radii or USUAL_SKULL
end

---@param body morphogen.Landmarks
---@return number
function shared.head_scale(body)
  local radii = shared.skull_radii(body)
  return (radii[1] + radii[2] + radii[3]) / (USUAL_SKULL[1] + USUAL_SKULL[2] + USUAL_SKULL[3])
end

---@param body morphogen.Landmarks
---@return number
function shared.trunk_scale(body)
  return math.min(body.girth / USUAL_GIRTH, 1.2 * body.size) -- a body that is all trunk would wear giant parts
end

-- The `splay` and the `tilt` at which each socket usually lies on a skull.
local USUAL_PLACES = { crown = { 0, 9 }, ear = { 42.5, -3.3 }, horn = { 19.6, 16.6 } }

---A place on the skull, as an offset from a socket. A body that puts the socket elsewhere moves the place with it.
---@param body morphogen.Landmarks
---@param socket "crown"|"ear"|"horn"
---@param splay number
---@param tilt number
---@return string socket
---@return number[] offset
function shared.on_skull(body, socket, splay, tilt)
  socket = body.sockets[socket] and socket or "crown"
  local radii, usual, offset = shared.skull_radii(body), USUAL_PLACES[socket], shared.leaning(splay, tilt)
  for axis, from in ipairs(shared.leaning(usual[1], usual[2])) do
    offset[axis] = radii[axis] * (offset[axis] - from)
  end
  return socket, offset
end

---How many degrees the ears move down the skull, to leave room for horns that stand wide or curl outwards.
---@param ears table<string, number>
---@param horns? table<string, any>
---@return number
function shared.ear_room(ears, horns)
  if not horns or horns.hornCount < 2 then
    return 0
  end
  local curl = math.smoothstep(120, 260, horns.hornCurl) * math.smoothstep(0.08, 0.16, horns.hornLength)
  local needed = horns.hornPlace + 380 * horns.hornRadius + 14 * (1 + ears.earWidth) + 24 * curl
  return math.clamp(math.min(needed, 84) - ears.earPlace, 0, 50)
end

---How far the ears fill the space beside the cheeks, from 0 to 1.
---@param genes table<string, table> of every chromosome
---@return number
function shared.ears_lowness(genes)
  local ears = genes.ears
  return ears and math.smoothstep(58, 80, ears.earSplay + shared.ear_room(ears, genes.horns)) or 0
end

---Whether the tail spreads across the rump, as a fan or as several brushes.
---@param tail? table<string, any>
---@return boolean
function shared.has_wide_tail(tail)
  return tail ~= nil and (tail.tailEnd == "fan" or tail.tailEnd == "none" and tail.tailCount > 2)
end

---A colour between two others, by the shorter way round the hues.
---@param from number[]
---@param to number[]
---@param amount number
---@return number[]
function shared.mix_color(from, to, amount)
  local gap = (to[3] - from[3] + 180) % 360 - 180
  local lean = amount * to[2] / math.max(math.mix(from[2], to[2], amount), 1e-6) -- a grey has no hue to pull with
  return { math.mix(from[1], to[1], amount), math.mix(from[2], to[2], amount), (from[3] + gap * lean) % 360 }
end

---How far apart two colours look: their distance in OKLab.
---@param one number[]
---@param other number[]
---@return number
function shared.contrast(one, other)
  local lighter = one[1] - other[1]
  local across = one[2] * one[2] + other[2] * other[2] - 2 * one[2] * other[2] * shared.cos(one[3] - other[3])
  return math.sqrt(lighter * lighter + math.max(across, 0))
end

---A darker and richer tone, for roots and grooves.
---@param color number[]
---@param step number of lightness
---@return number[]
function shared.deeper(color, step)
  local is_yellow = color[3] > 65 and color[3] < 115
  return {
    color[1] - step,
    color[2] + step * math.min(color[2] + 0.06, 0.18),
    color[3] - (is_yellow and 150 * step or 0),
  }
end

---A plump blade that is dark at its root and pale at its tip.
---@param color number[]
---@param tip_color morphogen.Color
---@param tip_share number
---@return table paint
function shared.petal_paint(color, tip_color, tip_share)
  return {
    color = color,
    values = { share = tip_share },
    { color = tip_color, mask = "smoothstep(1 - 1.3 * share, 1.08 - .3 * share, t + .12 * v * v)" },
    { color = shared.deeper(color, 0.08), mask = ".8 * smoothstep(.5, 0, t)" },
  }
end

---How many degrees nearer to the crown than usual the brows lie, as they do on a flat head.
---@param genes table<string, table> of every chromosome
---@return number
function shared.brow_rise(genes)
  return 140 * math.max(0.98 - (genes.face and genes.face.headHeight or 1), 0)
end

---A copy of a table with some fields changed.
---@param base table
---@param changes table
---@return table
function shared.with(base, changes)
  local merged = {}
  for _, source in ipairs { base, changes } do
    for key, value in pairs(source) do
      merged[key] = value
    end
  end
  return merged
end

---A short way to declare a chromosome's tags: `declare(name, rarity, level, doc) { genes }`.
---@param chromosome string
---@param usual? table the ranges of the genes that a tag does not name
---@param former? table<string, table> by tag, the ranges that it once had
---@return fun(name: string, rarity: string, level: integer, doc: string): fun(genes: table)
function shared.tags_of(chromosome, usual, former)
  return function(name, rarity, level, doc)
    return function(genes)
      tag(chromosome .. "." .. name) {
        doc = doc,
        rarity = rarity,
        level = level,
        genes = shared.with(usual or {}, genes),
        former = former and former[name],
      }
    end
  end
end

return shared
