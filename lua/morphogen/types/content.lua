---@meta _
-- luacheck: ignore 1.. 212
-- The declarations that a content file can make, for editors. docs/modders.md explains them.

---One value, `{ low, high }`, or for a choice a list of names.
---@alias morphogen.GeneValue number|string|number[]|string[]

---@class morphogen.GeneFields
---@field [1]? number the lower hard bound
---@field [2]? number the upper hard bound
---@field default? morphogen.GeneValue for tags that leave the gene out, and genomes from before it
---@field integer? boolean
---@field angle? boolean wraps round; from 0 to 360 unless it has other bounds
---@field choices? string[]|"pattern"|"grammar"
---@field doc? string
---@field was? string|string[] old names
---@field renamed_choices? table<string, string> new names by old

---@class morphogen.ExpressContext
---@field age number from 0 (baby) to 2 (adult), for a creature
---@field body morphogen.Landmarks|{ height: number, head: number, trunk: number } not for an early chromosome
---@field worn table<string, morphogen.WornFields> how each pattern is worn, by its name
---@field palette morphogen.Palette not for an early chromosome
---@field tags table<string, string> by chromosome
---@field genes table<string, table<string, any>> by chromosome
---@field random fun(name: string|integer, low?: number, high?: number): number this individual's number for a name

---@alias morphogen.Express fun(genes: table<string, any>, context: morphogen.ExpressContext): table|false?

---@class morphogen.TagFields
---@field genes? table<string, morphogen.GeneValue>
---@field former? table<string, morphogen.GeneValue> ranges that it once had, which `vet` still accepts
---@field rarity? "common"|"uncommon"|"rare"|"epic"|"legendary"
---@field weight? number in place of a rarity; common is 1
---@field level? integer the keeper's level that unlocks it
---@field express? morphogen.Express in place of the chromosome's
---@field doc? string
---@field was? string|string[] old names

---@class morphogen.ChromosomeFields
---@field genes? table<string, morphogen.GeneFields>
---@field express? morphogen.Express
---@field default? string the tag for genomes from before this chromosome
---@field early? boolean runs before the palette and the body's measures are known
---@field tags? table<string, morphogen.TagFields>
---@field like? string another chromosome, whose genes, `express` and tags this one shares
---@field only? string|string[] the shared tags to keep
---@field except? string|string[] the shared tags to leave out
---@field weights? table<string, number> by tag, in place of its own weight
---@field doc? string
---@field was? string|string[] old names

---Its list holds the names of its parameters.
---@class morphogen.PlantModuleFields
---@field [integer] string
---@field defaults? table<string, number> for parameters that an older save lacks
---@field event? string raised at its birth
---@field attached? boolean a cut of the node just before it takes it too

---@class morphogen.PlantFields
---@field axiom? string
---@field rules? string[]
---@field decompose? string[]
---@field tables? table<string, string|string[]> rules to switch between
---@field schedule? table the tables in turn, each with its days
---@field modules? table<string, morphogen.PlantModuleFields>
---@field constants? table<string, number>
---@field let? table<string, string|number> named formulas for poses
---@field root? morphogen.PoseFields
---@field passes? table[] each with `from`, perhaps `during`, and formulas by module
---@field tick? number days between runs of the rules
---@field pace? string|number days of growth in a day
---@field seedling? number days of growth that it sprouts with
---@field mature? number days
---@field joints? integer the most that its rig has; no limit by default
---@field setting? (morphogen.BoxObstacle|morphogen.PoleObstacle)[] the surroundings that tools grow it in
---@field view? morphogen.ViewFields
---@field angle? number degrees
---@field ignore? string symbols that contexts pass over
---@field consider? string the only symbols that contexts see

---@class morphogen.SpeciesFields
---@field name? string only for `mg.species`
---@field body? morphogen.BodyFields
---@field plant? morphogen.PlantFields
---@field chromosomes? table<string, morphogen.ChromosomeFields>
---@field doc? string
---@field was? string|string[] old names

---@class morphogen.ArchetypeFields
---@field tags table<string, string|string[]> by chromosome
---@field doc? string
---@field was? string|string[] old names

---@alias morphogen.ViewFields { yaw?: number, pitch?: number, backdrop?: morphogen.Color }

---@class morphogen.GrammarFields
---@field dialect? "houdini"|"cpfg"|"fractint" the tool that it was written for
---@field axiom? string unless the rules hold it
---@field rules? string|string[]
---@field steps? integer
---@field constants? table<string, number>
---@field modules? table long names, and what modules do
---@field ignore? string|string[]
---@field consider? string|string[]
---@field decompose? string|string[]
---@field interpret? string|string[]
---@field tables? table<string, string|string[]>
---@field schedule? table
---@field angle? number|string degrees
---@field step? number|string metres
---@field width? number|string
---@field taper? number|string
---@field tropism? { direction?: number[], elasticity: number|string }
---@field colors? morphogen.Color[]
---@field view? morphogen.ViewFields
---@field doc? string

---What a mod's manifest.lua returns.
---@class morphogen.ManifestFields
---@field name string
---@field version? string
---@field doc? string
---@field author? string
---@field license? string
---@field homepage? string
---@field dependencies? string[] such as "fur" or "tails >= 2.1"
---@field files? string[] init.lua by default
---@field reserved? string a file that lists the names which do not give way to other mods

---@param name string
---@return fun(fields: morphogen.SpeciesFields)
function species(name) end

---@param name string "species.chromosome"
---@return fun(fields: morphogen.ChromosomeFields)
function chromosome(name) end

---@param name string "species.chromosome.tag"
---@return fun(fields: morphogen.TagFields)
function tag(name) end

---@param name string "species.archetype"
---@return fun(fields: morphogen.ArchetypeFields)
function archetype(name) end

---@param name string
---@return fun(fields: morphogen.PatternFields)
function pattern(name) end

---@param name string
---@return fun(fields: morphogen.GrammarFields)
function grammar(name) end

---Adds to a definition, and replaces nothing.
---@param name string
---@return fun(fields: morphogen.ChromosomeFields|morphogen.TagFields|morphogen.SpeciesFields|table)
function extend(name) end

---Replaces all the fields of a definition.
---@param name string
---@return fun(fields: morphogen.ChromosomeFields|morphogen.TagFields|morphogen.SpeciesFields|table)
function override(name) end

---Runs another of the mod's files, once, and gives its value.
---@param path string relative to this file
---@return any
function include(path) end

---@param x number
---@param low number
---@param high number
---@return number
function math.clamp(x, low, high) end

---@param from number
---@param to number
---@param amount number
---@return number
function math.mix(from, to, amount) end

---@param from number
---@param to number
---@param x number
---@return number
function math.smoothstep(from, to, x) end

---Unlike `^`, the same on every machine.
---@param base number
---@param exponent number
---@return number
function math.pow(base, exponent) end

---@param x number
---@return number
function math.cbrt(x) end

---@param x number
---@return number
function math.tanh(x) end
