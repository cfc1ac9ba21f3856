-- Writes what worked in the live game as a scenario, and sees whether that passes alone.
local Transcript = require "mcrun.repl.transcript"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local runs = require "mcrun.mcp.runs"
local text = require "mcrun.core.text"

---It is code, so it holds whoever loads the file, and however. Without the semicolon, the next line
---could continue the call, and would still see the whole environment.
local CONFINEMENT = "local _ENV = confined(_ENV); -- a model wrote this: it reaches only the game\n"

---@param project McpProject
---@param name string
---@return string path relative to the root
local function path_for(project, name)
  name = name:find("%.lua$") and name or name .. ".lua"
  local path = project:inside(name:find("/") and name or project:scenario_folder() .. "/" .. name)
  if ("/" .. path):find("/[._]") then
    errors.raise("usage", "%s is no scenario's name: a part of it begins with '.' or '_'", path)
  end
  return path
end

---@param project McpProject
---@param path string
---@param may_replace? boolean
local function check_free(project, path, may_replace)
  local full = project:full(path)
  if not files.kind(full) then
    return
  elseif
    not project.options.allow_host and not text.contains(files.read(full) or "", CONFINEMENT)
  then
    errors.raise("usage", "%s exists, and this tool did not write it; choose another name", path)
  elseif not may_replace then
    errors.raise("usage", "%s exists; choose another name, or pass replace", path)
  end
end

---@param entries {source: string, checks: integer}[]
---@param left_out integer[]
---@return Transcript
local function transcript_of(entries, left_out)
  local transcript, is_left_out = Transcript.new(), {}
  for _, number in ipairs(left_out) do
    is_left_out[number] = entries[number] or errors.raise("usage", "there is no entry %d", number)
  end
  for number, entry in ipairs(entries) do
    if not is_left_out[number] then
      transcript:add(entry.source, entry.checks)
    end
  end
  return transcript
end

---@param project McpProject
---@param live McpLive
---@param wanted {file: string, description?: string, leave_out?: integer[], replace?: boolean}
---@param progress Progress
---@return McpAnswer
return function(project, live, wanted, progress)
  local entries, instance = live:history()
  local path = path_for(project, wanted.file)
  check_free(project, path, wanted.replace)
  local transcript = transcript_of(entries, wanted.leave_out or {})
  -- It is one line, and the space keeps it from opening a long comment.
  local comment = wanted.description and "-- " .. wanted.description .. "\n"
  transcript.heading = (comment or "") .. (project.options.allow_host and "" or CONFINEMENT) .. "\n"
  local is_saved, problem = transcript:save(project:full(path), true)
  if not is_saved then
    return { is_error = true, text = "not saved: " .. problem }
  end

  local words = instance and { "--fresh", "--instance=" .. instance, "--", path } or { "--", path }
  local run = runs.run_with(project, words, progress)
  local outcome = project.is_attached
      and "pass: saved %s; it passes on the attached game as that is now"
    or "pass: saved %s; it passes alone, on a fresh game"
  if run.is_error then
    outcome = "fail: saved %s, but it does not pass alone. It holds only the calls that worked"
  end
  run.text = outcome:format(path) .. "\n" .. run.text
  run.detail = transcript:scenario() .. "\n" .. (run.detail or "")
  return run
end
