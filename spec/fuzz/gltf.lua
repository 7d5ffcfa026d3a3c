local gltf = require "spec.helpers.gltf"
local scenes = require "spec.helpers.scenes"

-- Larger models only slow the search down.
local MOST_VERTICES = 2000

-- Whatever is read must also be drawn, written, and read again.
local function use(model)
  if model:stats().vertices <= MOST_VERTICES then
    local clip = model:clips()[1]
    model:render { size = 4, clip = clip and clip.name, time = clip and 0.5 }
    model:encode "obj"
    model:buffers()
    local _, problem, name = gltf.import(model:encode "glb")
    assert(name == nil or name == "too_large", problem)
  end
end

return {
  seeds = function()
    local rigged = scenes.rigged()
    local clip = rigged.scene.clips[1]
    clip.speed, clip.loop, clip.events = 0.5, true, { { name = "step", time = 0.25, foot = "top" } }
    return { rigged:encode "glb", rigged:encode "gltf", gltf.square():encode(), gltf.intricate():encode() }
  end,
  words = {
    '"byteStride":',
    '"children":[',
    '"skin":0,',
    '"mode":',
    '"CUBICSPLINE"',
    '"normalized":true,',
    "1e38",
    "1e999",
    "65535",
    "null",
  },
  run = function(bytes)
    local model <close> = gltf.import(bytes)
    if model then
      use(model)
    end
  end,
}
