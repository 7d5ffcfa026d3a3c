-- Contact sheets.
local canvas = require "morphogen.sheet.canvas"
local core = require "morphogen.core"
local shot = require "morphogen.render.shot"
require "morphogen.model.image"

local sheet = {}

function sheet.sheet(_, options)
  local size, count = options.size or 256, #options
  local columns = options.columns or math.min(count, math.ceil(math.sqrt(count * 1.4)))
  local band = math.max(14, size // 12)
  local image = core.image(columns * size, math.ceil(count / columns) * (size + band))
  canvas.fill(image, { 0, 0, image.width, image.height }, { 0.97, 0.008, 85 })
  for i, cell in ipairs(options) do
    local left, top = (i - 1) % columns * size, (i - 1) // columns * (size + band)
    local picture = cell.image
    if not picture then
      local view = setmetatable(
        { yaw = cell.yaw, pitch = cell.pitch, clip = cell.clip, time = cell.time },
        { __index = options }
      )
      local subject = shot.new(cell.model.scene, view)
      canvas.fill(image, { left, top + size, size, band }, subject.backdrop)
      picture = shot.finish(shot.begin(subject, { width = size, height = size }))
    end
    canvas.paste(image, { left, top, size, size }, picture)
    canvas.label(image, { left, top + size - 2, size, band }, tostring(cell.label or i), { 0.33, 0.06, 295 })
  end
  return image
end

return sheet
