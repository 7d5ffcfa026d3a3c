-- What an operand stands for: a mod, something stored (a code, a file of one, or standard input), or a name.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local files = require "morphogen.support.files"
local stored = require "morphogen.genome.stored"
local tables = require "morphogen.support.tables"

local sources = {}

local MOST_STORED_BYTES = 64 << 20 -- the largest plant, among the largest surroundings
local PIECE_BYTES = 64 << 10
local STORED_ENDINGS = tables.set_of { "plant", table.unpack(files.GENOME_FORMATS) }
local UTF16_UNITS = { ["\255\254"] = "<I2", ["\254\255"] = ">I2" } -- by byte-order mark

---Whether a word is written as a code is: "mg" and a capital, perhaps after a quote.
---@param word string
---@return boolean
function sources.is_code(word)
  return word:find "^[^0-9A-Za-z./]*mg[A-Z]" ~= nil
end

---For an operand that may also be a name. A file counts only if it has a folder or an ending, as few names do.
---@param word string
---@return "mod"|"stored"|"name"
function sources.kind(word)
  local ending, has_folder = files.ending(word), word:find "[/\\]"
  if ending == "lua" or has_folder and core.platform.real_path(word .. "/manifest.lua") then
    return "mod"
  end
  local is_file = has_folder or STORED_ENDINGS[ending] or ending and core.platform.real_path(word)
  return (is_file or word == "-" or sources.is_code(word)) and "stored" or "name"
end

---@param bytes string
---@return boolean
function sources.is_utf16(bytes)
  return UTF16_UNITS[bytes:sub(1, 2)] ~= nil
end

---Text as UTF-8, where a Windows shell or editor saved it as UTF-16.
---@param bytes string
---@return string
function sources.as_utf8(bytes)
  local unit = UTF16_UNITS[bytes:sub(1, 2)]
  if not unit then
    return bytes
  end
  local characters = {}
  for at = 3, #bytes - 1, 2 do
    local code = unit:unpack(bytes, at)
    local is_second_half = code >= 0xdc00 and code <= 0xdfff -- of a character above 0xffff
    if is_second_half and characters[1] then
      code = 0x10000 + ((unit:unpack(bytes, at - 2) & 0x3ff) << 10) + (code & 0x3ff)
      characters[#characters] = nil
    end
    characters[#characters + 1] = utf8.char(code)
  end
  return table.concat(characters)
end

---A file or a pipe, whose errors are thrown as failures.
---@class morphogen.Input
---@field file file*
---@field name string for messages
---@field size? integer in bytes; a pipe has none
local Input = {}
Input.__index = Input

---@param count integer
---@return string? bytes fewer than `count` only at the end, and then nil
function Input:read(count)
  local bytes, reason = self.file:read(count)
  return reason and errors.fail("unreadable", "cannot read %s: %s", self.name, reason) or bytes
end

---@param size integer
---@param most integer
function Input:check_size(size, most)
  if size > most then
    errors.fail("unreadable", "cannot read %s: it has more than %d bytes in one piece", self.name, most)
  end
end

---@param start string what has been read already
---@param most integer bytes
---@return string whole as UTF-8, if it is UTF-16
function Input:read_rest(start, most)
  local pieces, size = { start }, #start
  repeat
    local piece = self:read(PIECE_BYTES)
    pieces[#pieces + 1], size = piece, size + #(piece or "")
    self:check_size(size, most)
  until not piece
  return sources.as_utf8(table.concat(pieces))
end

function Input:__close()
  if self.file ~= io.stdin then
    self.file:close()
  end
end

---Opens a file, or standard input for "-". Unlike the library's reader, this takes a pipe.
---@param path string
---@return morphogen.Input
function sources.open(path)
  if path == "-" then
    return setmetatable({ file = io.stdin, name = "standard input" }, Input)
  end
  local file, problem = io.open(path, "rb")
  if not file then
    return errors.fail("unreadable", "cannot read %s%s", files.show(path), tostring(problem):sub(#path + 1))
  end
  local size = file:seek "end"
  file:seek "set"
  return setmetatable({ file = file, name = files.show(path), size = size }, Input)
end

---The bytes that an operand stands for: those of the file that it names, or else its own.
---@param word string
---@return string
local function read_operand(word)
  local is_pasted = sources.is_code(word) or word:find "^[\t-\r ]*{"
  local is_path = word == "-" or word:find "[/\\]" or word:find "%.[a-z]+$"
  if not (core.platform.real_path(word) or is_path and not is_pasted) then
    return word
  end
  local input <close> = sources.open(word)
  return input:read_rest("", MOST_STORED_BYTES)
end

---@param mg morphogen
---@param word string a code, a file that holds a code or a saved plant, or "-"
---@return morphogen.Genome
---@return morphogen.Plant? plant if it was one that was saved
function sources.genome(mg, word)
  local bytes = read_operand(word)
  local saved = stored.kind_of_save(bytes)
  if saved == "garden" then
    errors.fail("bad_save", "%s is a saved garden; give one plant, or a code", files.show(word))
  elseif files.ending(word) == "plant" or saved == "plant" then
    local plant = errors.need(mg.restore(bytes)) --[[@as morphogen.Plant]]
    return plant:genome(), plant
  end
  return (errors.need(mg.decode(bytes)))
end

---The mod that an operand names, which has been loaded with the others.
---@param mg morphogen
---@param path string
---@return morphogen.Mod
function sources.mod(mg, path)
  return require("morphogen.content").mod_at(getmetatable(mg).world, path) --[[@as morphogen.Mod]]
end

---The names of one kind that a mod declares, in order.
---@param mg morphogen
---@param path string
---@param kind string
---@return string[]
function sources.declared(mg, path, kind)
  local found = {}
  for _, declaration in ipairs(sources.mod(mg, path).declarations) do
    found[#found + 1] = declaration.kind == kind and declaration.name or nil
  end
  return found
end

---The name that an operand stands for: itself, or if it is a mod, the last of a kind that the mod declares.
---@param mg morphogen
---@param word string
---@param kind string
---@return string
function sources.name(mg, word, kind)
  if sources.kind(word) ~= "mod" then
    return word
  end
  return table.remove(sources.declared(mg, word, kind))
    or errors.raise("%s declares no %s; to add what it has, give it as --mod", files.show(word), kind)
end

return sources
