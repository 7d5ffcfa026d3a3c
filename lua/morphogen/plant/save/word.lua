-- The modules of a saved plant. They and their parameters go by name, so a save outlives changes to its species.
local alphabet = require "morphogen.grammar.alphabet"
local bytes = require "morphogen.plant.save.bytes"
local modules = require "morphogen.plant.modules"
local nodes = require "morphogen.plant.nodes"
local senses = require "morphogen.plant.senses"
local tables = require "morphogen.support.tables"
local work = require "morphogen.support.work"

local word = {}

local MAX_PARAMETERS = 31 -- a grammar's
local NO_PARAMETERS = { parameters = {} }
local MODULES_AT_ONCE = 64 -- between pauses

-- A module's tag is one of the brackets, or else counts from FIRST_TAG in steps of one TRAIT for a node, two for an
-- organ that has settled, four for one that is aimed, and TRAITS for each kind.
local BRACKETS = { ["["] = 0, ["]"] = 1 }
local FIRST_TAG, TRAITS = 2, 6
local UNTURNED, SETTLED, AIMED = 0, 1, 2
local TURN_FORMATS = { [SETTLED] = "<I4", [AIMED] = "<I3" }

-- In version 1 the tag says only whether a module is a node, and whether it has settled.
local OLD_NODE, OLD_SETTLED_NODE = 3, 4

---A kind is a module's name, its count of parameters, and the names that its species gave them.
---@alias morphogen.SavedKind { name: string, count: integer, names: string[], listed: string }

---@type morphogen.SavedKind[] by tag
local BRACKET_KINDS = {}
for name, tag in pairs(BRACKETS) do
  BRACKET_KINDS[tag] = { name = name, count = 0, names = {}, listed = "" }
end

---A saved word, as lists with an item for each module. A table for each would be slow to collect in a large plant.
---@class morphogen.SavedWord
---@field kinds morphogen.SavedKind[]
---@field keys integer[]
---@field born integer[] seconds of growth
---@field marks integer[]
---@field turned integer[] UNTURNED, SETTLED or AIMED
---@field values number[] all the parameters, in order

---Numbers things from 0 in the order in which they are first asked for, and keeps the bytes of each.
---@param pack fun(item: any): string
---@return table<any, integer> places
---@return string[] packed
local function numbering(pack)
  local packed = {}
  local function add(places, item)
    places[item] = #packed
    table.insert(packed, pack(item))
    return places[item]
  end
  return setmetatable({}, { __index = add }), packed
end

---@param days number of growth
---@return string
local function pack_birth(days)
  return ("<i5"):pack(senses.seconds(days))
end

---The nodes of one shoot have ids close together, so each is stored as a change, with its sign in the lowest bit.
---@param change integer
---@return string
local function pack_id_change(change)
  return bytes.varint(2 * math.abs(change) + (change < 0 and 1 or 0))
end

---@param reader morphogen.SaveReader
---@return integer
local function read_id_change(reader)
  local stored = reader:varint()
  return stored % 2 == 0 and stored // 2 or -(stored // 2)
end

