-- The body template: all that the individuals of one species share at one quality. Its source meshes or imports the
-- adult, and this module adds a survey of it, and what lies under each texel of the coat.
local Cache = require "morphogen.support.cache"
local content = require "morphogen.content"
local defaults = require "morphogen.base.defaults"
local survey = require "morphogen.creature.survey"
local tables = require "morphogen.support.tables"
local texels = require "morphogen.creature.texels"
local work = require "morphogen.support.work"

local template = {}

---@class morphogen.Joint
---@field name string
---@field parent? string
---@field position morphogen.Vector at rest, in the world; no joint is turned at rest

---@class morphogen.Socket
---@field position morphogen.Vector
---@field normal? morphogen.Vector only on the skin
---@field adult? morphogen.Vector its position on the template
---@field rotation morphogen.Rotation
---@field scale number
---@field joint string
---@field mirror_joint? string the joint of its twin on the -X side, if it has one

---One individual's body at rest.
---@class morphogen.BodyForm
---@field mesh morphogen.Mesh with the template's triangles, UVs and weights
---@field joints morphogen.Joint[] parents first
---@field sockets table<string, morphogen.Socket>
---@field primitives? table[] further pieces that an artist made
---@field owned? any[] what else to free with the model
---@field bone_socket? fun(name: string): morphogen.Socket? the socket that the name of an artist's bone stands for
---@field socket_advice? fun(name: string): string another way to add a missing socket, as ", or ..."
---@field warnings? string[]
---@field target_names? string[] of the morph targets that the mesh and those pieces share
---@field [string] any

---@class morphogen.BodySource
---@field variant? fun(world: morphogen.World, species: table, age: number): string for ages meshed differently
---@field template fun(world: morphogen.World, species: table, options: table): morphogen.Template
---@field measure fun(template: morphogen.Template, age: number, proportions: table[]): table
---@field fit fun(made: table, age: number, changes: table[], threads: integer, palette: table): morphogen.BodyForm
---@field clips fun(template: morphogen.Template, form: morphogen.BodyForm): morphogen.BodyClips

---@class morphogen.Template
---@field mesh morphogen.Mesh the skinned adult
---@field joints morphogen.Joint[]
---@field occlusion? morphogen.Grid with a value for each vertex
---@field sockets table<string, { position: morphogen.Vector, normal: any, scale: number? }> a normal means on the skin
---@field head string the head's joint
---@field source? morphogen.BodySource
---@field survey? morphogen.Survey
---@field look? morphogen.BodyLook
---@field texels? { face: morphogen.Texels?, rest: morphogen.Texels? }
---@field [string] any

---What a body paints for itself.
---@class morphogen.BodyLook
---@field masks table<string, string>
---@field paint? morphogen.Paint
---@field shade? morphogen.Paint
---@field finish_scale? number how much larger than usual the marks of its finish are

local MOST_CACHED = 16

-- A shared finish is drawn for a body of size 1, and is scaled for one that differs by more than this factor.
local SAME_SIZE = 1.4

---@param world morphogen.World
---@param species morphogen.Definition
---@return boolean
local function shares_chromosomes(world, species)
  for _, chromosome in ipairs(content.all(world, "chromosome", species.name)) do
    if chromosome.like then
      return true
    end
  end
  return false
end

---@param body morphogen.BodyFields
---@param shares boolean
---@return morphogen.BodyLook
local function look_of(body, shares)
  local usual = shares and defaults.sharing or { masks = {} }
  return {
    masks = tables.merged(defaults.masks, usual.masks, body.masks),
    paint = body.paint or usual.paint,
    shade = body.shade or usual.shade,
  }
end

---@param world morphogen.World
---@param species morphogen.Definition
---@param source morphogen.BodySource
---@param options { quality: string, threads: integer, variant: string? }
---@return morphogen.Template
local function make(world, species, source, options)
  local made = work.step(0.5, source.template, world, species, options)
  local shares = shares_chromosomes(world, species)
  made.source, made.look = source, look_of(species.body, shares)
  made.head = made.head or species.body.head
  made.survey = survey.of(made, shares)
  local size = made.survey.landmarks.size
  made.look.finish_scale = shares and math.max(size, 1 / size) > SAME_SIZE and size or nil
  made.texels = texels.gather(species, made, options)
  return made
end

---@param world morphogen.World
---@param species morphogen.Definition
---@param options { age: number, quality: string, threads: integer }
---@return morphogen.Template
function template.get(world, species, options)
  local source = work.load(species.body.models and "morphogen.creature.artist" or "morphogen.creature.sculpt")
  local variant = source.variant and source.variant(world, species, options.age)
  local cache = Cache.of(world, "templates", MOST_CACHED)
  local key = ("%p %s %s"):format(species.body, options.quality, variant)
  local entry = cache:get(key)
  if not entry then
    local _ <close> = work.share(0.4)
    local settings = { quality = options.quality, threads = options.threads, variant = variant }
    -- The entry holds the body, so that no other table takes its address while the key is in use.
    entry = cache:put(key, { body = species.body, template = make(world, species, source, settings) })
  end
  return entry.template
end

return template
