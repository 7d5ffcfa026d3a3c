-- The figure of morphogen.love: a model or a live plant on the GPU, and where it stands.
local ffi = require "ffi"
local love = require "love"
local root = (...):match "^(.*)%.love%."
local job = require(root .. ".job")
local pieces = require(root .. ".love.pieces")

local atan2 = rawget(math, "atan2")

local MOST_BLENDS = 8 -- as in the shader
local TURN_QUICKNESS = 4 -- a figure turns all but 1/e of the way in a quarter of a second
local WIDEST_WALK = 60 -- degrees; from further round, a figure turns on the spot

---@class morphogen.love.Figure
---@field position number[]
---@field yaw number degrees; at 0 it faces +Z
---@field scale number
---@field source any the model or the live plant
---@field player? morphogen.Player of a model
---@field clips? table<string, morphogen.ClipSummary> of a model, by name
---@field bounds? number[][] the low and high corners of a model at rest, in its own space
---@field images morphogen.love.Object[] private, as are the rest
---@field pieces morphogen.love.Piece[]
---@field poses table<integer|"nodes", { data: morphogen.love.Object, image: morphogen.love.Object }> matrices, by skin
local Figure = {}
Figure.__index = Figure

---A clip is solved when it is first played, which would stall that frame. So another player goes through them all now.
---@param self morphogen.love.Figure
---@param model morphogen.Model
local function add_player(self, model)
  local stand_in = model:player()
  self.clips, self.bounds = {}, model:stats().bounds
  for _, clip in ipairs(model:clips()) do
    self.clips[clip.name] = clip
    stand_in:play(clip.name)
  end
  stand_in:close()
  self.player = model:player { seed = love.math.random(1e6) }
end

