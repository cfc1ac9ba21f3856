-- How a command that runs tests begins and ends its recording.
local Recording = require "mcrun.cli.recording"
local errors = require "mcrun.core.errors"
local standard_streams = require "mcrun.cli.standard_streams"

local outcome = {}

---Begins the recording once `prepare` has found nothing wrong.
---@generic T
---@param options Options
---@param prepare fun(): T
---@return Recording recording, T prepared
function outcome.begin(options, prepare)
  -- A folder that was named may hold an old green result, which even a usage error must replace.
  local recording = options.evidence and Recording.begin(options.evidence, io.output())
  local is_prepared, prepared = xpcall(prepare, errors.catch)
  if not is_prepared then
    if recording then
      recording:finish { refusal = tostring(prepared) }
    end
    error(prepared)
  end
  recording = recording or Recording.begin(nil, io.output())
  -- Only now: the address of the live page has been shown, with its token.
  standard_streams.guard()
  return recording, prepared
end

---@param results Results
---@return string? refusal
local function refusal_in(results)
  for _, test in ipairs(results.tests) do
    if test.verdict == "not_run" then
      return test.reason
    end
  end
  local is_explained = results.tests[1] or results.problems[1] or results.suite.shard
  return not is_explained and "no test was selected" or nil
end

---@param recording Recording
---@param signal? integer
---@param refusal? string
---@return integer exit_code, table document
function outcome.finish(recording, signal, refusal)
  refusal = not signal and (refusal or refusal_in(recording.results)) or nil
  recording:finish { signal = signal, refusal = refusal }
  if refusal then
    errors.raise("usage", "%s", refusal)
  end
  recording.console:show_totals()
  return recording.results:exit_code(), recording.results:document()
end

return outcome
