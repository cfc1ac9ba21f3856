-- A trip through a proxy network: two backends, back to the lobby, and a /rtp that crosses servers.
-- On any proxy in offline mode, with any of the settings below:
--   mcrun scenarios/roundtrip.lua --address localhost:25577 --set region=-5000,-5000,5000,5000

local settings = {
  player = "RoundTrip",
  version = "", -- of the backends, if the proxy knows a newer one
  visit = "backend-a,backend-b",
  command = "rtp",
  destination = "backend-a",
  region = "-500,-500,500,500", -- x and z of two opposite corners
  min_y = 62,
  min_distance = 32, -- from where a plain /server lands
  max_ms = 5000,
  patience = 10, -- seconds until a late teleport counts as none
}
for key, value in pairs(params) do
  local default = settings[key] or error("there is no setting " .. key)
  settings[key] = type(default) == "string" and value
    or tonumber(value)
    or error(key .. " must be a number")
end

local function split(list)
  local items = {}
  for item in list:gmatch("[^,%s]+") do
    items[#items + 1] = item
  end
  return items
end

local function read_region()
  local corners = split(settings.region)
  for index = 1, math.max(#corners, 4) do
    corners[index] = index <= 4 and tonumber(corners[index]) or error("region is X,Z,X,Z")
  end
  local x1, z1, x2, z2 = table.unpack(corners)
  return math.min(x1, x2), math.min(z1, z2), math.max(x1, x2), math.max(z1, z2)
end

local west, north, east, south = read_region()
local STILL_SECONDS = 0.15

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2)
end

---Gives a function that tells where the player has come to rest, and since when.
local function rest_watch(player)
  local place, since
  return function()
    local here = player:position()
    if not place or distance(here, place) > 0 or here.y ~= place.y then
      place, since = here, now()
    end
    return now() - since >= STILL_SECONDS and place, since
  end
end

-- Hanging up takes a second at most, so this ends within 30.
test("a round trip ends with a teleport to another server", { timeout = 28 }, function()
  local evidence = { status = "FAIL" }
  defer(function()
    print(json.encode(evidence))
  end)
  local function stage(name, body)
    evidence.failed = name
    return step(name, body)
  end

  local player = stage("join", function()
    local version = settings.version ~= "" and settings.version or nil
    return bot { name = settings.player, version = version, timeout = 10 }
  end)

  -- Where the destination puts a player who merely arrives: its spawn, or the last logout's spot.
  local lobby, doorstep
  stage("visit", function()
    lobby = player:server()
    assert(lobby ~= settings.destination, "the destination is where players land: " .. lobby)
    evidence.route = { lobby }
    local function go(name)
      player:switch(name)
      table.insert(evidence.route, name)
      doorstep = name == settings.destination and wait_until(rest_watch(player)) or doorstep
    end
    for _, name in ipairs(split(settings.visit)) do
      go(name)
    end
    if not doorstep then
      go(settings.destination)
    end
    go(lobby)
  end)

  local arrivals, began = player:status().arrivals, now()
  local function wait(message, condition)
    local left = math.max(began + settings.patience - now(), 0.5)
    return wait_until(condition, { timeout = left, message = message })
  end

  stage("transfer", function()
    player:command(settings.command)
    wait("no transfer", function()
      assert(player:status().arrivals > arrivals, "chat: " .. player:messages():sub(-200))
      evidence.backend, evidence.witness = player:server()
      assert(evidence.backend ~= lobby, "still on " .. lobby)
    end)
    table.insert(evidence.route, evidence.backend)
    assert_eq(evidence.backend, settings.destination, "wrong backend")
  end)

  local place, since = stage("teleport", function()
    local at_rest = rest_watch(player)
    local place, since = wait("no teleport", function()
      local place, since = at_rest()
      local moved = distance(player:position(), doorstep)
      assert(moved >= settings.min_distance, "the player is where every arrival lands")
      return place, since
    end)
    assert_eq(player:server(), settings.destination, "wrong backend")
    return place, since
  end)
  evidence.targetX, evidence.targetY, evidence.targetZ = place.x, place.y, place.z
  evidence.teleportLatencyMs = math.ceil((since - began) * 1000)

  stage("region", function()
    local is_inside = place.x >= west and place.x <= east and place.z >= north and place.z <= south
    assert(is_inside, ("outside the region: x %.1f, z %.1f"):format(place.x, place.z))
  end)
  stage("height", function()
    assert(place.y >= settings.min_y, ("too low: y %.1f"):format(place.y))
  end)
  stage("latency", function()
    local taken = evidence.teleportLatencyMs
    assert(taken < settings.max_ms, ("too slow: %d ms"):format(taken))
  end)
  evidence.status, evidence.failed = "PASS", nil
end)
