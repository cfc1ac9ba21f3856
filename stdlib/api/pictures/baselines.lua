-- assert_screenshot: compares what a side shows with a picture that is kept beside the scenario.
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local artifacts = require "mcrun.core.artifacts"
local camera = require "mcrun.api.pictures.camera"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local image = require "mcrun.core.image"
local likeness = require "mcrun.api.pictures.likeness"
local run_options = require "mcrun.core.run_options"
local sides = require "mcrun.api.sides"
local steps = require "mcrun.api.steps"
local task = require "mcrun.core.task"
local waits = require "mcrun.api.waits"

local LONGEST_NAME = 100
local LARGEST_FILE = 256 * 1024 * 1024
---A picture is costly, and a real client keeps a file of each.
local PAUSES = { [true] = 0.05, [false] = 0.25 }
---A new baseline is one that has stayed the same for so long.
local STILL_SECONDS = 0.25

---The baselines that this run has written, by path in lower case. They prove nothing yet.
---@type table<string, true>
local written = {}
---Those that a picture of this run was like. To replace one would break the test that just passed.
---@type table<string, true>
local matched = {}

---@class ScreenshotOptions: LikenessOptions
---@field timeout? number

---@class BaselineCheck
---@field name string
---@field side Side
---@field options ScreenshotOptions
---@field path string
---@field shot Shot the newest
---@field picture Image the same, decoded
local Check = {}
Check.__index = Check

function Check:look()
  local shot = camera.take(self.side, self.options.map)
  local picture = self.shot and self.shot.png == shot.png and self.picture or camera.develop(shot)
  self.shot, self.picture = shot, picture
end

---@param expected Image
---@param sketch? Image
---@return string?
function Check:difference(expected, sketch)
  return likeness.difference(expected, self.picture, self.options, self.shot.rendered, sketch)
end

---Looks again and again, until `is_content` holds or the time is up.
---@param pause number
---@param is_content fun(): boolean
---@return boolean
function Check:look_until(pause, is_content)
  -- The time is not let cut a look short, which could leave the newest picture unjudged.
  local deadline = task.now() + (self.options.timeout or waits.DEFAULT_TIMEOUT)
  return waits.poll(math.huge, function()
    task.sleep(pause)
    self:look()
    return is_content() and "content" or task.now() >= deadline
  end, 0) == "content"
end

---@param expected Image
---@return boolean
function Check:await_match(expected)
  local function matches()
    return not self:difference(expected)
  end
  return matches()
    or self.options.timeout ~= 0 and self:look_until(PAUSES[self.shot.rendered], matches)
end

---@return boolean
function Check:await_stillness()
  local before = self.picture
  return self:look_until(STILL_SECONDS, function()
    local is_still = not self:difference(before)
    before = self.picture
    return is_still
  end)
end

---@param role string
---@param png string
---@param note? string
function Check:keep(role, png, note)
  local details = { role = role, note = note }
  artifacts.screenshot(self.name, png, self.side.id, self.shot.rendered, details)
end

---@param expected Image
---@param png string the baseline's file
---@return string difference
function Check:keep_mismatch(expected, png)
  local width, height = expected:size()
  local actual_width, actual_height = self.picture:size()
  local fits = width == actual_width and height == actual_height
  local sketch = fits and image.new(width, height) or nil
  local difference = assert(self:difference(expected, sketch))
  local sketch_png = sketch and image.encode(sketch)
  self:keep("expected", png, self.path)
  self:keep("actual", self.shot.png)
  if sketch_png then
    self:keep("diff", sketch_png, difference)
  end
  return difference
end

---Fails the test, but lets it go on to its other baselines.
---@param message string
function Check:refuse_to_pass(message)
  steps.step("screenshot " .. self.name, { continue = true }, function()
    checks.fail(message .. "; look at it, and run again without --update-screenshots")
  end)
end

---@param why string
function Check:update(why)
  if not self:await_stillness() then
    self:keep("actual", self.shot.png)
    local message = "%s was not written, since the picture does not stay still; mask what moves"
    errors.raise("misuse", message, self.path)
  end
  errors.need("make a folder for " .. self.path, files.make_folders(files.folder_of(self.path)))
  errors.need("write the baseline", files.replace(self.path, self.shot.png))
  written[self.path:lower()] = true
  self:keep("baseline", self.shot.png, self.path)
  self:refuse_to_pass(("wrote the baseline %s (%s)"):format(self.path, why))
end

---@param path string
---@return Image? baseline, string png or else what is wrong with the file
local function read_baseline(path)
  local file <close>, problem = io.open(path, "rb")
  if not file or files.kind(path) ~= "file" then
    return nil, problem or "it is not a file"
  elseif file:seek("end") > LARGEST_FILE then
    return nil, "it is larger than 256 MB"
  end
  local png = files.read(path) or ""
  if png:find("^version https://git%-lfs") then
    return nil, "it is a Git LFS pointer; run git lfs pull"
  end
  local baseline, trouble = image.decode(png)
  return baseline, baseline and png or "it is no good PNG: " .. trouble
end

---Each kind of picture has a file of its own, so that none is ever compared with another kind.
---@param name string
---@param shot Shot
---@return string
local function baseline_path(name, shot)
  local scenario = Attempt.current:scenario()
  local folder = files.join(files.folder_of(scenario), files.stem_of(scenario) .. ".screenshots")
  local kind = not shot.rendered and "client" or run_options.textures[1] and "textured" or "bot"
  return files.join(folder, ("%s.%s.png"):format(name, kind))
end

function Check:judge()
  local path, may_update = self.path, run_options.update_screenshots
  local exists = files.kind(path) ~= nil
  local baseline, png = read_baseline(path)
  if written[path:lower()] then
    return self:refuse_to_pass(("the baseline %s was written by this run"):format(path))
  elseif not baseline and may_update then
    return self:update(exists and "the old one was no good" or "there was none")
  elseif not baseline then
    self:keep("actual", self.shot.png)
    local message = exists and ("the baseline %s cannot be used: %s"):format(path, png)
      or ("there is no baseline %s; --update-screenshots writes it"):format(path)
    -- No failed check, which assert_never would take for a picture that differs.
    return errors.raise("misuse", "%s", message)
  elseif self:await_match(baseline) then
    matched[path:lower()] = true
    return checks.held()
  end
  local difference = self:keep_mismatch(baseline, png)
  if may_update and matched[path:lower()] then
    local message = "%s was not replaced: another picture of this run is like it; give each a name"
    errors.raise("misuse", message, path)
  elseif may_update then
    return self:update(difference)
  end
  checks.fail(("the screenshot is not like %s: %s"):format(path, difference))
end

---Waits until what a player sees is like the baseline of that name.
---@param name string
---@param options? ScreenshotOptions
local function assert_screenshot(name, options)
  local stem = arguments.check(name, "string", "a screenshot's name"):gsub("%.png$", "")
  if stem:find('[%c/\\:*?"<>|]') or not stem:find("^[^.]") or #stem > LONGEST_NAME then
    arguments.refuse(name, "name that a file can have, without a folder", "a screenshot's name")
  end
  options = likeness.options(options, { timeout = "seconds" }, "assert_screenshot")
  local _ <close> = checks.open()
  local side = sides.find(options.side or "client")
  local self = setmetatable({ name = stem, side = side, options = options }, Check)
  self:look()
  -- This refuses useless options before anything is written or waited for.
  self:difference(self.picture)
  self.path = baseline_path(stem, self.shot)
  self:judge()
end

return assert_screenshot
