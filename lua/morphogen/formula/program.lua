-- Finds or compiles the program for a list of scopes, and runs it with their numbers.
local Cache = require "morphogen.support.cache"
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local work = require "morphogen.support.work"

local program = {}

---The names that a formula can read. The first scope is the outermost.
---@class morphogen.Scope
---@field parent? integer
---@field values table<string, any> numbers and grids
---@field let table<string, string> formulas
---@field axes table<string, "across"|"down">
---@field recipe string whatever else decides the program's instructions
---@field rgb? number[]

---@class morphogen.FormulaOptions
---@field across? table { name, from, to }: the coordinate from the left edge to the right
---@field down? table the same from the top edge to the bottom
---@field values? table<string, any>
---@field let? table<string, string>
---@field threads? integer
---@field definition? table the content to blame for a mistake

-- Programs depend on text alone, so all worlds share them.
local programs = Cache.new(512)

program.NOTHING = {}

---The outermost scope.
---@param options morphogen.FormulaOptions
---@param recipe string
---@return morphogen.Scope
function program.root(options, recipe)
  local values, axes = {}, {}
  for name, value in pairs(options.values or program.NOTHING) do
    values[name] = value
  end
  for _, axis in ipairs { "across", "down" } do
    local range = options[axis]
    if range then
      axes[range[1]], values[axis .. " from"], values[axis .. " to"] = axis, range[2], range[3]
      recipe = ("%s\0%s %s"):format(recipe, axis, range[1])
    end
  end
  return { values = values, let = options.let or program.NOTHING, axes = axes, recipe = recipe }
end

---Everything about the scopes but their numbers. It is only a key: if the same names come in another order, the same
---program is compiled once more.
---@param scopes morphogen.Scope[]
---@return string
local function signature(scopes)
  local pieces, count = {}, 0
  for i = 1, #scopes do
    local scope = scopes[i]
    pieces[count + 1], pieces[count + 2], count = utf8.char(0, scope.parent or 0), scope.recipe, count + 2
    for name, value in next, scope.values do
      pieces[count + 1], pieces[count + 2], count = type(value) == "number" and "\1" or "\2", name, count + 2
    end
    for name, source in next, scope.let do
      pieces[count + 1], pieces[count + 2], pieces[count + 3], pieces[count + 4] = "\3", name, "\4", source
      count = count + 4
    end
  end
  return table.concat(pieces)
end

---Throws a mistake in a formula or a colour, at the content that it came from if that is known.
---@param options morphogen.FormulaOptions
---@param problem string?
---@return any never
function program.blame(options, problem)
  if options.definition then
    work.load("morphogen.content").fail(options.definition, "formula", problem)
  end
  return errors.fail("bad_formula", "%s", problem)
end

---@param scopes morphogen.Scope[]
---@param emit fun(compiler: morphogen.Compiler)
---@return morphogen.Program
local function compile(scopes, emit)
  local compiler = work.load("morphogen.formula.compiler").new(scopes)
  emit(compiler)
  return compiler:finish()
end

---@param compiled morphogen.Program
---@param scopes morphogen.Scope[]
---@return table
local function bind(compiled, scopes)
  -- The core copies the uniforms at once, so every run can fill in the same list.
  local uniforms, grids = compiled.uniforms, {}
  for _, binding in ipairs(compiled.numbers) do
    uniforms[binding.slot] = scopes[binding.scope].values[binding.name]
  end
  for i, binding in ipairs(compiled.grids) do
    grids[i] = scopes[binding.scope].values[binding.name]
  end
  for index, slot in pairs(compiled.color_slots) do
    local rgb = scopes[index].rgb --[[@as number[] ]]
    uniforms[slot], uniforms[slot + 1], uniforms[slot + 2] = rgb[1], rgb[2], rgb[3]
  end
  return { code = compiled.code, prologue = compiled.prologue, uniforms = uniforms, grids = grids }
end

---@param scopes morphogen.Scope[]
---@param emit fun(compiler: morphogen.Compiler) called only when no program for such scopes is at hand
---@param cells table where the results go, as the core takes it
---@param options morphogen.FormulaOptions
function program.run(scopes, emit, cells, options)
  local key = signature(scopes)
  local compiled = programs:get(key)
  if not compiled then
    local made, problem = errors.try(compile, scopes, emit)
    compiled = programs:put(key, made or program.blame(options, problem))
  end
  local task = core.formula(bind(compiled, scopes), cells)
  if not task then
    program.blame(options, "a grid of another size is used as a number; read it with sample(grid, x, y)")
  end
  work.run(task, options.threads)
end

return program
