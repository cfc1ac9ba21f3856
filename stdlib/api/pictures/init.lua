-- The globals that take, compare and record pictures.
local arguments = require "mcrun.core.arguments"
local artifacts = require "mcrun.core.artifacts"
local camera = require "mcrun.api.pictures.camera"
local sides = require "mcrun.api.sides"

local pictures = {
  assert_animation = require "mcrun.api.pictures.animation",
  assert_screenshot = require "mcrun.api.pictures.baselines",
  record = require "mcrun.api.pictures.record",
}

---Puts a PNG of what a player sees into the evidence.
---@param name string
---@param options? {side?: string|SideHandle, map?: boolean|MapOptions}
---@return string path
function pictures.screenshot(name, options)
  arguments.check(name, "string", "a screenshot's name")
  options = arguments.options(options, camera.OPTIONS, "screenshot")
  local side = sides.find(options.side or "client")
  local shot = camera.take(side, options.map)
  local details = { role = options.map and "map" or nil }
  return artifacts.screenshot(name, shot.png, side.id, shot.rendered, details)
end

return pictures
