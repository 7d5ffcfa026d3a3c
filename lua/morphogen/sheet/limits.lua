-- How large a sheet may be.
local errors = require "morphogen.support.errors"

local limits = {}

limits.MOST_CELLS = 400

local LONGEST_SIDE, MOST_PIXELS = 16384, 1 << 26

---@param count integer
---@return integer count
function limits.cells(count)
  if count > limits.MOST_CELLS then
    errors.raise("sheet: %d cells are too many; the limit is %d", count, limits.MOST_CELLS)
  end
  return count
end

---@param width integer
---@param height integer
function limits.pixels(width, height)
  if math.max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS then
    errors.raise("sheet: %d x %d pixels is too large; try a smaller size or fewer cells", width, height)
  end
end

return limits
