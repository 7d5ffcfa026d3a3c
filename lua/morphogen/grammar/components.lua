-- The parts that a grammar's modules spawn.
local asset = require "morphogen.parts.words.asset"
local figures = require "morphogen.grammar.figure"
local maths = require "morphogen.support.maths"
local plan = require "morphogen.parts.plan"
local rotation = require "morphogen.support.rotation"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local components = {}

local PARTS = schema.list(plan.part, 1, plan.MAX_WORDS)

---A component's parts, checked.
---@param component morphogen.Component
---@param report morphogen.Report
---@return morphogen.Item[]
local function check_parts(component, report)
  local spawn = component.spawn
  if spawn.kind then
    return { schema.check(plan.part, spawn, component.path, report) }
  end
  return schema.check(PARTS, spawn, component.path, report)
end

---@param program morphogen.GrammarProgram
---@param report morphogen.Report
function components.check(program, report)
  for symbol = 0, program.symbols.count - 1 do
    if program.components[symbol] then
      check_parts(program.components[symbol], report)
    end
  end
end

---Warns of the fields of components that have no effect.
---@param program morphogen.GrammarProgram
---@param warn morphogen.Warn
function components.review(program, warn)
  for symbol = 0, program.symbols.count - 1 do
    local component = program.components[symbol]
    if component then
      work.load("morphogen.parts.unused").spawn(component.spawn, component.path, warn)
    end
  end
end

---Returns a function that gives what `make` makes of a symbol's parts, which it makes only once. Parts that are posed
---by their growth are made once for each pose, and balls once for each colour.
---@generic T
---@param program morphogen.GrammarProgram
---@param make fun(items: morphogen.Item[], name: string): T
---@param is_plain? boolean whether balls are left unpainted
---@return fun(symbol: integer, growth: number): T
function components.once(program, make, is_plain)
  local kinds, colors = {}, program.fields.colors or { figures.GREEN }
  return function(symbol, growth)
    local kind = kinds[symbol]
    if not kind then
      kind = { items = check_parts(program.components[symbol], program.fail), made = {} }
      kind.grows = asset.grows(kind.items)
      kinds[symbol] = kind
    end
    local items, pose = kind.items, 0
    if kind.grows then
      items, pose = asset.at(items, growth)
    elseif program.components[symbol].takes_color and not is_plain then
      pose = maths.clamp(maths.round(growth) + 1, 1, #colors) -- the core gives a ball's colour in place of its growth
      items = { tables.merged(items[1], { paint = colors[pose] }) }
    end
    kind.made[pose] = kind.made[pose] or make(items, program.symbols.names[symbol])
    return kind.made[pose]
  end
end

---@alias morphogen.ComponentPrimitive { geometry: morphogen.Mesh, material: morphogen.Material }

---@class morphogen.Spawning
---@field quality string
---@field threads integer
---@field most_triangles integer counting each copy
---@field prepare fun(primitives: morphogen.ComponentPrimitive[], name: string): any called once for each kind
---@field place fun(prepared: any, frame: morphogen.PartFrame) called for each copy

---@param word morphogen.Derivation
---@param items morphogen.Item[]
---@param spawning morphogen.Spawning
---@return morphogen.ComponentPrimitive[]
---@return integer triangles
local function build(word, items, spawning)
  local primitives = work.load("morphogen.parts").component(word.program.world, items, {
    quality = spawning.quality,
    threads = spawning.threads,
    seed = word.seed,
    definition = word.program.definition,
  })
  local triangles = 0
  for _, primitive in ipairs(primitives) do
    triangles = triangles + select(2, primitive.geometry:counts())
  end
  return primitives, triangles
end

---Builds each kind of component in a figure, and visits its copies in the word's order; or throws.
---@param figure morphogen.Figure
---@param spawning morphogen.Spawning
function components.spawn(figure, spawning)
  local word, total = figure.word, 0
  local kind_of = components.once(word.program, function(items, name)
    local primitives, triangles = build(word, items, spawning)
    return { prepared = spawning.prepare(primitives, name), triangles = triangles }
  end)
  for number = 1, figure:spawn_count() do
    local symbol, position, turn, scale, growth = figure.core:spawn(number)
    local kind = kind_of(symbol, growth)
    total = total + kind.triangles
    if total > spawning.most_triangles then
      local problem = "at step %d the components have more than %d triangles; take fewer steps, or lower their detail"
      word.program.fail("modules", problem:format(word.steps, spawning.most_triangles), "too_large")
    end
    spawning.place(kind.prepared, { position = position, rotation = rotation.normalize(turn), scale = scale })
    work.pause()
  end
end

return components
