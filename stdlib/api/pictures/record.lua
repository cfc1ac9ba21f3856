-- record: takes pictures while a function runs, and tells whether anything moved.
local arguments = require "mcrun.core.arguments"
local camera = require "mcrun.api.pictures.camera"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local likeness = require "mcrun.api.pictures.likeness"
local save_sheet = require "mcrun.api.pictures.sheet"
local sides = require "mcrun.api.sides"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local INTERVALS = { [true] = 0.1, [false] = 0.25 }
local MOST_FRAMES = 24

---@class RecordOptions: LikenessOptions
---@field interval? number seconds between two frames
---@field motion? boolean a check that something moves, or that nothing does

---@class RecordedFrame: Shot
---@field at number seconds after the first
---@field number integer counted from 0

---@class Recorder
---@field side Side
---@field options RecordOptions
---@field frames RecordedFrame[] every `stride`th, the first that moved, and the newest
---@field stride integer
---@field began number
---@field first Image
---@field motion? {frame: RecordedFrame, how: string}
local Recorder = {}
Recorder.__index = Recorder

---@param frame RecordedFrame
function Recorder:add(frame)
  local kept = {}
  if #self.frames >= MOST_FRAMES then
    self.stride = self.stride * 2
  end
  for _, older in ipairs(self.frames) do
    local has_moved = self.motion and self.motion.frame == older
    kept[#kept + 1] = (older.number % self.stride == 0 or has_moved) and older or nil
  end
  kept[#kept + 1] = frame
  self.frames = kept
end

function Recorder:take()
  local taken_at, last = task.now(), self.frames[#self.frames]
  local frame = camera.take(self.side, self.options.map) --[[@as RecordedFrame]]
  self.began = self.began or taken_at
  frame.at, frame.number = taken_at - self.began, last and last.number + 1 or 0
  if not self.motion and not (last and last.png == frame.png) then
    local picture = camera.develop(frame)
    self.first = self.first or picture
    local how = likeness.difference(self.first, picture, self.options, frame.rendered)
    self.motion = how and { frame = frame, how = how }
  end
  self:add(frame)
end

---Runs the body in this task, so that its checks and errors are the test's as usual.
---@param body function
---@return Failure? failure the body's, or else the camera's
function Recorder:during(body)
  local interval = self.options.interval or INTERVALS[self.frames[1].rendered]
  local trouble
  local filming = task.spawn(function()
    local _, failure = xpcall(function()
      while true do
        local pause = self.began + self.frames[#self.frames].at + interval - task.now()
        task.sleep(math.max(pause, 0))
        self:take()
      end
    end, errors.catch)
    trouble = failure
  end)
  local went_well, failure = xpcall(body, errors.catch)
  local problem = not went_well and failure or trouble
  filming:cancel()
  if not errors.is_fatal(problem) then
    filming:finish()
  end
  return problem
end

---@class Recorded
---@field moved boolean whether any frame differs from the first
---@field frames string[] their paths
---@field sheet string the path of the contact sheet

---@param name string
---@return Recorded
function Recorder:save(name)
  local sheet, paths = save_sheet(name, self.side.id, self.frames, self:summary())
  return { moved = self.motion ~= nil, frames = paths, sheet = sheet }
end

---@return string
function Recorder:summary()
  if self.motion then
    local after = text.duration(self.motion.frame.at)
    return ("the picture had changed after %s: %s"):format(after, self.motion.how)
  end
  local last = self.frames[#self.frames]
  return ("nothing moved in %d frames over %s"):format(last.number + 1, text.duration(last.at))
end

---Takes frames before, while and after `body` runs, and puts them into the evidence with a contact
---sheet.
---@param name string
---@param options? RecordOptions|function
---@param body? function
---@return Recorded
local function record(name, options, body)
  if type(options) == "function" then
    options, body =
      body, --[[@as RecordOptions]]
      options
  end
  arguments.check(name, "string", "a recording's name")
  arguments.check(body, "function", "a recording's body")
  options = likeness.options(options, { interval = "seconds", motion = "boolean" }, "record")
  local side = sides.find(options.side or "client")
  local self = setmetatable({ side = side, options = options, frames = {}, stride = 1 }, Recorder)
  self:take()
  local failure = self:during(body --[[@as function]])
  if failure then
    -- The frames may show why. Whatever goes wrong in keeping them must not hide the failure.
    pcall(self.save, self, name)
    error(failure)
  end
  self:take()
  local recorded = self:save(name)
  if options.motion == recorded.moved then
    checks.held()
  elseif options.motion ~= nil then
    checks.fail(("%s: %s"):format(name, self:summary()))
  end
  return recorded
end

return record
