local mg = require "morphogen"
local support = require "spec.support"

local PNG, GLB = "\137PNG", "glTF"

describe("the command line", function()
  local folder

  before_each(function()
    folder = support.folder()
  end)

  after_each(function()
    local _ <close> = folder
  end)

  local function run(words)
    local line = words:gsub("morphogen", support.quote(support.BUILD .. "/bin/morphogen"))
    return support.shell(("cd %s && %s"):format(folder.path, line))
  end

  local function succeed(words)
    local status, output, complaints = run(words)
    assert.same({ 0, "" }, { status, complaints })
    return output
  end

  local function read(name)
    return support.read(folder.path .. "/" .. name)
  end

  local function pet(seed)
    return mg.species("critter"):random { seed = seed }
  end

  it("hatches the pet that the library does, to the byte", function()
    assert.equal(pet(1):encode() .. "\n", succeed "morphogen hatch --seed 1 -o a.glb -o a.PNG --size 64")
    local model <close> = pet(1):build()
    assert.is_true(model:encode "glb" == read "a.glb")
    assert.is_true(model:render({ size = 64 }):encode() == read "a.PNG")
  end)

  it("picks a seed when given none, and reports it", function()
    local _, code, report = run "morphogen hatch"
    assert.equal(pet(math.tointeger(report:match "^seed (%d+)\n$")):encode() .. "\n", code)
  end)

  it("takes a negative number as an option's value", function()
    assert.equal(pet(-7):encode() .. "\n", succeed "morphogen hatch --seed -7 --yaw -115")
  end)

  it("understands names as people type them", function()
    local tags =
      mg.decode(succeed "morphogen hatch Critter --seed fluffy --tag Ears=Rabbit --tag 'pattern=tropical fish'"):tags()
    assert.same({ "rabbit", "tropical_fish" }, { tags.ears, tags.pattern })
  end)

  it("breeds from codes, files and standard input", function()
    local expected = mg.breed(pet(1), pet(2), { seed = 3 }):encode() .. "\n"
    folder:write("mum.bin", pet(1):encode "binary")
    assert.equal(expected, succeed("morphogen breed mum.bin " .. pet(2):encode() .. " --seed 3"))
    assert.equal(
      expected,
      succeed "(morphogen hatch --seed 1; morphogen hatch --seed 2) | morphogen breed - - --seed 3"
    )
  end)

  it("shows a genome as text and as JSON", function()
    local shown = succeed("morphogen show " .. pet(1):encode())
    assert.matches("\nears: " .. pet(1):tags().ears .. "\n", shown)
    assert.equal(pet(1), mg.decode(succeed "morphogen hatch --seed 1 | morphogen show - --json"))
  end)

  it("loads mods", function()
    folder:write("mod.lua", 'tag "critter.color.moss" { genes = { coatHue = 150 } }')
    local code = succeed "morphogen hatch --seed 1 --mod mod.lua --tag color=moss"
    assert.equal(150, mg.decode(code):genes().color.coatHue)
  end)

  it("loads mods that need each other in any order, and takes their names as they are spelt", function()
    folder:write("a.lua", 'tag "critter.hat.Top-Hat" {}')
    folder:write("b.lua", 'chromosome "critter.hat" { tags = { none = {} } }')
    local code = succeed "morphogen hatch --seed 1 --mod a.lua --mod b.lua --tag hat=Top-Hat"
    assert.matches("Top-Hat", mg.decode(code):encode "json", 1, true)
  end)

  it("grows a plant's genome to make its model", function()
    succeed "morphogen hatch pepper --seed 1 --days 3 --quality low -o pepper.glb -o pepper.txt"
    local plant = mg.decode(read "pepper.txt"):sprout()
    plant:grow(3)
    assert(plant:build({ quality = "low" }):encode "glb" == read "pepper.glb")
  end)

  it("draws a pattern", function()
    succeed "morphogen pattern giraffe --seed 1 --size 64 -o coat.png"
    assert.is_true(mg.pattern("giraffe"):render({ seed = 1, size = 64 }):encode() == read "coat.png")
  end)

  it("grows a grammar file", function()
    folder:write("twig.lua", 'grammar "twig" { axiom = "F", rules = { "F -> F[+F]F" }, steps = 3 }')
    succeed "morphogen grow twig.lua --steps 1 --seed 1 -o twig.txt -o twig.svg -o twig.glb -o twig.png --size 32"
    assert.equal("F[+F]F\n", read "twig.txt")
    assert.matches("<svg", read "twig.svg")
    assert.same({ GLB, PNG }, { read("twig.glb"):sub(1, 4), read("twig.png"):sub(1, 4) })
  end)

  local code = pet(1):encode()
  local REFUSALS = {
    { "hatch --seed 1 --tag ears=rabit -o a.glb", 2, 'did you mean "rabbit"' },
    { "hatch --tag ears", 2, "expected CHROMOSOME=TAG" },
    { "hatch criter", 2, 'did you mean "critter"' },
    { "hatch --age elderly -o a.glb", 2, "age" },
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
      local status, output, complaints = run("morphogen " .. words)
      assert.matches("^morphogen: [^\n]*\n$", complaints)
      assert.matches(cause, complaints, 1, true)
      assert.same({ expected_status, "", {} }, { status, output, folder:names() })
    end)
  end

  it("gives an example in every command's help", function()
    local count = 0
    for name in succeed("morphogen --help"):gmatch "\n   (%l+)  " do
      assert.matches("Example:\n.*morphogen " .. name, succeed("morphogen " .. name .. " --help"))
      count = count + 1
    end
    assert.equal(12, count)
  end)
end)
