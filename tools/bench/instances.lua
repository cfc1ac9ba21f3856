-- What a user's own server folder costs: copying a large one, and running on a warm game.
local cjson = require "cjson"
local files = require "mcrun.core.files"
local measure = require "_measure"

local ROUNDS = 9
local KIB, MIB = 1024, 1024 * 1024

---The shape of a modpack's server: 1,030 MB in 3,324 files, beside a world of 50 MB.
local CONTENTS = {
  { "mods/mod%d.jar", 300, 2 * MIB },
  { "libraries/group%d/1.0/library.jar", 200, 2 * MIB },
  { "config/mod%d/settings.toml", 800, 8 * KIB },
  { "kubejs/data/recipe%d.json", 2000, 2 * KIB },
  { "resourcepacks/pack%d.zip", 4, 5 * MIB },
  { "logs/day%d.log.gz", 20, 64 * KIB },
  { "save/region/r.%d.0.mca", 25, 2 * MIB },
  { "save/level.dat", 1, KIB },
}

local share = require("mcrun.game.instance").share_folder()
local folder = files.real_path(files.folder_of(measure.file("made", ""))) .. "/large"
local instance = folder .. ".json"
local environment = { MCRUN_CACHE = folder .. "-cache" }

local function mcrun(...)
  local command = measure.mcrun("--instance", instance, ...)
  command.env = environment
  return measure.once(command)
end

---@return table<string, table> events the first of each kind
local function read_timeline()
  local events = {}
  for line in io.lines(measure.EVIDENCE .. "/timeline.jsonl") do
    local event = cjson.decode(line)
    events[event.kind] = events[event.kind] or event
  end
  return events
end

---@return number milliseconds that the last run waited for the player's login and for replies
local function server_time()
  local total, is_joining = 0, false
  for line in io.lines(measure.EVIDENCE .. "/timeline.jsonl") do
    local event = cjson.decode(line)
    if event.side == "client" and (event.kind == "starting" or event.kind == "ready") then
      is_joining = event.kind == "starting"
      total = total + (event.duration_ms or 0)
    elseif event.kind == "request" and not is_joining then
      total = total + event.duration_ms
    end
  end
  return total
end

before_all(function()
  defer(function()
    files.remove_tree(folder)
  end)
  assert_eq(
    files.copy_tree { from = share .. "/sandbox", to = folder, link = { ".jar", ".jsa" } },
    nil
  )
  for _, kind in ipairs(CONTENTS) do
    local bytes = ("x"):rep(kind[3])
    for index = 1, kind[2] do
      local path = files.join(folder, kind[1]:format(index))
      files.make_folders(files.folder_of(path))
      assert(files.write(path, bytes))
    end
  end
  local settings = json.decode(files.read(share .. "/instances/sandbox.json"))
  settings.dir, settings.save = folder, "save"
  assert(files.write(instance, json.encode(settings)))
  os.execute("sync")
end)

test("preparing a 1 GB folder with a 50 MB world", function()
  local file, times = measure.file("large.lua", "assert(server:status())"), {}
  for round = 1, ROUNDS do
    mcrun("--side=server", file)
    local events = read_timeline()
    times[round] = events.spawn.t - events.test_start.t
  end
  measure.goal("milliseconds until Java starts", measure.median(times), { at_most = 500 })
end)

test("a run on that game when it is warm", function()
  local file = measure.file("warm.lua", "assert(server:status() and client:position())")
  defer(function()
    mcrun("stop", "--all")
  end)
  for _, driver in ipairs { "probe", "console" } do
    mcrun("up", "--driver", driver)
    local whole, ours = {}, {}
    for round = 1, ROUNDS do
      whole[round] = mcrun("--driver", driver, file).wall
      ours[round] = whole[round] - server_time()
    end
    print(("  %s: the whole run takes %.0f ms"):format(driver, measure.median(whole)))
    -- A console answers once a tick, also when mcrun only asks whether it is still there.
    if driver == "probe" then
      measure.goal("milliseconds beyond login and requests", measure.median(ours), { at_most = 50 })
    end
  end
end)
