-- Images to and from files. Loading this module gives every image of the core `save` and `encode`.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local text = require "morphogen.support.text"
local work = require "morphogen.support.work"

local image = {}

image.MAX_SIDE = 8192
image.MAX_SCANS = 128 -- of a JPEG; each takes a pass over the picture, however few its bytes

-- More than deflate at its best makes of one-bit pixels, so a file that claims it is damaged.
local MOST_PIXELS_A_BYTE = 10000

---@class morphogen.Image
---@field width integer
---@field height integer
---@field pixels fun(self: morphogen.Image): string RGBA bytes, row by row from the top, with straight alpha
---@field hash fun(self: morphogen.Image): string
---@field close fun(self: morphogen.Image)
local Image = core.image_methods

---@param value any
---@param where string
local function check_self(value, where)
  local metatable = type(value) == "userdata" and getmetatable(value)
  if type(metatable) ~= "table" or metatable.methods ~= Image then
    errors.raise("%s: expected an image, got %s; call it as image:%s(...)", where, text.show(value), where)
  end
end

---The bytes of a file.
---@param format? "png"
---@return string
function Image:encode(format)
  check_self(self, "encode")
  if format ~= nil and format ~= "png" then
    errors.raise('encode: expected the format "png", got %s', text.show(format))
  end
  return work.load("morphogen.export.png").encode(self)
end

---Writes a .png, whole or not at all.
---@param path string
---@return true?
---@return string? message
---@return string? name
function Image:save(path)
  check_self(self, "save")
  return files.write(path, self:encode(files.format(path, { "png" })))
end

---@param bytes string
---@return boolean
function image.is_jpeg(bytes)
  return bytes:sub(1, 2) == "\xff\xd8"
end

---@param bytes string
---@return integer
local function count_scans(bytes)
  local count, place = 0, bytes:find("\xff\xda", 1, true)
  while place do
    count, place = count + 1, bytes:find("\xff\xda", place + 2, true)
  end
  return count
end

---The size of a PNG or JPEG, read from its header, or nil and what is wrong with it.
---@param bytes string
---@return integer? width
---@return integer|string height or the problem
function image.measure(bytes)
  local width, height = core.measure_image(bytes)
  if not width or width * height > MOST_PIXELS_A_BYTE * #bytes then
    return nil, "it is not a PNG or JPEG image, or its header is damaged"
  elseif width > image.MAX_SIDE or height > image.MAX_SIDE then
    return nil, ("it is %d x %d pixels, and the limit is %d a side"):format(width, height, image.MAX_SIDE)
  elseif image.is_jpeg(bytes) and count_scans(bytes) > image.MAX_SCANS then
    return nil, ("it has more than the limit of %d scans; save it as a baseline JPEG"):format(image.MAX_SCANS)
  end
  return width, height
end

---The pixels of a PNG or JPEG, or nil and what is wrong with it.
---@param bytes string
---@return morphogen.Image?
---@return string? problem
function image.decode(bytes)
  local width, problem = image.measure(bytes)
  if not width then
    return nil, problem --[[@as string]]
  end
  local decoded = work.whole("image", core.decode_image, bytes)
  if not decoded then
    return nil, "the image is damaged"
  end
  return decoded
end

return image
