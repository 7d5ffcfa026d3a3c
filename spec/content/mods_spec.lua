local content = require "spec.helpers.content"
local helpers = require "spec.helpers"

local function names(rows)
  local list = {}
  for i, row in ipairs(rows) do
    list[i] = row.short or row.name
  end
  return table.concat(list, " ")
end

local function folder_mod(files, name, fields, source)
  files[name .. "/manifest.lua"] = ("return { name = %q, %s }"):format(name, fields)
  files[name .. "/init.lua"] = source or ""
end

describe("a mod", function()
  local mg, files
  before_each(function()
    mg, files = content.new()
  end)

  local function tails()
    return names(mg.list("tag", "blob.tail"))
  end

  it("may be a folder, whose files run once and include each other by relative paths", function()
    folder_mod(files, "fur", 'version = "1.2", files = { "tags/a.lua", "tags/b.lua" }')
    files["fur/shared.lua"] = 'count = count + 1 return { make = function(n) tag("blob.tail." .. n) {} end }'
    files["fur/tags/a.lua"] = 'count = 0 include("../shared.lua").make "a"'
    files["fur/tags/b.lua"] = 'include("./../shared.lua").make("b" .. count)'
    assert(mg.load "fur")
    assert.equal("a b1 curly limp", tails())
    assert.same(
      { kind = "mod", name = "fur", version = "1.2", dependencies = {}, file = "fur/manifest.lua" },
      mg.list("mod")[2]
    )
    local row = mg.list("tag", "blob.tail")[1]
    assert.same({ "fur/tags/a.lua", 1, "fur" }, { row.file, row.line, row.mod })
  end)

  it("says what is wrong with its files", function()
    assert.same({ nil, "cannot read no.lua: no such file", "unreadable" }, { mg.load "no.lua" })
    assert.matches("a folder with a manifest.lua", select(2, mg.load "nowhere"))
    files["hare.lua"] = ""
    assert.same({ nil, "cannot read hare; did you mean hare.lua?", "unreadable" }, { mg.load "hare" })
    folder_mod(files, "m", 'verison = "1"')
    assert.matches('m/manifest.lua:1: manifest.verison: unknown field; did you mean "version"', select(2, mg.load "m"))
    folder_mod(files, "m", 'files = { "gone.lua" }')
    assert.matches("manifest.files%[1%]: cannot read m/gone.lua", select(2, mg.load "m"))
    folder_mod(files, "m", "", '\ninclude "init.lua"')
    assert.matches("^m/init.lua:2: .*circle", select(2, mg.load "m"))
  end)

  it("takes its place by its dependencies and its name, whenever it was loaded", function()
    local hashes = {}
    for i, order in ipairs { { "zoo", "mid", "art" }, { "art", "zoo", "mid" }, { "mid", "art", "zoo" } } do
      mg, files = content.new()
      folder_mod(files, "art", 'dependencies = { "base", "zoo >= 1.9" }', 'override "blob.tail.limp" { level = 1 }')
      folder_mod(files, "mid", "")
      folder_mod(files, "zoo", 'version = "1.10"', 'override "blob.tail.limp" { level = 2 }')
      assert(mg.load(order))
      assert.equal("base zoo art mid", names(mg.list "mod"))
      assert.equal(1, mg.list("tag", "blob.tail")[2].level)
      hashes[i] = mg.content_hash()
    end
    assert.same({ hashes[1], hashes[1] }, { hashes[2], hashes[3] })
  end)

  it("is refused while a dependency is missing, old or circular", function()
    folder_mod(files, "a", 'dependencies = { "b >= 2" }')
    assert.matches('needs the mod "b"', select(2, mg.load "a"))
    folder_mod(files, "b", 'version = "1.5"')
    assert.matches("needs b 2 or later, and found 1.5", select(2, mg.load { "a", "b" }))
    folder_mod(files, "b", 'version = "2", dependencies = { "a" }')
    assert.matches("need each other", select(2, mg.load { "a", "b" }))
    folder_mod(files, "b", 'dependencies = { base = ">= 1" }')
    assert.matches('expected a list such as { "fur"', select(2, mg.load "b"), 1, true)
    folder_mod(files, "b", 'version = "2", author = "A", license = "MIT", homepage = "none"')
    assert(mg.load { "a", "b" })
    assert.matches('needs the mod "b"; unload "a" first', select(2, mg.unload "b"))
    assert.equal("base b a", names(mg.list "mod"))
  end)

  it("may not define a name that another has", function()
    files["a.lua"], files["b.lua"] = 'tag "blob.tail.x" {}', '\n\ntag "blob.tail.x" {}'
    assert(mg.load "a.lua")
    assert.matches("^b.lua:3: blob.tail.x: is already defined at a.lua:1", select(2, mg.load "b.lua"))
  end)

  it("leaves nothing behind when it fails", function()
    local before = mg.content_hash()
    for _, ending in ipairs { 'error "oops"', 'tag "blob.tail.y" { bad = 1 }' } do
      files["a.lua"] = 'tag "blob.tail.x" {} extend "blob.ears" { genes = { g = { 0, 1 } } } ' .. ending
      files["good.lua"] = 'tag "blob.tail.good" {}'
      assert.is_nil(mg.load { "good.lua", "a.lua" })
      assert.equal(before, mg.content_hash())
      assert.equal("curly limp", tails())
      assert.is_nil(mg.species("blob"):random({ seed = 1 }):genes().ears.g)
    end
  end)

  it("is replaced by loading it again, kept if that fails, and removed by unloading", function()
    local before = mg.content_hash()
    files["a.lua"] = 'tag "blob.tail.first" {} override "blob.tail.limp" { level = 9 }'
    assert(mg.load "a.lua")
    files["a.lua"] = 'tag "blob.tail.second" {}'
    assert(mg.load "a.lua")
    files["a.lua"] = 'tag "blob.tail.third" {'
    assert.is_nil(mg.load "a.lua")
    assert.equal("curly limp second", tails())
    assert.equal(0, mg.list("tag", "blob.tail")[2].level)
    assert.not_equal(before, mg.content_hash())
    assert(mg.unload "a.lua")
    assert.equal(before, mg.content_hash())
    assert.equal("unknown_mod", select(3, mg.unload "a.lua"))
    assert.matches("built-in content cannot be unloaded", select(2, mg.unload "base"), 1, true)
  end)

  it("is not taken for loaded or empty after a slip in the call", function()
    assert.error_matches(function()
      mg:load "a.lua"
    end, "load: call it with a dot")
    assert.error_matches(function()
      mg.load { path = "a.lua" }
    end, "load: expected a string, or a list")
    assert.error_matches(function()
      mg.list("tag", "ears")
    end, 'did you mean "blob.ears"')
  end)

  it("is known by any spelling of its path, and hashes alike in any folder and from any editor", function()
    local folder <close> = helpers.folder()
    local source = 'tag "critter.ears.café" {\n  doc = [[très\nlong]],\n}\n'
    local clean, windows = require("morphogen").new(), require("morphogen").new()
    assert(clean.load(folder:write("a/mod.lua", source)))
    assert(windows.load(folder:write("Zoë's mods/crème.lua", "\u{FEFF}" .. source:gsub("\n", "\r\n"))))
    assert.equal(clean.content_hash(), windows.content_hash())
    local pet = windows.species("critter"):random { seed = 1, tags = { ears = "café" } }
    assert.equal("café", clean.decode(pet:encode "json"):tags().ears)
    assert(clean.load(folder.path .. "/a/../a/mod.lua"))
    assert(clean.unload(folder.path .. "/a/./mod.lua"))
    assert.equal("base", names(clean.list "mod"))
  end)

  it("changes the hash by a change to a function alone", function()
    files["a.lua"] = 'tag "blob.tail.x" { express = function() return { ball { radius = 1 } } end }'
    assert(mg.load "a.lua")
    local before = mg.content_hash()
    files["a.lua"] = files["a.lua"]:gsub("1", "2")
    assert(mg.load "a.lua")
    assert.not_equal(before, mg.content_hash())
  end)

  it("extends a chromosome with genes, choices and parts of its own", function()
    files["a.lua"] = [[
      extend "blob.ears" {
        genes = { tuft = { 0, 1, default = 0.25 }, earShape = { choices = { "frilled" } } },
        express = function(genes) return ball { radius = genes.tuft } end,
      }
      tag "blob.ears.frilly" { genes = { earShape = "frilled" } }]]
    assert(mg.load "a.lua")
    local pet = mg.species("blob"):random { seed = 1, tags = { ears = "frilly" } }
    assert.equal("frilled", pet:genes().ears.earShape)
    local items = content.express(pet, "ears")
    assert.same({ "sweep", { kind = "ball", radius = 0.25 } }, { items[1].kind, items[2] })
  end)

  it("reads the files that its extension names from its own folder", function()
    local world, library = getmetatable(mg).world, require "morphogen.content"
    folder_mod(files, "art", "", '\nextend "blob" { doc = "skin.txt" }')
    files["art/skin.txt"], files["base/skin.txt"] = "the mod's", "the base's"
    assert(mg.load "art")
    local blob = library.get(world, "species", "blob")
    assert.equal("the mod's", library.read(world, blob, "skin.txt", 99, "doc"))
    assert.equal("the base's", library.read(world, blob, "skin.txt", 99))
    local _, failure = pcall(library.read, world, blob, "../base/skin.txt", 99, "doc")
    assert.matches("^art/init.lua:2: blob.doc: .*outside", failure.message)
  end)

  it("is private to one instance", function()
    files["a.lua"] = 'tag "blob.tail.x" {}'
    assert(mg.load "a.lua")
    assert.equal("curly limp", names(content.new().list("tag", "blob.tail")))
  end)
end)

