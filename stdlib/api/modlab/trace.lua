-- An animation as the bridge records it: inside the game, with the time of every frame.
local bridge = require "mcrun.api.modlab.bridge"
local camera = require "mcrun.api.pictures.camera"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local image = require "mcrun.core.image"
local json = require "mcrun.core.json"
local save_sheet = require "mcrun.api.pictures.sheet"
local task = require "mcrun.core.task"

local BATCH = 32
local MOST_FRAMES, MOST_PICTURES, MOST_BYTES = 1200, 64, 32 * 1024 * 1024
local LONGEST_GAP, MOST_OVERRUN = 0.5, 2
local NANOSECONDS = 1e9

---@param holds any
---@param kind "check"|"unsupported"
---@param flaw string
local function need(holds, kind, flaw)
  if not holds then
    errors.raise(kind, "the bridge's recording %s", flaw)
  end
end

---@param seconds number
---@param every integer
---@return string trace
local function run(seconds, every)
  local trace = bridge.call("action", "animation_start", { sample_every = every }).result.traceId
  need(type(trace) == "string", "check", "has no id")
  task.sleep(seconds)
  local stopped = bridge.call("action", "animation_stop", { trace_id = trace }).result
  need(stopped.traceId == trace, "check", "that stopped is another")
  return trace
end

---@param trace string
---@return table[] frames, table header
local function collect(trace)
  local frames, cursor = {}, 0
  while true do
    local query = { trace_id = trace, after_sequence = cursor, limit = BATCH }
    local batch = bridge.call("observe", "hud_batch", query).result
    local is_ours = json.is_object(batch) and batch.traceId == trace and batch.mode == "animation"
    need(
      is_ours and batch.active == false and json.is_array(batch.frames),
      "unsupported",
      "cannot be read"
    )
    if not batch.frames[1] then
      local is_whole = batch.reason == "stopped" and (batch.failure or json.null) == json.null
      need(is_whole and frames[1] and batch.frameCount == #frames, "unsupported", "is incomplete")
      return frames, batch
    end
    for _, frame in ipairs(batch.frames) do
      local is_next = json.is_object(frame) and math.type(frame.sequence) == "integer"
      need(is_next and frame.sequence > cursor, "unsupported", "does not advance")
      need(#frames < MOST_FRAMES, "unsupported", "has more than 1200 frames")
      frames[#frames + 1], cursor = frame, frame.sequence
    end
  end
end

---@param frames table[]
---@param header table
---@param seconds number
local function check_continuity(frames, header, seconds)
  local length, previous = (tonumber(header.elapsedNanos) or 0) / NANOSECONDS, 0
  local covers = length >= seconds - LONGEST_GAP and length <= seconds + MOST_OVERRUN
  need(covers, "check", ("lasts %.1f s, not %s"):format(length, seconds))
  for index, frame in ipairs(frames) do
    frame.at = (tonumber(frame.elapsedNanos) or 0) / NANOSECONDS
    need(frame.sequence - index == header.startSequence, "check", "has lost a frame")
    local follows = frame.at > previous and frame.at - previous <= LONGEST_GAP
    need(follows, "check", ("has a gap before frame %d"):format(index))
    previous = frame.at
  end
  need(previous <= length and length - previous <= LONGEST_GAP, "check", "has a gap at its end")
end

---The bridge keeps the pictures of the first frame, of every so many, and of the last.
---@param frames table[]
---@param header table
---@param every integer
---@return table[] kept
local function keyframes_of(frames, header, every)
  local kept, sequences = {}, {}
  for index, frame in ipairs(frames) do
    if index == 1 or index % every == 0 or index == #frames then
      kept[#kept + 1], sequences[#kept + 1] = frame, frame.sequence
    end
  end
  local is_same = checks.show(header.keyframeSequences) == checks.show(sequences)
  need(
    is_same and #kept <= MOST_PICTURES,
    "check",
    "does not have the pictures that were asked for"
  )
  return kept
end

---@param first Image
---@param other Image
---@return boolean
local function differs(first, other)
  local width, height = first:size()
  local other_width, other_height = other:size()
  local how = { threshold = 0, region = { x = 0, y = 0, width = width, height = height } }
  return width ~= other_width
    or height ~= other_height
    or image.compare(first, other, how).differing > 0
end

---Records, and puts the pictures into the evidence.
---@param name string
---@param seconds number
---@param every integer
---@return Recorded
return function(name, seconds, every)
  local trace = run(seconds, every)
  local frames, header = collect(trace)
  check_continuity(frames, header, seconds)
  local shots, bytes, first, moved = {}, 0, nil, false
  for index, frame in ipairs(keyframes_of(frames, header, every)) do
    local shot = bridge.keyframe(trace, frame.sequence) --[[@as RecordedFrame]]
    shots[index], shot.at, bytes = shot, frame.at, bytes + #shot.png
    need(bytes <= MOST_BYTES, "unsupported", "is larger than 32 MiB")
    local picture = camera.develop(shot)
    local width, height = picture:size()
    local fits = width == frame.framebufferWidth and height == frame.framebufferHeight
    need(fits, "unsupported", "has a picture of another size than its frame")
    moved = moved or first ~= nil and differs(first, picture)
    first = first or picture
  end
  local note = ("%s in %d of %d frames"):format(moved and "motion" or "no motion", #shots, #frames)
  local sheet, paths = save_sheet(name, "client", shots, note)
  return { moved = moved, frames = paths, sheet = sheet }
end