---@param habit morphogen.Habit
---@param state morphogen.PlantState
---@return string
function word.encode(habit, state)
  local lists, symbols = modules.of(state), habit.program.symbols
  local birth_places, births = numbering(pack_birth)
  local kind_places, kinds = numbering(function(module)
    local symbol, count = alphabet.unpack(module)
    local name = symbols.names[symbol]
    return ("<s1Bs2"):pack(name, count, table.concat((habit.plant.modules[name] or NO_PARAMETERS).parameters, " "))
  end)
  local chunks, pieces, last_id, values_done = {}, {}, 0, 0
  for place, name in ipairs(lists.names) do
    local mark, count = lists.marks[place], lists.counts[place]
    if BRACKETS[name] then
      pieces[#pieces + 1] = bytes.varint(BRACKETS[name])
    else
      local kind, id, turn = kind_places[alphabet.pack(symbols.ids[name], count)], mark & nodes.MAX_ID, mark >> 32
      local turned = turn == 0 and UNTURNED or habit.organs[name].aim and AIMED or SETTLED
      pieces[#pieces + 1] = bytes.varint(FIRST_TAG + TRAITS * kind + 2 * turned + (id > 0 and 1 or 0))
      pieces[#pieces + 1] = ("<I6"):pack(lists.keys[place])
      pieces[#pieces + 1] = bytes.varint(birth_places[lists.born[place]])
      if id > 0 then
        pieces[#pieces + 1], last_id = pack_id_change(id - last_id), id
      end
      if turned ~= UNTURNED then
        pieces[#pieces + 1] = TURN_FORMATS[turned]:pack(turn)
      end
      for i = values_done + 1, values_done + count do
        pieces[#pieces + 1] = bytes.number(lists.values[i])
      end
    end
    values_done = values_done + count
    if place % MODULES_AT_ONCE == 0 or place == #lists.names then
      chunks[#chunks + 1], pieces = table.concat(pieces), {}
      work.pause()
    end
  end
  local head = ("<I2"):pack(#kinds) .. table.concat(kinds) .. bytes.varint(#births) .. table.concat(births)
  return head .. bytes.varint(#lists.names) .. work.whole("file", table.concat, chunks)
end

---@param reader morphogen.SaveReader
---@return morphogen.SavedKind[]
local function read_kinds(reader)
  local kinds = {}
  for i = 1, reader:read "<I2" do
    local kind = { name = reader:take(reader:read "B"), count = reader:read "B", names = {} }
    kind.listed = reader:take(reader:read "<I2")
    reader:require_that(not BRACKETS[kind.name] and kind.count <= MAX_PARAMETERS, "a kind of module is malformed")
    for name in kind.listed:gmatch "[^ ]+" do
      kind.names[#kind.names + 1] = name
    end
    kinds[i] = kind
    work.pause()
  end
  return kinds
end

---Reads what stands between a module's tag and its turn. It gives the module's kind, key, birth and `turned`, and an
---id if it is a node.
---@alias morphogen.ReadModule fun(tag: integer): morphogen.SavedKind?, integer, integer?, integer, integer?

---@param reader morphogen.SaveReader
---@param kinds morphogen.SavedKind[]
---@return morphogen.ReadModule
---@return integer count
local function begin_version_1(reader, kinds)
  local function read_module(tag)
    local kind, key, born = kinds[reader:read "<I2"], reader:read "<I6", reader:read "<i5"
    reader:require_that(tag <= OLD_SETTLED_NODE, "a module is of no known kind")
    return kind,
      key,
      born,
      tag == OLD_SETTLED_NODE and SETTLED or UNTURNED,
      tag >= OLD_NODE and reader:read "<I4" or nil
  end
  return read_module, reader:read "<I2"
end

---@param reader morphogen.SaveReader
---@param kinds morphogen.SavedKind[]
---@return morphogen.ReadModule
---@return integer count
local function begin_version_2(reader, kinds)
  local births, last_id = {}, 0
  for i = 1, reader:varint() do
    births[i] = reader:read "<i5"
    work.pause()
  end
  local function read_module(tag)
    local kind, traits = kinds[(tag - FIRST_TAG) // TRAITS + 1], (tag - FIRST_TAG) % TRAITS
    local key, born, is_node = reader:read "<I6", births[reader:varint() + 1], traits % 2 == 1
    if is_node then
      last_id = last_id + read_id_change(reader)
    end
    return kind, key, born, traits // 2, is_node and last_id or nil
  end
  return read_module, reader:varint()
end

---Reads the modules without looking at any content. Two may have one key, since keys are hashes of only 48 bits.
---@param reader morphogen.SaveReader
---@param state morphogen.PlantState
---@return morphogen.SavedWord
function word.read(reader, state)
  local begin = reader.version == 1 and begin_version_1 or begin_version_2
  local read_module, count = begin(reader, read_kinds(reader))
  reader:require_that(count <= modules.MAX_COUNT, "it has too many modules")
  local saved = { kinds = {}, keys = {}, born = {}, marks = {}, turned = {}, values = {} }
  local depth, is_taken = 0, {}
  for place = 1, count do
    local tag, turned, id = reader:varint(), UNTURNED, nil
    ---@type morphogen.SavedKind?, integer, integer?
    local kind, key, born = BRACKET_KINDS[tag], 0, 0
    if kind then
      depth = depth + (kind.name == "[" and 1 or -1)
      reader:require_that(depth >= 0, "its branches do not nest")
    else
      kind, key, born, turned, id = read_module(tag)
      reader:require_that(kind, "a module is of no known kind")
      reader:require_that(born and born <= state.felt.grown_seconds, "a module is not born yet")
    end
    if id then
      reader:require_that(id > 0 and id <= state.last_id and not is_taken[id], "its nodes are misnumbered")
      is_taken[id] = true
    end
    local turn = turned ~= UNTURNED and reader:read(TURN_FORMATS[turned]) or 0
    saved.kinds[place], saved.keys[place], saved.born[place] = kind, key, born
    saved.marks[place], saved.turned[place] = (id or 0) | turn << 32, turned
    for _ = 1, saved.kinds[place].count do
      saved.values[#saved.values + 1] = reader:number()
    end
    if place % MODULES_AT_ONCE == 0 then
      work.pause()
    end
  end
  reader:require_that(depth == 0, "its branches do not nest")
  return saved
end

---What the organ that a module has today can use of its saved id and turn.
---@param mark integer
---@param turned integer
---@param organ? morphogen.Organ
---@return integer
local function usable_mark(mark, turned, organ)
  if not organ then
    return 0
  end
  local id = organ.name and mark & nodes.MAX_ID or 0
  local keeps_turn = turned == AIMED and organ.aim or turned == SETTLED and id > 0 and organ.settle
  return keeps_turn and id | mark & ~nodes.MAX_ID or id
end

---Fits saved modules to their species as that is today.
---@param habit morphogen.Habit
---@param saved morphogen.SavedWord
---@return morphogen.ModuleLists
function word.revive(habit, saved)
  local lists, values_done, has_changed = modules.new(), 0, {}
  for place, kind in ipairs(saved.kinds) do
    local name, declared = kind.name, habit.plant.modules[kind.name]
    local values = tables.slice(saved.values, values_done + 1, values_done + kind.count)
    values_done = values_done + kind.count
    if has_changed[kind] == nil then
      has_changed[kind] = declared ~= nil and table.concat(declared.parameters, " ") ~= kind.listed
    end
    if has_changed[kind] then
      values = modules.recast(values, kind.names, declared)
    end
    -- A module that the species no longer has goes now, so that a branch which it leaves empty goes too.
    if habit.program.symbols.ids[name] then
      local mark = usable_mark(saved.marks[place], saved.turned[place], habit.organs[name])
      modules.append(lists, name, values, saved.keys[place], saved.born[place] / senses.DAY, mark)
    end
    if place % MODULES_AT_ONCE == 0 then
      work.pause()
    end
  end
  return lists
end

return word