describe("a host's own tables", function()
  local function vandal(genes, context)
    local width = genes.tailWidth
    genes.tailWidth, context.genes.ears = nil, nil
    return { { kind = "ball", radius = width } }
  end

  it("make every declaration", function()
    local mg = content.new()
    local tall = { kind = "tag", name = "cub.crest.tall", genes = { height = { 0.5, 0.6 } } }
    assert(mg.define {
      { kind = "species", name = "cub" },
      { kind = "chromosome", name = "cub.crest", genes = { height = { 0, 1 } } },
      tall,
      { kind = "archetype", name = "cub.king", tags = { crest = "tall" } },
      { kind = "grammar", name = "twig", axiom = "F", rules = { "F -> FF" } },
    })
    tall.genes.height[1] = 0
    assert(mg.define { kind = "extend", name = "cub.crest", genes = { lean = { 0, 9, default = 4 } } })
    assert(mg.define { kind = "override", name = "blob.tail.limp", express = vandal })
    local cub = mg.species("cub"):random { seed = 1 }
    assert.same({ "king" }, cub:archetypes())
    assert.same({ 0.5, 0.6 }, mg.list("tag", "cub")[1].genes.height)
    assert.equal(4, cub:genes().crest.lean)
    assert.equal("FFFF", tostring(mg.grammar("twig"):derive(2)))
    local limp = mg.species("blob"):random { seed = 1, tags = { tail = "limp" } }
    assert.same({ { kind = "ball", radius = 0.05 } }, content.express(limp, "tail"))
    assert(mg.unload "host")
    assert.equal("blob", names(mg.list "species"))
  end)

  it("are checked as files are, and blamed on the line that gave them", function()
    local mg = content.new()
    local line = debug.getinfo(1, "l").currentline + 1
    local _, message, name = mg.define { kind = "tag", name = "blob.ears.x", genes = { earLenght = 1 } }
    assert.matches("mods_spec.lua:" .. line .. ": blob.ears.x.genes.earLenght", message)
    assert.equal("bad_content", name)
    local loop = { kind = "tag", name = "blob.ears.x" }
    loop.genes = loop
    for expected, given in pairs { ["holds itself"] = loop, ['did you mean "tag"'] = { kind = "tga", name = "x" } } do
      assert.error_matches(function()
        mg.define(given)
      end, expected)
    end
  end)

  it("define a species in one piece, again and again", function()
    local mg = content.new()
    for size = 1, 2 do
      local chromosomes = { body = { genes = { size = { 0, 9 } }, tags = { only = { genes = { size = size } } } } }
      local pet = mg.species({ name = "dot", chromosomes = chromosomes }):random { seed = 1 }
      assert.same({ body = { size = size } }, mg.decode(pet:encode()):genes())
    end
  end)
end)
