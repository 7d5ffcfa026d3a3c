-- Previews as files.
local png = require "morphogen.export.png"
local work = require "morphogen.support.work"

local film = {}

function film.picture(scene, options)
  local image <close> = work.load("morphogen.render").render(scene, options)
  return png.encode(image)
end

return film
