-- Hearts, stars, drops and crumbs: flat pictures that fly from a point in the world.
local world = require "world"

local graphics = love.graphics

---@param count integer
---@param point fun(angle: number, i: integer): number, number
---@return function draw
local function outline(count, point)
  local vertices = { { 0, 0 } }
  for i = 0, count do
    vertices[i + 2] = { point(2 * math.pi * i / count, i) }
  end
  local mesh = graphics.newMesh(vertices, "fan")
  return function()
    graphics.draw(mesh)
  end
end

local heart = outline(32, function(t)
  return math.sin(t) ^ 3, -0.8 * math.cos(t) + 0.31 * math.cos(2 * t) + 0.12 * math.cos(3 * t) + 0.06 * math.cos(4 * t)
end)
local star = outline(8, function(t, i)
  return math.sin(t) * (1 - 0.65 * (i % 2)), math.cos(t) * (1 - 0.65 * (i % 2))
end)
local drop = outline(20, function(t)
  return 0.85 * math.sin(t) * math.sin(t / 2), -math.cos(t)
end)

-- Sizes are in metres, and `spread`, `rise` and `fall` in metres and seconds.
local KINDS = {
  heart = { draw = heart, color = { 1, 0.42, 0.56 }, size = 0.04, spread = 0.12, rise = 0.25, fall = 0, life = 1.3 },
  star = { draw = star, color = { 1, 0.95, 0.6 }, size = 0.04, spread = 0.5, rise = 0.4, fall = 0.9, life = 0.9 },
  drop = { draw = drop, color = { 0.4, 0.72, 1 }, size = 0.02, spread = 0.25, rise = 0.3, fall = 2.2, life = 0.8 },
  leaf = { draw = drop, color = { 0.3, 0.62, 0.28 }, size = 0.025, spread = 0.25, rise = 0.2, fall = 1, life = 0.9 },
  crumb = { draw = drop, color = { 0.95, 0.36, 0.22 }, size = 0.012, spread = 0.3, rise = 0.7, fall = 3, life = 0.5 },
}

local sparkles = { drop = drop }

local flying = {}

---@param name string one of KINDS
---@param point number[]
---@param count integer
function sparkles.burst(name, point, count)
  local kind = KINDS[name]
  for _ = 1, count do
    local across, up = kind.spread * world.between(-1, 1), kind.rise + kind.spread * world.between(-1, 1)
    table.insert(flying, { kind = kind, from = { unpack(point) }, across = across, up = up, born = world.time })
  end
end

function sparkles.update()
  for i = #flying, 1, -1 do
    if world.time - flying[i].born > flying[i].kind.life then
      table.remove(flying, i)
    end
  end
end

function sparkles.draw()
  for _, each in ipairs(flying) do
    local kind, from, age = each.kind, each.from, world.time - each.born
    local height = from[2] + age * (each.up - kind.fall * age / 2)
    local x, y, scale = world.camera:project { from[1] + each.across * age, height, from[3] }
    graphics.push "all"
    graphics.translate(x, y)
    graphics.rotate(2 * each.across * age)
    graphics.scale(scale * kind.size * math.abs(math.sin(math.pi * age / kind.life)) ^ 0.4)
    graphics.setColor(kind.color)
    kind.draw()
    graphics.pop()
  end
end

return sparkles
