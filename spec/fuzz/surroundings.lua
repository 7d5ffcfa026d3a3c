-- The JSON of --surroundings. A plant must grow among whatever is accepted.
local errors = require "morphogen.support.errors"
local helpers = require "spec.helpers"
local mg = require "morphogen"
local read_surroundings = require "morphogen.cli.surroundings"
local scenes = require "spec.helpers.scenes"

local climber = mg.species("morning_glory"):random { seed = 1 }

-- The list may name any path, so every model is this one and no file is opened.
local model = scenes.rigged()
local importer = {
  import = function()
    return model
  end,
}

return {
  seeds = function()
    return {
      '[{"kind": "pole", "from": [0.1, 0, 0], "to": [0.1, 1, 0], "radius": 0.01}]',
      '[{"kind": "box", "center": [-0.3, 0.5, 0], "size": [0.1, 1, 1], "rotation": [0, 0.5, 0, 1]},\r\n'
        .. ' {"kind": "mesh", "model": "wall\\u0020one.glb"}]',
    }
  end,
  words = { "null", "1e999", "1e-30", "10000", "//", "\\ud83d", "\255\254", '"box"', '"mesh"' },
  run = function(bytes)
    local path = os.tmpname()
    helpers.write(path, bytes)
    local is_read, outcome = pcall(read_surroundings, importer, path)
    os.remove(path)
    if is_read then
      assert(climber:sprout({ surroundings = outcome }):grow(3))
    else
      assert(errors.is_failure(outcome) or errors.as_mistake(outcome), outcome)
    end
  end,
}
