-- A virtual X display with software OpenGL, for a Linux machine that has no screen.
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local system = require "mcrun.host.system"
local workspace = require "mcrun.game.workspace"

local display = {}

local SCREEN = "1280x720x24"
local START_SECONDS = 30
local ANY_HOST = 0xFFFF
local COOKIE_BYTES = 16
local PACKAGES = "xvfb and libgl1-mesa-dri on Debian and Ubuntu"

---@param client ClientSettings
---@return boolean
function display.is_needed(client)
  if client.virtualDisplay ~= nil then
    return client.virtualDisplay
  end
  local existing = (os.getenv("DISPLAY") or "") .. (os.getenv("WAYLAND_DISPLAY") or "")
  return existing == "" and system.uname() == "Linux"
end

---@param client ClientSettings
---@return Finding?
function display.problem(client)
  if display.is_needed(client) and not files.find_programs("Xvfb")[1] then
    return {
      problem = "a real client needs a display, and Xvfb, which makes a virtual one, is not in PATH",
      fix = ("install it (%s), or set DISPLAY"):format(PACKAGES),
      is_fatal = true,
    }
  end
end

---@param folder string
---@return Launch
local function launch_in(folder)
  -- With no address and no number, the entry holds for whichever display Xvfb picks.
  local cookie = system.random_bytes(COOKIE_BYTES)
  local entry = string.pack(">I2s2s2s2s2", ANY_HOST, "", "", "MIT-MAGIC-COOKIE-1", cookie)
  local authority = folder .. "/Xauthority"
  errors.need("write the display's cookie", files.write(authority, entry))
  -- stylua: ignore
  local command = {
    files.find_programs("Xvfb")[1], "-displayfd", "1", "-auth", authority, "-nolisten", "tcp", "-noreset",
    "-screen", "0", SCREEN, "+extension", "GLX",
  }
  return {
    command = command,
    folder = folder,
    scratch = folder,
    ready = [[^\d+$]],
    start_seconds = START_SECONDS,
  }
end

---Without Mesa's renderer Xvfb starts all the same, and silently offers no OpenGL.
---@param program Program
local function verify_opengl(program)
  local mapped = not program.is_warm and files.read(("/proc/%d/maps"):format(program.process.pid))
  if mapped and not mapped:find("_dri%.so") and not mapped:find("libgallium") then
    local message = "the virtual display has no OpenGL, since Xvfb found no software renderer; "
      .. "install Mesa's (%s)"
    errors.raise("environment", message, PACKAGES)
  end
end

---The name of the program that is a client's display. Each has its own, to keep its focus.
---@param id string
---@return string
function display.name_for(id)
  return id .. "-display"
end

---@param game Game
---@param id string the client's
---@return table<string, string|false> environment in which the client uses it
function display.start(game, id)
  local name = display.name_for(id)
  local program = game.programs.running[name]
    or game.programs:start(name, function()
      return workspace.fill(launch_in)
    end)
  verify_opengl(program)
  return {
    DISPLAY = ":" .. program.ready,
    XAUTHORITY = program.launch.folder .. "/Xauthority",
    WAYLAND_DISPLAY = false,
    XDG_SESSION_TYPE = "x11",
    LIBGL_ALWAYS_SOFTWARE = "1",
  }
end

return display
