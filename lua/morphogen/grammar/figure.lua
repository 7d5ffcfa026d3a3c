-- What the turtle draws for a word, with the grammar's colours: the step that models, parts and SVG share.
local color = require "morphogen.support.color"
local turtle = require "morphogen.grammar.turtle"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local figures = {}

---The core's record of what the turtle drew; see csrc/bind/figure/figure.c.
---@class morphogen.Drawing
---@field counts fun(self: morphogen.Drawing): integer, integer, integer segments, spawns and polygons
---@field segment fun(self: morphogen.Drawing, number: integer): number[], number[], number, number, integer
---@field spawn fun(self: morphogen.Drawing, number: integer): integer, number[], number[], number, number
---@field polygon fun(self: morphogen.Drawing, number: integer): number[], number
---@field stems fun(self: morphogen.Drawing, colors: number[], size: number, detail: number): userdata, morphogen.Mesh
---@field sheets fun(self: morphogen.Drawing, colors: number[]): userdata, morphogen.Mesh
---@field close fun(self: morphogen.Drawing)

---@class morphogen.Figure
---@field word morphogen.Derivation
---@field core morphogen.Drawing
---@field low number[] the corners of its bounds
---@field high number[]
---@field size number its longest side
---@field warnings string[]
local Figure = {}
Figure.__index = Figure

figures.GREEN = { 0.6, 0.14, 143 } -- for a grammar with no colours
local FINEST, BOLDEST = 1 / 280, 1 / 25 -- widths that are chosen for a grammar, as shares of its size

---@param bounds number[][]
---@return number
local function longest_side(bounds)
  local low, high = bounds[1], bounds[2]
  return math.max(high[1] - low[1], high[2] - low[2], high[3] - low[3])
end

---Without a `width`, lines are as bold as they can be while the finest detail stays apart, but never too fine to see.
---The book gives some widths in units of their own, which shows as a stem wider than its whole tree; those are scaled.
---@param word morphogen.Derivation
---@param interpreted? morphogen.Modules
---@return number width at the start
---@return number? scale of the widths that modules give
local function choose_widths(word, interpreted)
  local settings = word.program.settings
  if settings.width then
    return math.abs(turtle.setting(word, settings.width))
  end
  local trace, widest, distance = turtle.walk(word, interpreted, {})
  local size, step = longest_side(trace.bounds), distance / math.max(trace.segments, 1)
  local width = math.max(size * FINEST, math.min(step / 4, size * BOLDEST))
  if word.program.dialect.has_widths and words.count(word.core, word.program.symbols.ids["!"]) > 0 then
    width = size * BOLDEST -- Houdini's trees start with a trunk, and narrow it at every fork
  end
  return width, size > 0 and widest > size and size * BOLDEST / widest or nil
end

---The radius of the balls that stand in for surfaces: nearly touching, if they were spread evenly over the figure.
---@param word morphogen.Derivation
---@param interpreted? morphogen.Modules
---@return number?
local function choose_mark_size(word, interpreted)
  local count = 0
  for _, surface in ipairs(word.program.stand_ins) do
    count = count + words.count(interpreted or word.core, surface.symbol)
  end
  if count == 0 then
    return nil
  end
  local size = longest_side(turtle.walk(word, interpreted, {}).bounds)
  return size > 0 and size * math.min(0.4 / math.sqrt(count), BOLDEST * 0.7) or 1
end

---@param word morphogen.Derivation
---@return morphogen.Figure
function figures.draw(word)
  local _ <close> = work.share(0.15)
  local interpreted <close> = turtle.interpret(word)
  local width, scale = choose_widths(word, interpreted)
  local options =
    { records = true, width = width, width_scale = scale, mark_size = choose_mark_size(word, interpreted) }
  local trace, drawn = turtle.walk(word, interpreted, options)
  local warnings = { scale and "a stem was wider than the whole figure, so all were narrowed; set width to keep them" }
  if math.max(drawn:counts()) == 0 then
    warnings[1] = work.load("morphogen.grammar.hints").empty_figure(word)
  end
  return setmetatable({
    word = word,
    core = drawn,
    low = trace.bounds[1],
    high = trace.bounds[2],
    size = longest_side(trace.bounds),
    warnings = warnings,
  }, Figure)
end

function Figure:__close()
  self.core:close()
end

---One of the grammar's colours as OKLCH, or throws.
---@param path string
---@param written morphogen.Color
---@param palette? morphogen.Palette
---@return number[]
function Figure:resolve(path, written, palette)
  local resolved, problem = color.resolve(written, palette)
  return resolved or self.word.program.fail(path, problem --[[@as string]]) --[[@as number[] ]]
end

---The grammar's colours as one flat list of linear channels.
---@param palette? morphogen.Palette
---@return number[]
function Figure:colors(palette)
  local flat = {}
  for i, written in ipairs(self.word.program.fields.colors or { figures.GREEN }) do
    table.move(color.linear(self:resolve(("colors[%d]"):format(i), written, palette)), 1, 3, #flat + 1, flat)
    work.pause()
  end
  return flat
end

---@param mesh morphogen.Mesh
---@return morphogen.Mesh?
local function unless_empty(mesh)
  local _, triangles = mesh:counts()
  return triangles > 0 and mesh or nil
end

---The segments as one mesh of tubes, if there are any.
---@param colors number[] empty for a mesh without them
---@param detail number
---@return morphogen.Mesh?
function Figure:stems(colors, detail)
  local task, mesh = self.core:stems(colors, self.size, detail)
  if not work.run(task) then
    local problem = "at step %d the stems need more than 16777216 vertices; take fewer steps, or lower the quality"
    self.word.program.fail("rules", problem:format(self.word.steps), "too_large")
  end
  return unless_empty(mesh)
end

---The polygons as one mesh, if there are any.
---@param colors number[]
---@return morphogen.Mesh?
function Figure:sheets(colors)
  local task, mesh = self.core:sheets(colors)
  work.run(task)
  return unless_empty(mesh)
end

---@return integer
function Figure:spawn_count()
  return (select(2, self.core:counts()))
end

---The axis that the figure has no depth along, as 1, 2 or 3, if it is flat.
---@return integer?
function Figure:flat_axis()
  for axis = 3, 1, -1 do
    if self.high[axis] - self.low[axis] <= 1e-6 * self.size then
      return axis
    end
  end
  return nil
end

return figures
