-- The word `branches`: a part grown by a grammar, and scaled to a length.
local Cache = require "morphogen.support.cache"
local components = require "morphogen.grammar.components"
local core = require "morphogen.core"
local declaration = require "morphogen.grammar.declaration"
local errors = require "morphogen.support.errors"
local figures = require "morphogen.grammar.figure"
local form = require "morphogen.parts.form"
local frame = require "morphogen.parts.frame"
local placement = require "morphogen.parts.placement"
local problems = require "morphogen.support.problems"
local programs = require "morphogen.grammar.program"
local schema = require "morphogen.support.schema"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"
local tree = require "morphogen.parts.tree"
local unused = require "morphogen.support.unused"
local vector = require "morphogen.support.vector"
local words = require "morphogen.grammar.word"
local work = require "morphogen.support.work"

local optional = schema.optional

local branches = {}

branches.fields = {
  grammar = schema.either(schema.string, schema.table),
  length = optional(placement.size),
  steps = optional(schema.integer(0, declaration.MAX_STEPS)),
  constants = optional(declaration.constants),
  seed = optional(schema.seed),
}

local LIMIT = 1 << 16 -- modules in a part's word
local REMEDY = "lower the steps of branches, or end the rules sooner"
local MAX_NESTED = 16 -- `branches` among the components of one, at any depth
local DETAIL = 0.6 -- a part is small beside the model that it stands on
local WHITE = { 1, 0, 0 }

-- How many parts have been begun inside the outermost, for each coroutine that is building one.
local nested = setmetatable({}, { __mode = "k" })

local Outermost = {
  __close = function(self)
    nested[self.thread] = nil
  end,
}

---Stops a grammar that spawns itself. The result is to be closed.
---@param context morphogen.FormContext
---@return any
local function enter(context)
  local thread = coroutine.running()
  local count = nested[thread]
  if count == MAX_NESTED then
    local problem = "at most %d branches may be spawned inside one; does the grammar spawn itself?"
    problems.fail(context.definition, "branches", problem:format(MAX_NESTED), "too_large")
  end
  nested[thread] = count and count + 1 or 0
  return not count and setmetatable({ thread = thread }, Outermost) or nil
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.GrammarProgram
local function find_program(item, context)
  local world = context.world
  local function fail(path, problem, name)
    problems.fail(context.definition, "branches." .. path, problem, name)
  end
  if type(item.grammar) == "table" then
    local function fail_inside(path, problem, name)
      fail(path == "" and "grammar" or "grammar." .. path, problem, name)
    end
    local fields = schema.check(declaration.shape, item.grammar, "", fail_inside)
    return programs.compile(world, fields, { fail = fail_inside, definition = context.definition })
  end
  local definition = programs.find(world, item.grammar, "grammar", fail)
  local cache = Cache.table_of(world, "branches")
  cache[definition] = cache[definition] or programs.declared(world, definition)
  return cache[definition]
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Derivation
local function derive(item, context)
  local program = find_program(item, context)
  for _, name in ipairs(text.sorted_keys(item.constants or {})) do
    if not program.constant_places[name] then
      local problem = "unknown constant; " .. text.advice(name, program.constant_names)
      problems.fail(context.definition, "branches.constants." .. name, problem)
    end
  end
  local options = { seed = item.seed or context.seed, constants = item.constants, limit = LIMIT, remedy = REMEDY }
  return words.derive({ word = words.start(program, options) }, item.steps or program.fields.steps or 0)
end

---Adds one piece for all the copies of each piece of a component.
---@param pieces morphogen.FormPiece[]
---@param figure morphogen.Figure
---@param scale number
---@param context morphogen.FormContext
---@param is_colored boolean
local function add_spawns(pieces, figure, scale, context, is_colored)
  local tally, copies, order = tree.tally(), {}, {}
  local layout_of = components.once(figure.word.program, function(items)
    return tree.lay_out(items, context, tally)
  end, not is_colored)
  for number = 1, figure:spawn_count() do
    local symbol, position, turn, size, growth = figure.core:spawn(number)
    local spawn = { position = vector.scale(position, scale), rotation = turn, scale = size * scale }
    for _, laid in ipairs(layout_of(symbol, growth)) do
      if not copies[laid.piece] then
        copies[laid.piece], order[#order + 1] = {}, laid
      end
      tree.charge(tally, 1, (laid.piece.mesh:counts()), context.definition)
      table.insert(copies[laid.piece], frame.holding(frame.compose(spawn, laid.frame), laid.piece.mesh))
      work.pause()
    end
  end
  for _, laid in ipairs(order) do
    local whole = tables.merged(laid.piece)
    whole.mesh, whole.paint = work.run(core.mesh.assemble(copies[laid.piece])), laid.piece.paint or laid.node.item.paint
    pieces[#pieces + 1] = whole
  end
end

---The warnings of a grammar that is written in place. A declared one has its own.
---@param given table the word as content wrote it
---@return morphogen.GrammarWarning[]
function branches.review(given)
  if type(given.grammar) ~= "table" then
    return {}
  end
  local function fail(_, problem)
    errors.fail("bad_content", "%s", problem)
  end
  -- A part that is hidden is never built, so its grammar may have a mistake that nothing has reported.
  local fields = errors.try(schema.check, declaration.shape, given.grammar, "", fail)
  local program = fields and errors.try(programs.compile, nil, fields, { fail = fail })
  local warnings = program and work.load "morphogen.grammar.review"(program) or {}
  if program and not work.load("morphogen.grammar.hints").can_draw(program) then
    local why = ' as it draws nothing; write F, or make a letter draw with modules = { A = { as = "F" } }'
    warnings[#warnings + 1] = { path = "axiom", problem = unused.PHRASE .. why }
  end
  for _, warning in ipairs(warnings) do
    warning.path = "grammar." .. warning.path
  end
  return warnings
end

---@param item morphogen.Item
---@param context morphogen.FormContext
---@return morphogen.Form
function branches.form(item, context)
  local _ <close> = enter(context)
  local figure <close> = figures.draw(derive(item, context))
  local height = math.max(figure.high[2], figure.size / 4, 1e-6)
  local scale = item.length and item.length / height or 1

  -- The part's paint, if it has one, replaces the grammar's colours.
  local is_colored = figure.word.program.fields.colors ~= nil and item.paint == nil
  local colors, pieces = is_colored and figure:colors(context.palette) or {}, {}
  local function add(mesh, double_sided)
    local unscaled <close> = mesh
    if unscaled then
      pieces[#pieces + 1] = {
        mesh = work.run(core.mesh.assemble { { mesh = unscaled, scale = scale } }),
        paint = is_colored and WHITE or nil,
        tile = { 16, form.texels(1.5 * height * scale) },
        double_sided = double_sided,
      }
    end
  end
  add(figure:stems(colors, DETAIL * context.detail), nil)
  add(figure:sheets(colors), true)
  add_spawns(pieces, figure, scale, context, is_colored)

  local root_width = figure.core:counts() > 0 and select(3, figure.core:segment(1)) or 0
  return { pieces = pieces, length = height * scale, girth = root_width * scale / 2 }
end

return branches