---@param self morphogen.love.Figure
---@param buffers morphogen.Buffers
---@param number integer of a node that has a mesh
local function add_node(self, buffers, number)
  local node, usage = buffers.nodes[number], self.player and "static" or "dynamic"
  local skin = node.skin or "nodes"
  for _, primitive in ipairs(buffers.meshes[node.mesh].primitives) do
    if primitive.mode == "triangles" then
      job.pause()
      local piece = pieces.new(primitive, buffers.materials[primitive.material], self.images, usage)
      piece.node, piece.skin = number, skin
      table.insert(self.pieces, piece)
    end
  end
  if self.player and not self.poses[skin] then
    local data = love.image.newImageData(4, node.skin and #buffers.skins[skin].joints or #buffers.nodes, "rgba32f")
    self.poses[skin] = { data = data, image = love.graphics.newImage(data) }
  end
end

---Uploads a model or a live plant. Call it in a job, and the work is spread over frames.
---@param source any
---@return morphogen.love.Figure
local function new_figure(source)
  local self = { source = source, position = { 0, 0, 0 }, yaw = 0, scale = 1, images = {}, pieces = {}, poses = {} }
  if source.player then
    add_player(self, source)
  end
  local buffers = assert(source:buffers(self.player and { interleave = true, clips = {} }))
  for i, image in ipairs(buffers.images) do
    job.pause()
    self.images[i] = pieces.new_image(image.width, image.height, "rgba8", image.pixels, true)
  end
  for number, node in ipairs(buffers.nodes) do
    if node.mesh then
      add_node(self, buffers, number)
    end
  end
  setmetatable(self, Figure):update(0)
  return self
end

---@param packed string floats
---@return number[][]
local function strongest(packed)
  local weights, blends = ffi.cast("const float *", packed), {}
  for i = 0, #packed / 4 - 1 do
    if weights[i] ~= 0 then
      blends[#blends + 1] = { i, weights[i] }
    end
  end
  if #blends > MOST_BLENDS then
    table.sort(blends, function(a, b)
      return math.abs(a[2]) > math.abs(b[2])
    end)
    for i = #blends, MOST_BLENDS + 1, -1 do
      blends[i] = nil
    end
  end
  return blends
end

---Moves a model's player on, or catches up with a live plant's growth. Drawing then calls no morphogen.
---@param seconds? number
---@return morphogen.PlayerEvent[] events of the player
function Figure:update(seconds)
  if not self.player then
    for _, change in ipairs(assert(self.source:update())) do
      pieces.apply(self.pieces[change.primitive], change)
    end
    return {}
  end
  local events = self.player:update(seconds or 0)
  for skin, pose in pairs(self.poses) do
    local matrices = self.player:matrices(skin)
    ffi.copy(pose.data:getFFIPointer(), matrices, #matrices)
    pose.image:replacePixels(pose.data)
  end
  local blends = {} -- by node
  for _, piece in ipairs(self.pieces) do
    if piece.targets then
      blends[piece.node] = blends[piece.node] or strongest(self.player:weights(piece.node))
      piece.blends = blends[piece.node]
    end
  end
  return events
end

---@param vector number[]
---@param degrees number
---@param scale number
---@return number[]
local function turned(vector, degrees, scale)
  local sine, cosine = scale * math.sin(math.rad(degrees)), scale * math.cos(math.rad(degrees))
  return { cosine * vector[1] + sine * vector[3], scale * vector[2], cosine * vector[3] - sine * vector[1] }
end

---@param point number[] in the world
---@return number[] point in the model's space, as `player:look_at` takes it
function Figure:to_model(point)
  local at = self.position
  return turned({ point[1] - at[1], point[2] - at[2], point[3] - at[3] }, -self.yaw, 1 / self.scale)
end

---@param point number[] in the model's space
---@return number[] point in the world
function Figure:to_world(point)
  local at, offset = self.position, turned(point, self.yaw, self.scale)
  return { at[1] + offset[1], at[2] + offset[2], at[3] + offset[3] }
end

---Turns part of the way to face a point.
---@param point number[] in the world
---@param seconds number
---@return number degrees that were left to turn
function Figure:turn_to(point, seconds)
  local wanted = math.deg(atan2(point[1] - self.position[1], point[3] - self.position[3]))
  local turn = (wanted - self.yaw + 180) % 360 - 180
  self.yaw = self.yaw + turn * (1 - math.exp(-TURN_QUICKNESS * seconds))
  return math.abs(turn)
end

---Turns to a point, and moves over the ground towards it.
---@param point number[] in the world
---@param speed number metres a second in the model's space; at a clip's own `speed` the feet do not slide
---@param seconds number
---@return number metres that are left to go
function Figure:walk_to(point, speed, seconds)
  local at = self.position
  local distance = math.sqrt((point[1] - at[1]) ^ 2 + (point[3] - at[3]) ^ 2)
  local stride = self:turn_to(point, seconds) < WIDEST_WALK and math.min(speed * self.scale * seconds, distance) or 0
  local step = turned({ 0, 0, stride }, self.yaw, 1)
  at[1], at[3] = at[1] + step[1], at[3] + step[3]
  return distance - stride
end

---As the player's or the live plant's `raycast`, but the ray and the hit are in the world.
---@param origin number[]
---@param direction number[]
---@return (morphogen.RayHit|morphogen.LiveHit)? hit
function Figure:raycast(origin, direction)
  local hit = (self.player or self.source):raycast(self:to_model(origin), turned(direction, -self.yaw, 1))
  if hit then
    hit.position, hit.normal = self:to_world(hit.position), turned(hit.normal, self.yaw, 1)
    hit.distance = hit.distance * self.scale
  end
  return hit
end

---Frees what it has on the GPU, and closes its player. Its source stays open.
function Figure:close()
  for _, piece in ipairs(self.pieces) do
    piece.mesh:release()
    if piece.targets then
      piece.targets:release()
    end
  end
  for _, image in ipairs(self.images) do
    image:release()
  end
  for _, pose in pairs(self.poses) do
    pose.data:release()
    pose.image:release()
  end
  if self.player then
    self.player:close()
  end
  self.pieces, self.images, self.poses = {}, {}, {}
end

return new_figure
