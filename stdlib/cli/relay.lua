-- Takes the events of a job or a shard into this run's timeline.

---@class Relay
---@field name string as in "job 2"
---@field private deliver fun(event: Event)
---@field private test? Event the start of the one that is running
---@field private time number of the latest event
local Relay = {}
Relay.__index = Relay

---@param name string
---@param deliver fun(event: Event)
---@return Relay
function Relay.new(name, deliver)
  return setmetatable({ name = name, deliver = deliver, time = 0 }, Relay)
end

---What the names of its logs and pictures begin with.
---@return string
function Relay:prefix()
  return self.name:gsub(" ", "") .. "-"
end

---@param event Event
function Relay:pass(event)
  event.worker = event.worker and self.name .. ", " .. event.worker or self.name
  event.t = event.t or self.time
  self.time = event.t
  if event.kind == "test_start" or event.kind == "test_end" then
    self.test = event.kind == "test_start" and event or nil
  end
  self.deliver(event)
end

---Fails the run, and the test that no more will be heard of.
---@param message string
---@param log? string
function Relay:cut_off(message, log)
  local test = self.test
  if test then
    local duration_ms = self.time - test.t
    self:pass {
      kind = "failure",
      cause = "environment",
      verdict = "error",
      message = message,
      log = log,
    }
    self:pass { kind = "test_end", verdict = "error", checks = 0, duration_ms = duration_ms }
  end
  self:pass { kind = "problem", message = message }
end

return Relay
