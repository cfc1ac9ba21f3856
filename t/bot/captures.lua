-- What the game's own server sent decodes as it does in minecraft-protocol and prismarine-chunk.
local files = require "mcrun.core.files"
local harness = require "../_harness"
local host = require "mcrun.host.bot"
local inspect = require "mcrun.core.inspect"
local json = require "mcrun.core.json"
local support = require "_support"

local RELEASES = support.matrix(
  { "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4", "1.20.1" },
  { "1.20.1" }
)
local FEWEST_CAPTURES = 150

local addresses, folder

before_all(function()
  local server
  addresses, server = support.node_server("captures.js", RELEASES)
  folder = harness.folder()
  server:send(folder)
  server:expect("written", { timeout = 100 })
end)

local function expected_for(release)
  return json.decode(files.read(("%s/%s.json"):format(folder, release)))
end

---minecraft-protocol gives a UUID as text, some bytes as a list of numbers, and a flag as a boolean.
local function in_our_form(theirs, ours)
  if type(ours) == "table" and ours.hex and type(theirs) == "string" then
    return { hex = theirs:gsub("-", "") .. "" }
  elseif type(ours) == "table" and ours.hex and json.is_array(theirs) then
    return { hex = ("%02x"):rep(#theirs):format(table.unpack(theirs)) }
  elseif type(theirs) == "boolean" and type(ours) == "number" then
    return theirs and 1 or 0
  end
  return theirs
end

---@return string? difference
local function compare(ours, theirs, path)
  theirs = in_our_form(theirs, ours)
  if type(ours) ~= "table" or type(theirs) ~= "table" then
    return ours ~= theirs and ("%s is %s, not %s"):format(path, inspect(ours), inspect(theirs))
      or nil
  end
  -- The spare bits of a set of flags have a name only here.
  ours.unused = theirs.unused and ours.unused
  for key, value in pairs(ours) do
    local difference = compare(value, theirs[key], path .. "." .. key)
    if difference then
      return difference
    end
  end
  for key, value in pairs(theirs) do
    if ours[key] == nil then
      return compare(nil, value, path .. "." .. key)
    end
  end
end

test("the comparison can fail", function()
  assert_eq(compare({ a = { 1 } }, { a = { 2 } }, "p"), "p.a.1 is 1, not 2")
  assert_eq(compare({}, { a = 1 }, "p"), "p.a is nil, not 1")
  assert_eq(compare({ a = 1 }, {}, "p"), "p.a is 1, not nil")
end)

for _, release in ipairs(RELEASES) do
  test(release .. ": every captured packet has the values of minecraft-protocol", function()
    local packets, differences = expected_for(release).packets, {}
    for _, capture in ipairs(packets) do
      local name, fields = host.decode_packet(release, "play", support.unhex(capture.bytes.hex))
      differences[#differences + 1] = compare(
        { name, fields },
        { capture.name, capture.params or {} },
        capture.file
      )
    end
    assert_eq(differences, {})
    assert(#packets > FEWEST_CAPTURES)
  end)

  test(release .. ": captured chunks have the blocks of prismarine-chunk", function()
    local player = bot { address = addresses[release] }
    player:wait_chat("all sent")
    local world = support.host_player(player)
    local chunks = expected_for(release).chunks
    for _, chunk in ipairs(chunks) do
      local index = 0
      for _, run in ipairs(chunk.runs) do
        for _ = 1, run[1] do
          local x, y = chunk.x * 16 + index % 16, chunk.minY + index // 256
          local z = chunk.z * 16 + index // 16 % 16
          local state, name = world:block(x, y, z)
          if state ~= run[2] and name ~= run[2] then
            assert_eq({ x, y, z, state, name }, { x, y, z, run[2] })
          end
          index = index + 1
        end
      end
      assert(#chunk.runs > 1)
    end
    assert(#chunks > 0)
  end)
end
