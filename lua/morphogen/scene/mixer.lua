-- Turns a clock into a pose: clips that fade into one another, their events, moods, blinks and a gaze. The public
-- player and the preview both pose through this, and check their own arguments first.
local core = require "morphogen.core"
local errors = require "morphogen.support.errors"
local expression = require "morphogen.scene.expression"
local gaze = require "morphogen.scene.gaze"
local poses = require "morphogen.scene.pose"
local scenes = require "morphogen.scene"
local tables = require "morphogen.support.tables"
local text = require "morphogen.support.text"

local mixers = {}

---A clip that is playing. It is blended over the layers before it.
---@class morphogen.MixerLayer
---@field clip morphogen.Clip
---@field compiled morphogen.CompiledClip
---@field time number
---@field speed number
---@field loop boolean
---@field amount number from 0 to 1, as it fades in
---@field fade number seconds
---@field is_done? boolean

---@class morphogen.Feeling
---@field name string
---@field clip morphogen.Clip
---@field compiled morphogen.CompiledClip
---@field amount number
---@field wanted number
---@field rate number the change of `amount` in a second

---What the mixers of one scene share.
---@class morphogen.Performer: morphogen.Posable
---@field moods table<string, morphogen.Clip>
---@field face? morphogen.FaceRig
---@field neck? morphogen.Neck
---@field has_blinks table<morphogen.Clip, boolean>

---@class morphogen.Mixer
---@field performer morphogen.Performer
---@field layers morphogen.MixerLayer[]
---@field feelings morphogen.Feeling[]
---@field gaze? morphogen.Gaze
---@field clock number
---@field blink_key? integer it blinks only if it has one
---@field private pose morphogen.Pose
---@field private is_posed boolean
local Mixer = {}
Mixer.__index = Mixer

local MOST_LAYERS = 6
local MOST_LAPS = 64 -- of a loop whose events one update reports

-- There is one blink somewhere in the second half of each period.
local BLINK_PERIOD, BLINK_SECONDS = 3.6, 0.2

---@param scene morphogen.Scene
---@return morphogen.Performer
function mixers.prepare(scene)
  local posable, moods = poses.prepare(scene), scenes.moods(scene)
  local at_rest <close> = poses.at(posable)
  local face, neck = expression.find(scene, moods), gaze.find_neck(scene, at_rest)
  return tables.merged(posable, { moods = moods, face = face, neck = neck, has_blinks = {} })
end

---@param performer morphogen.Performer
---@param blink_key? integer
---@return morphogen.Mixer at rest
function mixers.new(performer, blink_key)
  local mixer = { performer = performer, layers = {}, feelings = {}, clock = 0, pose = poses.at(performer) }
  mixer.blink_key, mixer.is_posed = performer.face and blink_key, true
  return setmetatable(mixer, Mixer)
end

---Where a time falls in a clip: a loop comes round again, and a clip that plays once stops at its ends.
---@param time number
---@param duration number
---@param loop boolean
---@return number
local function within(time, duration, loop)
  if time >= 0 and time <= duration then
    return time
  end
  return loop and duration > 0 and time % duration or time < 0 and 0 or duration
end

