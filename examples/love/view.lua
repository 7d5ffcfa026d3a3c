-- Draws the world. Nothing here calls morphogen itself.
local drawing = require "morphogen.love"
local sparkles = require "sparkles"
local world = require "world"

local graphics = love.graphics

local HELP = "Drag over a pet to stroke it   ·   Click a pot to water, a ripe pepper to pick, a leaf or stem to prune"
local REACH = 2.4 -- metres from the middle of the lawn that shadows fall on, at its first size
local MOONLIGHT, LAMPLIGHT = { 0.6, 0.62, 0.84 }, { 0.97, 0.85, 0.78 } -- at night, on the far garden and on the pets

local backdrop = graphics.newShader "backdrop.glsl"
local shadows = graphics.newCanvas(512, 512)
local font = graphics.newFont(13)

---@param night number[] the colour of the light at night; by day it is white
---@return morphogen.love.Weather
local function weather_under(night)
  local daylight = {}
  for i = 1, 3 do
    daylight[i] = 1 + (night[i] - 1) * world.darkness()
  end
  return { time = world.time, wind = 1.5, daylight = daylight }
end

---@param far morphogen.love.Weather
---@param near morphogen.love.Weather
local function draw_backdrop(far, near)
  local eye, corner = world.camera:ray(0, 0)
  local _, next_pixel = world.camera:ray(1, 1)
  backdrop:send("eye", eye)
  backdrop:send("corner", corner)
  backdrop:send("across", { next_pixel[1] - corner[1], 0, 0 })
  backdrop:send("down", { 0, next_pixel[2] - corner[2], next_pixel[3] - corner[3] })
  backdrop:send("moonlight", far.daylight)
  backdrop:send("lamplight", near.daylight)
  backdrop:send("time", world.time)
  backdrop:send("darkness", world.darkness())
  backdrop:send("reach", REACH * world.size)
  backdrop:send("shadows", shadows)
  graphics.setShader(backdrop)
  graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  graphics.setShader()
end

---A bubble with a drop in it, beside each plant that is thirsty.
local function draw_thirst()
  for _, potted in ipairs(world.plants) do
    if potted.figure and potted.water < 0.55 then
      local x, y, scale =
        world.camera:project(potted.figure:to_world { 0.09, 0.1 + 0.006 * math.sin(4 * world.time), 0.1 })
      graphics.push "all"
      graphics.translate(x, y)
      graphics.scale(0.036 * scale)
      graphics.circle("fill", 0, 0.1, 1.5, 32)
      graphics.setColor(0.4, 0.72, 1)
      sparkles.drop()
      graphics.pop()
    end
  end
end

---@param text string
---@param middle number the share of the window's height at which it stands
---@param ink number[]
local function draw_label(text, middle, ink)
  local width, lines = font:getWrap(text, graphics.getWidth() - 60)
  local height = #lines * font:getHeight()
  local x, y = math.floor((graphics.getWidth() - width) / 2), math.floor((graphics.getHeight() - height) * middle)
  graphics.setColor(1, 0.99, 0.95, 0.85)
  graphics.rectangle("fill", x - 14, y - 6, width + 28, height + 12, 13)
  graphics.setColor(ink)
  graphics.printf(text, font, x, y, width + 1, "center")
  graphics.setColor(1, 1, 1)
end

---@param ... table[] lists of figures, or of things that may have one
---@return morphogen.love.Figure[]
local function figures_of(...)
  local figures = {}
  for _, list in ipairs { ... } do
    for _, each in ipairs(list) do
      figures[#figures + 1] = each.source and each or each.figure
    end
  end
  return figures
end

return function()
  local far, near = weather_under(MOONLIGHT), weather_under(LAMPLIGHT)
  local behind, in_front = figures_of(world.trees, world.plants), figures_of(world.pets, world.peppers)
  drawing.shadows(figures_of(behind, in_front), shadows, REACH * world.size, far)
  draw_backdrop(far, near)
  drawing.draw(behind, world.camera, far)
  draw_thirst() -- before the pets, so that no bubble covers a face
  drawing.draw(in_front, world.camera, near)
  sparkles.draw()
  draw_label(HELP, 0.975, { 0.42, 0.34, 0.36 })
  if world.notice then
    draw_label(world.notice, 0.04, { 0.7, 0.16, 0.2 })
  end
end
