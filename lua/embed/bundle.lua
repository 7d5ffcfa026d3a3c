-- A step of the build, which prints the C source of MG_BUNDLE: bundle.lua WORD...
-- A word that starts with lua/ is a file of ours. Any other is the name of a module that is installed on this machine.
local lpeg = require "lpeg"

local B, C, Cmt, Cs, P, R, S = lpeg.B, lpeg.C, lpeg.Cmt, lpeg.Cs, lpeg.P, lpeg.R, lpeg.S

local long_string = Cmt("[" * C(P "=" ^ 0) * "[", function(source, place, equals)
  return select(2, source:find("]" .. equals .. "]", place, true)) + 1
end)

---@param quote string
local function quoted(quote)
  return quote * ("\\" * P(1) + (1 - P(quote))) ^ 0 * quote
end

---@param comment string
---@return string
local function only_line_breaks(comment)
  return " " .. comment:gsub("[^\n]", "")
end

---A space between two of these characters, which would otherwise run together into one token.
---@param characters userdata
local function parting(characters)
  return B(characters) * " " * #characters
end

-- Comments and spaces are a third of what a web page would download. Each line keeps its number, for messages.
local comment = ("--" * long_string) / only_line_breaks + ("--" * (1 - P "\n") ^ 0) / ""
local indentation = ("\n" * S " \t" ^ 1) / "\n"
local shebang = ("#!" * (1 - P "\n") ^ 0) / ""
local space = parting(R("az", "AZ", "09") + S "_.") + parting(S "-.[=<>~/:") + P " " / ""
local stripped = Cs(shebang ^ -1 * (comment + long_string + quoted '"' + quoted "'" + indentation + space + 1) ^ 0)

---@param path string
---@param source string
---@return string
local function strip(path, source)
  local function compiled(text)
    return string.dump(assert(load((text:gsub("^#!", "--")), "@" .. path)))
  end
  local shorter = stripped:match(source)
  assert(compiled(shorter) == compiled(source), path .. " means something else without its spaces")
  return shorter
end

---Content keeps its text, because `mg.content_hash` digests it and `morphogen new` copies it.
---@param path string
---@return boolean
local function is_code(path)
  return path:find "%.lua$" ~= nil and not path:find "^morphogen/base/" and not path:find "^morphogen/templates/"
end

---@param bytes string
---@return string
local function as_c_string(bytes)
  local escaped = bytes:gsub('[\0-\31"?\\\127-\255]', function(byte)
    return byte == "\n" and '\\n"\n"' or ("\\%03o"):format(byte:byte())
  end)
  return '"' .. escaped .. '"'
end

print '#include "embed/runtime.h"\n\nconst MgBundledFile MG_BUNDLE[] = {'
for _, word in ipairs(arg) do
  local ours = word:match "^lua/(.*)"
  local file <close> = assert(io.open(ours and word or assert(package.searchpath(word, package.path)), "rb"))
  local path, bytes = ours or word .. ".lua", file:read "a"
  bytes = is_code(path) and strip(path, bytes) or bytes
  print(("{%s, %s, %d},"):format(as_c_string(path), as_c_string(bytes), #bytes))
end
print "{0}};"
