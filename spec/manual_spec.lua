-- Runs the Lua examples of the README and of docs/. A block fenced as `lua` is a script, one fenced as `lua content`
-- is a mod, and one fenced as `lua sketch` is only compiled. The blocks of a page share their variables.
local helpers = require "spec.helpers"
local lfs = require "lfs"
local manual = require "spec.helpers.manual"
local morphogen = require "morphogen"
local tutorial = require "spec.helpers.tutorial"

local ROOT = lfs.currentdir()

-- The page as one chunk, with each example on the line where it stands.
local function as_script(page)
  local script, mods, sketches = "", {}, {}
  for _, example in ipairs(manual.examples(page)) do
    local code = example.kind == "lua" and example.source or ""
    if example.kind == "lua content" then
      mods[#mods + 1], code = example.source, ("load_example(%d)"):format(#mods + 1)
    elseif example.kind ~= "lua" then
      sketches[#sketches + 1] = example.source
    end
    script = script .. ("\n"):rep(example.line - 1 - select(2, script:gsub("\n", ""))) .. code
  end
  return script, mods, sketches
end

local function run_page(path)
  local script, mods, sketches = as_script(path)
  for _, sketch in ipairs(sketches) do
    assert(load(sketch) or load("return {" .. sketch .. "\n}"), path .. ": a sketch does not compile:\n" .. sketch)
  end

  local folder <close> = helpers.folder()
  assert(lfs.link(ROOT .. "/examples", folder.path .. "/examples", true))
  local mg = morphogen.new()
  local globals = setmetatable({ mg = mg, print = function() end }, { __index = _G })
  function globals.require(name)
    return name == "morphogen" and mg or require(name)
  end
  function globals.load_example(number)
    assert(mg.load(folder:write(("example_%d.lua"):format(number), mods[number])))
  end

  assert(lfs.chdir(folder.path))
  local _ <close> = setmetatable({}, {
    __close = function()
      lfs.chdir(ROOT)
    end,
  })
  assert(load(script, "@" .. path, "t", globals))()
end

local function prose_of(path)
  return (helpers.read(path):gsub("```.-```", ""))
end

-- Whether a page has a heading that GitHub gives this anchor.
local function has_anchor(path, anchor)
  for heading in ("\n" .. prose_of(path)):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

local function broken_links(path)
  local folder, broken = path:match "^.*/" or "", {}
  for link in prose_of(path):gsub("`[^`\n]*`", ""):gmatch "%]%(([^):]+)%)" do
    local file, anchor = link:match "^([^#]*)#?(.*)"
    local target = file == "" and path or folder .. file
    if not lfs.attributes(target) or anchor ~= "" and not has_anchor(target, anchor) then
      broken[#broken + 1] = link
    end
  end
  return broken
end

describe("the manual", function()
  for _, path in ipairs(manual.pages()) do
    it("has examples that run in " .. path, function()
      assert.has_no.errors(function()
        run_page(path)
      end)
    end)

    it("has no broken link in " .. path, function()
      assert.same({}, broken_links(path))
    end)
  end
end)

describe("the tutorials", function()
  -- The quick run draws smaller pictures, and leaves out the long checks.
  local SMALL_PICTURES = [[
morphogen() {
  case $1 in
    sheet) set -- "$@" -n 2 --size 32 --quality low --threads 1 ;;
    hatch | show) set -- "$@" --size 32 --quality low --threads 1 ;;
  esac
  command morphogen "$@"
}]]
  local preludes = helpers.sweep({ run = SMALL_PICTURES }, { run = "", slow = "" })

  it("have no broken link in their index", function()
    assert.same({}, broken_links(tutorial.page "README"))
  end)

  for _, name in ipairs(tutorial.NAMES) do
    local page = tutorial.page(name)

    it("draw a picture in each step of " .. page .. " that needs no window", function()
      local folder <close> = helpers.folder()
      tutorial.follow(name, folder, preludes)
      for step in helpers.read(page):gsub("\n## ", "\0"):gmatch "\0([^\0]+)" do
        local picture = assert(tutorial.pictures(step)[1], "no picture after step " .. step:match "[^\n]*")
        assert(step:find "```sh window" or lfs.attributes(folder.path .. "/" .. picture), picture .. " was not drawn")
      end
    end)

    it("have no broken link in " .. page, function()
      assert.same({}, broken_links(page))
    end)
  end
end)
