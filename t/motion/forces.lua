-- Knockback, attributes and effects in each version's own packets, from the stand-in pusher.js.
local support = require "../bot/_support"

-- stylua: ignore
local RELEASES = os.getenv("MCRUN_SOAK") and {
  "1.8.8", "1.12.2", "1.16.5", "1.18.2", "1.19.4",
  "1.20.1", "1.20.2", "1.20.4", "1.20.6", "1.21.1", "1.21.3", "1.21.4", "1.21.5", "1.21.6",
  "1.21.8", "1.21.9", "1.21.11", "26.1",
} or { "1.8.8", "1.20.1", "1.21.11" }
---Where a push of half a block a tick ends on stone. A new velocity also takes away the weight on
---the ground, and with it one tick's friction.
local BLAST_SLIDE, SHOVE_SLIDE = 1.1, 1.32

local addresses

before_all(function()
  addresses = support.node_server("../../motion/pusher.js", RELEASES)
end)

local function wait_for_x(player, x)
  wait_until(function()
    assert_near(player:position().x, x, 0.02)
  end)
  assert_always(function()
    assert_near(player:position().x, x, 0.02)
  end, 0.2)
end

local function check_pushes(player)
  local start = player:position().x
  player:command("shove")
  wait_for_x(player, start + SHOVE_SLIDE)
  player:command("blast")
  wait_for_x(player, start + SHOVE_SLIDE - BLAST_SLIDE)
end

local function check_attributes(player)
  local usual = support.walk(player, { durationMs = 100 }).horizontalDistance
  player:command("haste")
  assert_near(support.walk(player, { durationMs = 100 }).horizontalDistance / usual, 2, 1e-3)
  support.walk(player, { durationMs = 100, sprint = true })
  player:wait_chat("stop_sprinting")
  assert_contains(player:messages(), "start_sprinting")
  player:sneak()
  player:wait_chat(re.compile("start_sneaking|holds shift"))
end

local function check_effects(player)
  player:command("spring")
  assert_near(player:jump().height, 1.8361, 1e-4)
end

local function check_refusal(player)
  local at = player:position()
  player:command("guard")
  local data = probe.post(player, "/action/move", { to = { at.x + 5, at.y, at.z } }).data
  assert_contains(data, { serverAccepted = false, snappedBack = true, after = { position = at } })
end

for _, release in ipairs(RELEASES) do
  test(release .. " pushes, hastens and holds back a player", function()
    local checks = { check_pushes, check_attributes, check_effects, check_refusal }
    bots(#checks, { address = addresses[release], version = release }):each(function(player, index)
      wait_until(function()
        return player:status().onGround
      end)
      checks[index](player)
    end)
  end)
end
