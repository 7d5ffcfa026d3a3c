-- `require "morphogen.love"` draws models and live plants in LÖVE 11. Skins, morph targets and wind run on the GPU.
local ffi = require "ffi"
local here = (...):gsub("%.init$", "")
local pieces = require(here .. ".pieces")

local graphics, unpack = require("love").graphics, rawget(_G, "unpack")

local drawing = { camera = require(here .. ".camera"), figure = require(here .. ".figure") }

local shader = graphics.newShader((require(here .. ".shader")))

local WHITE = pieces.new_image(1, 1, "rgba8", "\255\255\255\255")
local IDENTITY_FLOATS = ffi.new("float[16]", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
local IDENTITY = pieces.new_image(4, 1, "rgba32f", ffi.string(IDENTITY_FLOATS, 64))

---@param piece morphogen.love.Piece
---@param matrices morphogen.love.Object
local function draw_piece(piece, matrices)
  shader:send("material", unpack(piece.uniforms))
  shader:send("glow_image", piece.images.emissive_image or WHITE)
  shader:send("metal_rough_image", piece.images.metal_rough_image or WHITE)
  shader:send("matrices", matrices)
  shader:send("row", piece.skin == "nodes" and piece.node - 1 or -1)
  shader:send("blend_count", #piece.blends)
  if piece.blends[1] then
    shader:send("blends", unpack(piece.blends))
    shader:send("targets", piece.targets)
    shader:send("vertex_count", piece.vertex_count)
  end
  piece.mesh:setTexture(piece.images.color_image or WHITE)
  graphics.setMeshCullMode(piece.culling)
  graphics.draw(piece.mesh)
end

---@param figures morphogen.love.Figure[]
---@param is_blended boolean whether to draw the pieces that show what is behind them, or the others
local function draw_figures(figures, is_blended)
  for _, figure in ipairs(figures) do
    local at, yaw = figure.position, math.rad(figure.yaw)
    shader:send("placement", { at[1], at[2], at[3], figure.scale })
    shader:send("heading", { math.sin(yaw), math.cos(yaw) })
    for _, piece in ipairs(figure.pieces) do
      if piece.index_count > 0 and piece.is_blended == is_blended then
        local pose = figure.poses[piece.skin]
        draw_piece(piece, pose and pose.image or IDENTITY)
      end
    end
  end
end

---@class morphogen.love.Weather
---@field time? number seconds, which move the wind
---@field wind? number 1, the default, is a light breeze
---@field daylight? number[] the red, green and blue that tint everything

---@param projection number[][]
---@param is_shadow boolean
---@param weather morphogen.love.Weather
local function begin(projection, is_shadow, weather)
  graphics.push "all"
  graphics.setShader(shader)
  shader:send("projection", projection)
  shader:send("is_shadow", is_shadow)
  shader:send("breeze", { weather.wind or 1, weather.time or 0 })
  shader:send("daylight", weather.daylight or { 1, 1, 1 })
end

---Draws into the window or the active canvas, which needs a depth buffer.
---@param figures morphogen.love.Figure[]
---@param camera morphogen.love.Camera
---@param weather? morphogen.love.Weather
function drawing.draw(figures, camera, weather)
  begin(camera:matrix(), false, weather or {})
  shader:send("eye", camera.eye)
  for _, is_blended in ipairs { false, true } do
    graphics.setDepthMode("lequal", not is_blended)
    draw_figures(figures, is_blended)
  end
  graphics.pop()
end

---Fills a canvas with a map of the ground, from -reach to reach metres in X and Z. Red is where the figures cast a
---shadow, and green is how close to the ground they come there.
---@param figures morphogen.love.Figure[]
---@param canvas morphogen.love.Object
---@param reach number
---@param weather? morphogen.love.Weather
function drawing.shadows(figures, canvas, reach, weather)
  local scale = 1 / reach
  local flatten = { { scale, 0.4 * scale, 0, 0 }, { 0, -0.3 * scale, scale, 0 }, { 0, 0, 0, 0 }, { 0, 0, 0, 1 } }
  begin(flatten, true, weather or {})
  graphics.setCanvas(canvas)
  graphics.clear(0, 0, 0, 1)
  graphics.setBlendMode("lighten", "premultiplied")
  draw_figures(figures, false)
  graphics.pop()
end

return drawing
