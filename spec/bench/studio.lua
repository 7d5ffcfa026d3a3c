-- The studio's size, and its speed beside the bare npm package in the same Chromium. That has no GPU, so the targets
-- are for all but the rasterising, and the rows that include it in software stand apart.
local helpers = require "spec.helpers"
local json = require "dkjson"

return function(bench)
  local status, output, complaints = helpers.shell "make --silent studio >&2 && node spec/studio/measure.mjs"
  assert(status == 0, complaints)
  local times = json.decode(output)
  local page <close> = assert(io.open "build/dist/studio.html")
  bench.report("The studio's file", page:seek "end" / 1e6, "MB", { most = 5 })

  local starts, builds, twice = "times the package's cold start", "times one build", { most = 2 }
  bench.report("The package's cold start", times.packageStart, "ms")
  bench.report("The studio's first pet", times.firstPet / times.packageStart, starts, twice)
  bench.report("  with rasterising in software", times.firstPetDrawn / times.packageStart, starts)
  bench.report("One build of a pet in WebAssembly", times.build, "ms")
  bench.report("From a move of a gene's slider to its frame", times.gene / times.build, builds, twice)
  bench.report("  with rasterising in software", times.geneDrawn / times.build, builds)
  bench.report("From a move of a grammar's constant to its frame", times.constant / times.build, builds, twice)
  local coated = "times one build in that pattern"
  bench.report("From a move of a pattern's feed to its frame", times.feed / times.coatedBuild, coated, twice)
end
