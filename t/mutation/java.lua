-- The readers that are written in Java: the probe's, the sandbox's and its proxy's.
local cjson = require "cjson"
local harness = require "../_harness"
local mutate = require "_mutate"
local socket = require "mcrun.core.socket"
local text = require "mcrun.core.text"

local ROUNDS = harness.ROUNDS // 5

local function assert_not_internal(answer)
  assert(answer.status == 200 or answer.status // 100 == 4, answer.text)
  assert(answer.json, answer.text)
end

mutate.test("the probe's JSON", {
  good = { [[{"cmd": "list", "a": [1, -2.5e3, true, null, {"b": "\u00e9\n\"", "c": []}]}]] },
  rounds = ROUNDS,
}, function(body, is_good)
  local answer = probe.post(server, "/command", body, { status = "any" })
  assert_not_internal(answer)
  assert(answer.status == 200 or not is_good)
  -- One refuses huge numbers and the other lone surrogates, both of which are JSON.
  body = text.valid(body)
  assert(answer.status ~= 200 or pcall(json.decode, body) or pcall(cjson.decode, body))
end)

mutate.test(
  "the probe's queries",
  { good = { "x=1&y=40&z=-3&dim=minecraft%3Aoverworld" }, rounds = ROUNDS },
  function(query)
    local escaped = query:gsub("[^%w=&]", function(character)
      return ("%%%02X"):format(character:byte())
    end)
    assert_not_internal(probe.get(server, "/world/block?" .. escaped, { status = "any" }))
  end
)

mutate.test("the sandbox's commands, selectors, blocks and SNBT", {
  good = {
    [[execute if block ~1 40 ~-0.5 chest[facing=west]{Lock:"a b",Items:[{id:stone,count:2b}]}]],
    [[execute positioned ^1 ^2 ^3 if entity @e[type=!player,distance=..5,limit=2,tag=a,name="b c"] ]],
    [[tellraw @a[scores={n=1..5}] {"text":"a","color":"red","extra":[{"translate":"b"}]}]],
    [[give @a[name=Nobody] stone[custom_name="a",custom_data={a:[I;1,2],b:1.5f}] 3]],
    [[data get block 0 39 0 Items[0].id]],
    [[scoreboard players set "a b" n 5]],
  },
  rounds = ROUNDS * 2,
}, function(line)
  local answer = probe.post(server, "/command", { cmd = text.valid(line) }, { status = "any" })
  assert_not_internal(answer)
  assert_not_contains(answer.text, "Exception")
  assert_not_contains(answer.text, "unexpected error")
end)

local LOGIN = ("s1s1"):pack("\0\x88\x06\9localhost\x63\xDD\2", "\0\2Al" .. ("\0"):rep(16))

harness.soak_test("the proxy's frames", function()
  math.randomseed(harness.SEED)
  local network = harness.start {
    "--instance=sandbox-network",
    "s.lua",
    files = {
      ["s.lua"] = [[
        client:position()
        print("port " .. require("mcrun.test.attempt").current.game.address.port)
        wait_until(function() return io.open "done" end, { timeout = 100 })
        assert(bot { name = "After" }:position())
        assert_no_exceptions()
      ]],
    },
  }
  local port = tonumber((network.process:expect("port (\\d+)", { timeout = 100 })))
  for _ = 1, ROUNDS // 10 do
    local bytes = mutate.bytes(LOGIN .. mutate.pick { "", "\2\0\3", "\5\x80\2\x78\x9C\1" })
    local connection <close> = assert(socket.connect("127.0.0.1", port, 60))
    connection:write(bytes)
    connection:finish()
    local is_ended = connection.changed:await(function()
      return connection.ended
    end, 60)
    assert(is_ended, ("%q"):format(bytes))
  end
  io.open(network.folder .. "/done", "w"):close()
  network:finish():gives(0)
end)
