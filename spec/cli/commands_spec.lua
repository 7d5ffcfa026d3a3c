local mg = require "morphogen"

local PNG, GLB = "\137PNG", "glTF"

describe("the command line", function()
  local cli = require "spec.helpers.command"(before_each, after_each)

  local function pet(seed)
    return mg.species("critter"):random { seed = seed }
  end

  it("hatches the pet that the library does, to the byte", function()
    local run = { cli:run "morphogen hatch --seed 1 -o a.glb -o a.PNG --size 64" }
    assert.same({ 0, pet(1):encode() .. "\n", "" }, run)
    local model <close> = pet(1):build()
    assert.is_true(model:encode "glb" == cli:read "a.glb")
    assert.is_true(model:render({ size = 64 }):encode() == cli:read "a.PNG")
  end)

  it("picks a seed when given none, and reports it", function()
    local _, code, report = cli:run "morphogen hatch"
    assert.equal(pet(math.tointeger(report:match "^seed (%d+)\n$")):encode() .. "\n", code)
  end)

  it("takes a negative number as an option's value", function()
    assert.equal(pet(-7):encode() .. "\n", (cli:succeed "morphogen hatch --seed -7 --yaw -115"))
  end)

  it("understands names as people type them", function()
    local tags =
      mg.decode(cli:succeed "morphogen hatch Critter --seed fluffy --tag Ears=Rabbit --tag 'pattern=tropical fish'")
        :tags()
    assert.same({ "rabbit", "tropical_fish" }, { tags.ears, tags.pattern })
  end)

  it("finds a clip by its own spelling, and else as it may be typed", function()
    cli:write(
      "mod.lua",
      [[extend "critter" { body = { clips = {
      { name = "Nod", duration = 1, joints = { head = { pitch = 30 } } },
      { name = "Walk", duration = 1, joints = { head = { roll = 30 } } },
    } } }]]
    )
    local mine = mg.new()
    assert(mine.load(cli.folder.path .. "/mod.lua"))
    local model <close> = mine.species("critter"):random({ seed = 1 }):build { quality = "low" }
    for typed, clip in pairs { Walk = "Walk", nod = "Nod", IDLE = "idle" } do
      cli:succeed("morphogen hatch --seed 1 --mod mod.lua --quality low --size 24 -o a.png --clip " .. typed)
      assert.is_true(model:encode("png", { size = 24, clip = clip }) == cli:read "a.png", typed)
    end
  end)

  it("gathers the tags of one chromosome, however they are written", function()
    local expected = mg.species("critter"):random { seed = 5, tags = { ears = { "cat", "fox", "elf" }, tail = "puff" } }
    local code = cli:succeed "morphogen hatch --seed 5 --tag ears=cat,fox,tail=puff --tag ears.elf"
    assert.equal(expected, mg.decode(code))
  end)

  it("favours a tag in a nest", function()
    local expected = mg.breed(pet(1), pet(2), { seed = 1, nest = { ears = { elf = 0.5, fin = 0.5 }, tail = "puff" } })
    local line = ("morphogen breed %s %s --seed 1 --nest ears=elf:0.5,fin:.5 --nest tail=puff"):format(pet(1), pet(2))
    assert.equal(expected, mg.decode(cli:succeed(line)))
  end)

  it("reads a code from a pipe that has a name #posix", function()
    assert.equal(pet(1), mg.decode(cli:succeed "morphogen hatch --seed 1 | morphogen show /dev/stdin --json"))
  end)

  it("reads files that were saved as UTF-16", function()
    local as_utf8 = require("morphogen.cli.sources").as_utf8
    assert.equal("aé\u{1F430}", as_utf8 "\xFF\xFEa\0\xE9\0\x3D\xD8\x30\xDC")
    assert.equal("aé", as_utf8 "\xFE\xFF\0a\0\xE9")
    cli:write("pet.txt", "\xFF\xFE" .. (pet(1):encode() .. "\r\n"):gsub(".", "%0\0"))
    assert.equal(pet(1), mg.decode(cli:succeed "morphogen show pet.txt --json"))
  end)

  it("takes a saved plant for its genome, and shows it as it was saved", function()
    local plant = mg.species("fern"):random({ seed = 1 }):sprout()
    cli:write("a.plant", plant:encode())
    assert.equal(plant:genome(), mg.decode(cli:succeed "morphogen show a.plant --json --quality low -o a.glb"))
    assert.is_true(plant:build({ quality = "low" }):encode "glb" == cli:read "a.glb")
  end)

  it("says that a saved garden is not one plant", function()
    cli:write("a.plant", mg.garden():encode())
    assert.same(
      { 1, "", "morphogen: a.plant is a saved garden; give one plant, or a code\n" },
      { cli:run "morphogen show a.plant" }
    )
  end)

  it("warns when a model leaves out what a missing mod gave", function()
    cli:write("mod.lua", 'chromosome "critter.hat" { tags = { tall = {} } }')
    local _, warning = cli:succeed "morphogen --mod mod.lua hatch --seed 1 | morphogen show - --quality low -o a.glb"
    local expected = "no loaded mod defines its chromosome hat; is an mg.load or a --mod missing?"
    assert.equal("morphogen: warning: " .. expected .. "\n", warning)
  end)

  it("reports the seed that it picked when content fails on it", function()
    cli:write("mod.lua", 'chromosome "critter.hat" { tags = { tall = {} }, express = function() error "oh" end }')
    local status, _, complaint = cli:run "morphogen hatch --mod mod.lua -o a.glb"
    assert.equal(1, status)
    assert.matches("^morphogen: mod.lua:1: [^\n]*oh[^\n]* %(seed %d+%)\n$", complaint)
  end)

  it("breeds from codes, files and standard input", function()
    local expected = mg.breed(pet(1), pet(2), { seed = 3 }):encode() .. "\n"
    cli:write("mum.bin", pet(1):encode "binary")
    assert.equal(expected, (cli:succeed("morphogen breed mum.bin " .. pet(2):encode() .. " --seed 3")))
    assert.equal(
      expected,
      (cli:succeed "(morphogen hatch --seed 1; morphogen hatch --seed 2) | morphogen breed - - --seed 3")
    )
  end)

  it("shows a genome as text and as JSON", function()
    local shown = cli:succeed("morphogen show " .. pet(1):encode())
    assert.matches("\nears: " .. pet(1):tags().ears .. "\n", shown)
    assert.matches("\ntags: [^\n]*ears=" .. pet(1):tags().ears, shown:sub(-300))
    assert.equal(pet(1), mg.decode(cli:succeed "morphogen hatch --seed 1 | morphogen show - --json"))
  end)

  it("loads mods", function()
    cli:write("mod.lua", 'tag "critter.color.moss" { genes = { coatHue = 150 } }')
    local code = cli:succeed "morphogen hatch --seed 1 --mod mod.lua --tag color=moss"
    assert.equal(150, mg.decode(code):genes().color.coatHue)
  end)

  it("loads mods that need each other in any order, and takes their names as they are spelt", function()
    cli:write("a.lua", 'tag "critter.hat.Top-Hat" {}')
    cli:write("b.lua", 'chromosome "critter.hat" { tags = { none = {} } }')
    local code = cli:succeed "morphogen hatch --seed 1 --mod a.lua --mod b.lua --tag hat=Top-Hat"
    assert.matches("Top-Hat", mg.decode(code):encode "json", 1, true)
  end)

  it("takes a content file for a name, along with the mods that stand on it", function()
    cli:write("a.lua", 'species "moth" { chromosomes = { wings = { tags = { plain = {} } } } }')
    cli:write("b.lua", 'tag "moth.wings.lace" {}')
    local code = cli:succeed "morphogen hatch a.lua --mod b.lua --mod a.lua --seed 1 --tag wings=lace"
    assert.matches('"species": "moth".*"lace"', mg.decode(code):encode "json")
    assert.matches("^tag moth.wings.lace [^\n]*\n$", (cli:succeed "morphogen list b.lua --mod a.lua"))
    assert.matches("a.lua declares no pattern", select(3, cli:run "morphogen pattern a.lua -o a.png"))
  end)

  it("grows a plant's genome to make its model", function()
    cli:succeed "morphogen hatch pepper --seed 1 --days 3 --quality low -o pepper.glb -o pepper.txt"
    local plant = mg.decode(cli:read "pepper.txt"):sprout()
    plant:grow(3)
    assert(plant:build({ quality = "low" }):encode "glb" == cli:read "pepper.glb")
  end)

  it("roots a cutting, and carries on with it", function()
    cli:succeed "morphogen grow pepper --seed 1 --days 22 --prune 4@20 --root --light 0.5 -o a.plant -o a.txt"
    local mother = mg.decode(cli:read "a.txt"):sprout()
    mother:grow(20, { light = 0.5 })
    local plant = mother:prune(4):root { light = 0.5 }
    plant:grow(2)
    assert.equal(plant:hash(), mg.restore(cli:read "a.plant"):hash())
  end)

  it("grows by a chosen table of rules", function()
    cli:write("a.lua", 'grammar "a" { axiom = "A", tables = { up = { "A -> F" }, down = { "A -> G" } } }')
    assert.equal("G\n", (cli:succeed "morphogen grow a.lua --steps 1 --seed 1 --table down"))
  end)

  it("draws a pattern", function()
    cli:succeed "morphogen pattern giraffe --seed 1 --size 64 -o coat.png"
    assert.is_true(mg.pattern("giraffe"):render({ seed = 1, size = 64 }):encode() == cli:read "coat.png")
  end)

  it("grows a grammar file", function()
    cli:write("twig.lua", 'grammar "twig" { axiom = "F", rules = { "F -> F[+F]F" }, steps = 3 }')
    cli:succeed "morphogen grow twig.lua --steps 1 --seed 1 -o twig.txt -o twig.svg -o twig.glb -o twig.png --size 32"
    assert.equal("F[+F]F\n", cli:read "twig.txt")
    assert.matches("<svg", cli:read "twig.svg")
    assert.same({ GLB, PNG }, { cli:read("twig.glb"):sub(1, 4), cli:read("twig.png"):sub(1, 4) })
  end)

  local code = pet(1):encode()
  local REFUSALS = {
    { "hatch --seed 1 --tag ears=rabit -o a.glb", 2, 'did you mean "rabbit"' },
    { "hatch --tag ears", 2, "expected CHROMOSOME=TAG" },
    { "hatch unicorn", 2, "give --archetype unicorn" },
    { "hatch criter", 2, 'did you mean "critter"' },
    { "hatch --tag ears=mine", 2, "for content of your own, add --mod FILE" },
    { "hatch --age elderly", 2, 'morphogen: --age: unknown name "elderly"' },
    { "hatch --wildness 2", 2, "morphogen: --wildness: expected a number from 0 to 1" },
    { "hatch --yaw 0,5", 2, '--yaw: expected a number, got "0,5"; write decimals with a point' },
    { "hatch --clip wlak -o a.png", 2, 'morphogen: --clip: unknown clip "wlak"' },
    { "hatch --days 3 -o a.glb", 2, "--days is for plants" },
    { "hatch fern --age baby -o a.glb", 2, "--age is for creatures" },
    { "grow fern --limit 9", 2, "--limit is for grammars" },
    { "grow critter.antler --prune 1", 2, "--prune is for plants" },
    { "grow " .. code .. " --tag ears=cat", 2, "--tag is for a new genome" },
    { "bake 1 -o a.glb", 2, "give --format glb" },
    { "new tag horns.mine --like rabbit", 2, "critter.ears.rabbit is not a tag of critter.horns" },
    { "hatch --sead 1", 2, "--seed" },
    { "hatch -o a.glb -o a.jpeg", 2, "a.jpeg: the name must end in .glb" },
    { "hatch -o a.glb -o missing/a.png", 1, "cannot write missing/a.png: No such file" },
    { "hatch --mod missing.lua", 1, "missing.lua" },
    { "hatch --seed 1 >/dev/full", 1, "cannot write to standard output" },
    { "hach", 2, 'did you mean "hatch"' },
    { "show " .. code:sub(1, -9) .. " -o a.glb", 1, "damaged or cut short" },
    { "show pet.txt", 1, "cannot read pet.txt" },
    { "pattern girafe -o a.png", 2, 'did you mean "giraffe"' },
  }
  for _, refusal in ipairs(REFUSALS) do
    local words, expected_status, cause = table.unpack(refusal)
    it(("refuses `%s` in one line, and writes nothing"):format(words:sub(1, 50)), function()
      local status, output, complaints = cli:run("morphogen " .. words)
      assert.matches("^morphogen: [^\n]*\n$", complaints)
      assert.matches(cause, complaints, 1, true)
      assert.same({ expected_status, "", {} }, { status, output, cli.folder:names() })
    end)
  end

  it("names a module that is not installed #needs_lua", function()
    local status, _, complaint = cli:run "LUA_PATH='./?.lua' morphogen hatch"
    assert.equal(1, status)
    assert.matches("^morphogen: the Lua module argparse is not installed[^\n]*\n$", complaint)
  end)

  it("gives an example in every command's help", function()
    local count = 0
    for name in cli:succeed("morphogen --help"):gmatch "\n   (%l+)  " do
      assert.matches("Example:\n.*morphogen " .. name, (cli:succeed("morphogen " .. name .. " --help")))
      count = count + 1
    end
    assert.equal(12, count)
  end)
end)
