-- Ways to write the curves of clips.
local curves = {}

---A curve through `moment, value, moment, value, ...`.
---@param ... number
---@return morphogen.CurveFields
function curves.keyed(...)
  local flat, keys = { ... }, {}
  for i = 1, #flat, 2 do
    keys[#keys + 1] = { flat[i], flat[i + 1] }
  end
  return { keys = keys }
end

---As `keyed`, but twice in one clip.
---@param ... number
---@return morphogen.CurveFields
function curves.twice(...)
  return { cycles = 2, keys = curves.keyed(...).keys }
end

---A curve that rests at 0, and rises to `value` from one moment to another for each { from, to, value }.
---@param ease number how long each rise and fall takes
---@param ... number[]
---@return morphogen.CurveFields
function curves.spells(ease, ...)
  local keys = {}
  for _, spell in ipairs { ... } do
    local from, to, value = spell[1], spell[2], spell[3] or 1
    for _, key in ipairs { { from - ease, 0 }, { from, value }, { to, value }, { to + ease, 0 } } do
      keys[#keys + 1] = key
    end
  end
  return { keys = keys }
end

---Blinks in a clip of four seconds.
---@param ... number their moments
---@return morphogen.CurveFields
function curves.blinks(...)
  local moments = {}
  for i, moment in ipairs { ... } do
    moments[i] = { moment, moment + 0.012 }
  end
  return curves.spells(0.02, table.unpack(moments))
end

---A curve that rests at 0, and between two moments goes to `first` and `second` by turns, `count` times in all.
---@param from number
---@param to number
---@param count integer
---@param first number
---@param second? number by default, the opposite of `first`
---@return morphogen.CurveFields
function curves.wagging(from, to, count, first, second)
  local keys, step = { { from, 0 } }, (to - from) / (count + 1)
  for i = 1, count do
    keys[i + 1] = { from + i * step, i % 2 == 1 and first or second or -first }
  end
  keys[count + 2] = { to, 0 }
  return { keys = keys }
end

return curves
