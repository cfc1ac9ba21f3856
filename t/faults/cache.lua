-- A cache that would only ever grow.
local files = require "mcrun.core.files"
local harness = require "../_harness"

local DAY = 24 * 60 * 60
local OLD, RECENT, UNKNOWN, USED = ("a"):rep(16), ("b"):rep(16), ("c"):rep(16), ("d"):rep(16)

local function days_ago(days)
  return tostring(os.time() - days * DAY)
end

local function use_cache(contents)
  local cache = harness.folder(contents)
  local source = ([[assert(require("mcrun.game.cache").use("loaders", %q))]]):format(USED)
  harness.run({ "s.lua", files = { ["s.lua"] = source }, env = { MCRUN_CACHE = cache } }):gives(0)
  return cache
end

test("what no run has used for a month goes, and nothing else", function()
  local contents = { ["jdk/bin/java"] = "", ["up/mine/notes"] = "", ["prepared/" .. OLD] = "" }
  contents["last-used/up-mine"] = days_ago(400)
  local shelves = { "%sloaders", "%snatives", "%sup", "jobs/2/%sloaders" }
  for _, shelf in ipairs(shelves) do
    for name, days in pairs { [OLD] = 31, [RECENT] = 29, [USED] = 90, [UNKNOWN] = false } do
      contents[("%s/%s/file"):format(shelf:format(""), name)] = ""
      contents[shelf:format("last-used/") .. "-" .. name] = days and days_ago(days) or nil
    end
  end
  local cache = use_cache(contents)
  for shelf, left in pairs {
    loaders = { RECENT, UNKNOWN, USED },
    natives = { RECENT, UNKNOWN },
    up = { RECENT, UNKNOWN, "mine" },
    ["jobs/2/loaders"] = { RECENT, UNKNOWN },
    prepared = { OLD },
    jdk = { "bin" },
  } do
    assert_eq(files.list(cache .. "/" .. shelf), left, shelf)
  end
  assert(harness.exists(cache .. "/last-used/natives-" .. UNKNOWN), "its month has begun")
end)

test("the cache is searched once a day", function()
  for days, is_kept in pairs { [0] = true, [2] = false } do
    local cache = use_cache {
      ["last-used/pruning"] = days_ago(days),
      ["last-used/up-" .. OLD] = days_ago(31),
      [("up/%s/file"):format(OLD)] = "",
    }
    assert_eq(harness.exists(cache .. "/up/" .. OLD) ~= nil, is_kept)
  end
end)
