-- The driver for a Fabric client behind Mod Lab's bridge.
local Bridge = require "mcrun.drivers.modlab.bridge"
local Control = require "mcrun.drivers.modlab.control"
local bundle = require "mcrun.host.bundle"
local errors = require "mcrun.core.errors"
local foreign = require "mcrun.host.foreign"
local json = require "mcrun.core.json"
local observers = require "mcrun.drivers.modlab.observers"
local read = require "mcrun.drivers.input"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"

local routes = {}
local driver = { name = "modlab", routes = routes }

local SAMPLE_SECONDS = 0.5
local MEBIBYTE = 1024 * 1024
local FARTHEST_ENTITY = 16
local PNG_START = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"
local PNG_URI = "data:image/png;base64,"

---The bridge acknowledges any key, also one that it cannot press. Mod Lab vouches for these.
local KEYS = { enter = "Enter", escape = "Escape", tab = "Tab", e = "E", b = "B" }
local ONLY_READS = {
  ping = true,
  get_world_info = true,
  get_player_info = true,
  get_screen_buttons = true,
  enumerate_widgets = true,
}

---@class LabClient
---@field side Side
---@field identity Identity
---@field bridge Bridge
---@field control Control
---@field peak_mb? number of the tracked processes
---@field watch Task

---@param identity Identity
---@return number megabytes that the tracked processes hold together
---@return string? objection
function driver.weigh(identity)
  local bytes, is_counted = 0, {}
  for _, pid in ipairs(identity.tracked_pids) do
    local process = foreign.describe(pid)
    if not process then
      return 0, ("the tracked process %d has ended"):format(pid)
    end
    bytes, is_counted[pid] = bytes + (is_counted[pid] and 0 or process.resident), true
  end
  local used, limit = bytes / MEBIBYTE, identity.max_group_mb
  local message = "the tracked processes hold %.0f MiB, and max_group_mb is %s"
  return used, used > limit and message:format(used, limit) or nil
end

---The bridge says nothing by itself, so all that there is to take in is the state of the processes.
---@param client LabClient
function driver.sync(client)
  local used, objection = driver.weigh(client.identity)
  -- The first look is part of the start, where this would be an error, not the test's failure.
  local is_first = not client.peak_mb
  client.peak_mb = math.max(client.peak_mb or 0, used)
  if objection and not is_first then
    client.side:crashed(objection)
  end
end

---@param side Side
---@param options {identity: Identity, bridge: Bridge} which has been examined
---@return LabClient
function driver.open(side, options)
  local client = { side = side, identity = options.identity, bridge = options.bridge }
  client.control = Control.new(client.bridge, client.identity.game_dir, not side.process)
  local _, failure = xpcall(client.control.recover, errors.catch, client.control)
  if failure then
    errors.raise("unsupported", "an earlier run has left control mode on: %s", failure.message)
  end
  client.watch = task.spawn(function()
    while true do
      task.sleep(SAMPLE_SECONDS)
      driver.sync(client)
    end
  end)
  return client
end

---@param client LabClient
function driver.let_go(client)
  client.control:leave()
end

---@param client LabClient
function driver.close(client)
  client.watch:cancel()
  client.side:emit("memory", { peak_mb = math.ceil(client.peak_mb or 0) })
  local _, failure = xpcall(client.control.leave, errors.catch, client.control)
  if failure then
    timeline.emit { kind = "problem", message = failure.message }
  end
end

---@param client LabClient
---@param name string
---@param params? table
---@return table result
local function command(client, name, params)
  if not ONLY_READS[name] then
    client.control:enter()
  end
  return client.bridge:command(name, params)
end

---@param value any
---@return string?
local function words(value)
  return type(value) == "string" and value or nil
end

---@param client LabClient
routes["/status"] = function(client)
  local level = words(command(client, "get_world_info").world_name)
  local player = level and command(client, "get_player_info") or {}
  local x, y, z = (words(player.pos) or ""):match("^(%S+) (%S+) (%S+)$")
  -- The bridge formats numbers in the game's locale.
  local function number(digits)
    return digits and tonumber((digits:gsub(",", ".")))
  end
  return {
    side = "client",
    driver = driver.name,
    loader = client.identity.loader,
    version = client.identity.minecraft_version,
    routes = text.sorted_keys(routes),
    inWorld = level ~= nil,
    level = level,
    player = words(player.name),
    gamemode = words(player.gamemode) and player.gamemode:lower(),
    dimension = words(player.dimension),
    health = type(player.health) == "number" and player.health or nil,
    playerPosX = number(x),
    playerPosY = number(y),
    playerPosZ = number(z),
  }