---@param clip morphogen.Clip
---@param options { fade: number?, speed: number?, time: number?, loop: boolean? }
function Mixer:play(clip, options)
  local layers, fade, loop = self.layers, options.fade or 0, options.loop
  if loop == nil then
    loop = clip.loop ~= false
  end
  local top, performer = layers[#layers], self.performer
  if top and top.clip == clip and top.loop and loop and not options.time then
    top.speed = options.speed or 1
    return
  end
  local compiled = poses.compile(clip)
  if self.blink_key and performer.has_blinks[clip] == nil then
    performer.has_blinks[clip] = expression.has_blinks(performer.face, clip)
  end
  if fade == 0 then
    layers = {}
  elseif #layers == MOST_LAYERS then
    table.remove(layers, 2) -- the first is the only one that is fully in, and this is the most hidden of the others
  end
  layers[#layers + 1] = {
    clip = clip,
    compiled = compiled,
    time = within(options.time or 0, clip.duration, loop),
    speed = options.speed or 1,
    loop = loop,
    amount = fade == 0 and 1 or 0,
    fade = fade,
  }
  self.layers, self.is_posed = layers, false
end

---Any other mood fades out as this one fades in.
---@param name string? nil for none
---@param amount number
---@param fade number seconds
---@param where string the function to blame
function Mixer:feel(name, amount, fade, where)
  local moods, feelings, is_new = self.performer.moods, {}, name ~= nil
  if name and not moods[name] then
    local advice = next(moods) and text.advice(name, text.sorted_keys(moods)) or "this model has no moods"
    errors.raise("%s: unknown mood %s; %s", where, text.show(name), advice)
  end
  for i, feeling in ipairs(self.feelings) do
    feelings[i], is_new = feeling, is_new and feeling.name ~= name
  end
  if is_new then
    feelings[#feelings + 1] = { name = name, clip = moods[name], compiled = poses.compile(moods[name]), amount = 0 }
  end
  for _, feeling in ipairs(feelings) do
    local wanted = feeling.name == name and amount or 0
    if fade == 0 then
      feeling.amount, feeling.rate = wanted, 0
    elseif wanted ~= feeling.wanted then
      feeling.rate = math.abs(wanted - feeling.amount) / fade
    end
    feeling.wanted = wanted
  end
  self.feelings = feelings
  self:advance_feelings(0)
  self.is_posed = false
end

---Before the clock has run there is no earlier pose to ease from, so the head turns at once.
---@param point morphogen.Vector? nil lets go
function Mixer:look_at(point)
  if point then
    self.gaze = gaze.toward(self.performer.neck, point, self.gaze)
  elseif self.gaze then
    self.gaze.is_held = false
  end
  self.gaze, self.is_posed = self.gaze and gaze.advance(self.gaze, self.clock == 0 and 60 or 0), false
end

---@param events morphogen.PlayerEvent[]
---@param clip morphogen.Clip
---@param from number
---@param to number not itself included
local function gather_events(events, clip, from, to)
  for _, event in ipairs(clip.events) do
    if event.time >= from and event.time < to then
      events[#events + 1] = { name = event.name, clip = clip.name, time = event.time, foot = event.foot }
    end
  end
end

---@param layer morphogen.MixerLayer
---@param seconds number
---@param events morphogen.PlayerEvent[]? receives those that it passes
local function advance_layer(layer, seconds, events)
  local clip, from = layer.clip, layer.time
  local duration, to = clip.duration, from + seconds * layer.speed
  local has_ended = not layer.loop and to >= duration
  if events and not layer.is_done then
    local laps = layer.loop and duration > 0 and math.min(to // duration, MOST_LAPS - 1) or 0
    for lap = 0, clip.events and laps or -1 do
      gather_events(events, clip, from - lap * duration, has_ended and math.huge or to - lap * duration)
    end
    events[#events + 1] = has_ended and { name = "done", clip = clip.name, time = duration } or nil
  end
  layer.is_done = has_ended
  layer.time = has_ended and duration or duration > 0 and to % duration or 0
  if layer.amount < 1 then
    layer.amount = math.min(layer.amount + seconds / layer.fade, 1)
  end
end

---@private
---@param seconds number
function Mixer:advance_feelings(seconds)
  local feelings = self.feelings
  for i = #feelings, 1, -1 do
    local feeling = feelings[i]
    local gap, step = feeling.wanted - feeling.amount, feeling.rate * seconds
    feeling.amount = math.abs(gap) <= step and feeling.wanted or feeling.amount + (gap > 0 and step or -step)
    if feeling.amount == 0 and feeling.wanted == 0 then
      table.remove(feelings, i)
    end
  end
end

---Only the clip that was played last reports its events.
---@param seconds number
---@return morphogen.PlayerEvent[]
function Mixer:advance(seconds)
  local layers, events, covered = self.layers, {}, 0
  for i = 1, #layers do
    advance_layer(layers[i], seconds, i == #layers and events or nil)
    covered = layers[i].amount == 1 and i - 1 or covered
  end
  for _ = 1, covered do
    table.remove(layers, 1)
  end
  self:advance_feelings(seconds)
  self.gaze = self.gaze and gaze.advance(self.gaze, seconds)
  self.clock, self.is_posed = self.clock + seconds, false
  return events
end

---How far the mixer's own blink has shut the eyes. It leaves blinking to a clip that does so itself.
---@private
---@return number
function Mixer:blink()
  local top, into = self.layers[#self.layers], self.clock % BLINK_PERIOD - BLINK_PERIOD / 2
  if not self.blink_key or into < 0 or top and self.performer.has_blinks[top.clip] then
    return 0
  end
  local period = math.tointeger(self.clock // BLINK_PERIOD) or 0
  local progress = (into - core.random.unit(self.blink_key, period) * (BLINK_PERIOD / 2 - BLINK_SECONDS))
    / BLINK_SECONDS
  return math.min(math.max(1.3 * (1 - math.abs(2 * progress - 1)), 0), 1)
end

---@private
function Mixer:pose_head()
  local pose, face, looking, blink = self.pose, self.performer.face, self.gaze, self:blink()
  local left, up
  if looking then
    left, up = gaze.apply(looking, self.performer.neck, pose)
  end
  if face and (blink > 0 or self.feelings[1] or looking) then
    local weights = pose:weights(face.node, face.weights)
    if blink > 0 then
      expression.blink(face, weights, blink)
    end
    if self.feelings[1] then
      expression.feel(face, weights, self.feelings)
    end
    if looking then
      expression.look(face, weights, left, up, looking.is_held and math.min(3 * looking.amount, 1) or looking.amount)
    end
    pose:set_weights(face.node, weights)
  end
end

---The pose now. It is worked out only when it is asked for, so a pet that is out of sight costs next to nothing.
---@return morphogen.Pose
function Mixer:current()
  local pose, layers, feelings = self.pose, self.layers, self.feelings
  if self.is_posed then
    return pose
  elseif not (layers[1] and layers[1].amount == 1) then
    pose:rest()
  end
  for i = 1, #layers do
    pose:blend(layers[i].compiled, layers[i].time, layers[i].amount)
  end
  for i = 1, #feelings do
    local feeling = feelings[i]
    local hull, time = feeling.clip.hull, within(self.clock, feeling.clip.duration, true)
    if hull then
      hull:overlay(pose, feeling.compiled, time, feeling.amount)
    else
      pose:add(feeling.compiled, time, feeling.amount)
    end
  end
  self:pose_head()
  self.is_posed = true
  return pose
end

return mixers
