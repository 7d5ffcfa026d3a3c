-- The camera of morphogen.love. It fills the active canvas, or else the window.
local graphics = require("love").graphics

local NEAR, FAR = 0.05, 200 -- metres

---@class morphogen.love.Camera
---@field eye number[]
---@field target number[] never straight above or below the eye
---@field fov number degrees, from the top of the picture to its bottom
local Camera = {}
Camera.__index = Camera

---@param a number[]
---@param b number[]
---@return number
local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@param x number
---@param y number
---@param z number
---@return number[]
local function unit(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  return { x / length, y / length, z / length }
end

---@param self morphogen.love.Camera
---@return number[] right
---@return number[] up
---@return number[] ahead
local function axes(self)
  local eye, target = self.eye, self.target
  local ahead = unit(target[1] - eye[1], target[2] - eye[2], target[3] - eye[3])
  local right = unit(-ahead[3], 0, ahead[1])
  return right, { -right[3] * ahead[2], right[3] * ahead[1] - right[1] * ahead[3], right[1] * ahead[2] }, ahead
end

---@param self morphogen.love.Camera
---@return number half_width
---@return number half_height
---@return number focal_length in pixels, as the others are
local function lens(self)
  local width, height = graphics.getDimensions()
  if graphics.getCanvas() then
    width, height = graphics.getCanvas():getDimensions()
  end
  return width / 2, height / 2, height / 2 / math.tan(math.rad(self.fov) / 2)
end

---The ray through a pixel.
---@param x number
---@param y number
---@return number[] origin
---@return number[] direction which is 1 long along the line of sight
function Camera:ray(x, y)
  local right, up, ahead = axes(self)
  local half_width, half_height, focal_length = lens(self)
  local direction = {}
  for i = 1, 3 do
    direction[i] = ahead[i] + (right[i] * (x - half_width) + up[i] * (half_height - y)) / focal_length
  end
  return self.eye, direction
end

---Where a point is in the picture.
---@param point number[]
---@return number x
---@return number y
---@return number pixels to the metre, at that point
function Camera:project(point)
  local right, up, ahead = axes(self)
  local half_width, half_height, focal_length = lens(self)
  local from_eye = { point[1] - self.eye[1], point[2] - self.eye[2], point[3] - self.eye[3] }
  local scale = focal_length / dot(from_eye, ahead)
  return half_width + scale * dot(from_eye, right), half_height - scale * dot(from_eye, up), scale
end

---@return number[][] rows of the matrix from the world to clip space
function Camera:matrix()
  local right, up, ahead = axes(self)
  local half_width, half_height, focal_length = lens(self)
  local function row(axis, scale, shift)
    return { scale * axis[1], scale * axis[2], scale * axis[3], shift - scale * dot(axis, self.eye) }
  end
  local upward = graphics.getCanvas() and -1 or 1 -- LÖVE keeps a canvas upside down
  return {
    row(right, focal_length / half_width, 0),
    row(up, upward * focal_length / half_height, 0),
    row(ahead, (FAR + NEAR) / (FAR - NEAR), -2 * FAR * NEAR / (FAR - NEAR)),
    row(ahead, 1, 0),
  }
end

---@param fields { eye: number[], target: number[], fov?: number }
---@return morphogen.love.Camera
return function(fields)
  return setmetatable({ eye = fields.eye, target = fields.target, fov = fields.fov or 30 }, Camera)
end