end

---Its list of buttons is left out: the bridge guesses at it by the names of fields, so that it is
---empty in a packaged game and has each button twice in another.
---@param client LabClient
routes["/ui/snapshot"] = function(client)
  return { screen = words(command(client, "get_screen_buttons").screen) }
end

---@param png? string
---@return {png: string, width: integer, height: integer}
local function picture(png)
  if not png or #png < #PNG_START + 8 or not text.starts_with(png, PNG_START) then
    error(Bridge.fail("the bridge's picture is no PNG"))
  end
  local width, height = string.unpack(">I4I4", png, #PNG_START + 1)
  return { png = png, width = width, height = height }
end

---@param client LabClient
routes["/screenshot"] = function(client, input)
  -- The window has the size that it has, but a malformed request is refused as anywhere.
  read.query_integer(input, "width", 1, math.maxinteger, 1)
  read.query_integer(input, "height", 1, math.maxinteger, 1)
  local said = client.bridge:ask("/api/screenshot")
  local uri = words(said.original) or ""
  local shot =
    picture(text.starts_with(uri, PNG_URI) and bundle.from_base64(uri:sub(#PNG_URI + 1)) or nil)
  local width, height = shot.width, shot.height
  local least_width, least_height =
    client.identity.min_capture_width, client.identity.min_capture_height
  if (said.width or width) ~= width or (said.height or height) ~= height then
    local message = "the bridge's screenshot is %dx%d, and it says %sx%s"
    Bridge.fail(message, width, height, said.width, said.height)
  elseif width < least_width or height < least_height then
    local message = "the screenshot is %dx%d, below the minimum of %dx%d: it may be cropped"
    Bridge.fail(message, width, height, least_width, least_height)
  end
  return shot
end

---@param client LabClient
routes["/input/key"] = function(client, input)
  local key = read.text(input, "key")
  local action = read.choice(input, "action", { "tap", "press", "release" }, "tap")
  local is_plain = action == "tap"
    and (input.modifiers == nil or json.encode(input.modifiers) == "[]")
  if not KEYS[key:lower()] or not is_plain then
    Bridge.lack("the bridge only taps %s", table.concat(text.sorted_keys(KEYS), ", "))
  end
  command(client, "press_key", { key = KEYS[key:lower()] })
  return { key = key, action = action }
end

---@param client LabClient
routes["/command"] = function(client, input)
  local line = read.text(input, "cmd"):gsub("^/", "")
  return { cmd = line, sent = command(client, "execute_command", { command = line }).sent == true }
end

---@param client LabClient
routes["/player/use_item"] = function(client)
  return { used = command(client, "use_item").use_item == true }
end

---@param client LabClient
routes["/action/sneak"] = function(client, input)
  local sneaks = read.boolean(input, "sneak", true)
  client.control:act("set_crouch", { pressed = sneaks })
  return { sneaking = sneaks }
end

---@param client LabClient
routes["/player/inventory"] = function(client)
  return observers.inventory(client.bridge)
end

---@param client LabClient
routes["/entity/list"] = function(client, input)
  local radius = read.query_integer(input, "r", 1, math.maxinteger, FARTHEST_ENTITY)
  if radius > FARTHEST_ENTITY then
    Bridge.lack("the bridge sees entities within %d blocks; give a radius", FARTHEST_ENTITY)
  end
  return observers.entities(client.bridge, radius)
end

---@param input table
---@return string name, table? params
local function call_in(input)
  if input.params ~= nil and not json.is_object(input.params) then
    read.refuse("params must be an object")
  end
  return read.text(input, "name"), input.params
end

---@param client LabClient
routes["/bridge/cmd"] = function(client, input)
  local name, params = call_in(input)
  if name:find("_control_mode$") then
    read.refuse("the driver enters control mode when it has to, and leaves it when the test ends")
  end
  return command(client, name, params)
end

---@param client LabClient
routes["/bridge/observe"] = function(client, input)
  local name, params = call_in(input)
  if name == "hud_keyframe" then
    return picture(client.bridge:send_typed("observe", name, params))
  end
  return observers.observe(client.bridge, name, params)
end

---@param client LabClient
routes["/bridge/action"] = function(client, input)
  return client.control:act(call_in(input))
end

return driver
