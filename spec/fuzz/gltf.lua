local gltf = require "spec.support.gltf"
local scenes = require "spec.support.scenes"

-- Larger models only slow the search down.
local MOST_VERTICES = 2000

local function textured()
  local document = gltf.square()
  local moved = { KHR_texture_transform = { offset = { 0.5, 0 }, rotation = 1, texCoord = 1 } }
  local material = { normalTexture = { index = document:texture(gltf.jpeg()), extensions = moved } }
  material.emissiveTexture, material.extensions =
    { index = 0 }, { KHR_materials_iridescence = { iridescenceFactor = 1 } }
  document:primitive().material, document:primitive().mode = document:add("materials", material), 5
  document:primitive().attributes.NORMAL = nil
  document.nodes[1].matrix = { 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1 }
  document.nodes[1].extensions = { EXT_mesh_gpu_instancing = { attributes = { SCALE = 1 } } }
  document.accessors[1].sparse =
    { count = 2, indices = { bufferView = 3, componentType = 5121 }, values = { bufferView = 1 } }
  return document:encode()
end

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
    return { rigged:encode "glb", rigged:encode "gltf", gltf.square():encode(), textured() }
  end,
  words = {
    '"byteStride":',
    '"children":[',
    '"skin":0,',
    '"mode":',
    '"CUBICSPLINE"',
    '"normalized":true,',
    "1e38",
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
