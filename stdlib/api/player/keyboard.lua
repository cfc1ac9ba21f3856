-- A real client's keys, and the text that it types.
local Owner = require "mcrun.test.owner"
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local json = require "mcrun.core.json"
local sides = require "mcrun.api.sides"

---@class PlayerKeyboard: SideHandle
local Player = {}

---@param side Side
---@param keys string
---@param action "tap"|"press"|"release"
local function strike(side, keys, action)
  local modifiers = json.array {}
  local key = arguments.check(keys, "string", "a key"):gsub("(%a+)%+", function(modifier)
    table.insert(modifiers, modifier)
    return ""
  end)
  calls.post(side, "/input/key", { key = key, action = action, modifiers = modifiers })
end

---Presses a key of a real client and lets it go.
---@param key string as in "e", "escape" or "control+a", or a key binding such as "key.inventory"
function Player:press(key)
  strike(sides.resolve(self), key, "tap")
end

---Keeps a key down until `release`, or the end of the test.
---@param key string
function Player:hold(key)
  local side = sides.resolve(self)
  strike(side, key, "press")
  local function let_go()
    -- A client that has gone in the meantime holds no key.
    pcall(strike, side, key, "release")
  end
  Owner.current().closers[let_go] = true
end

---Lets go of a key.
---@param key string
function Player:release(key)
  strike(sides.resolve(self), key, "release")
end

---Types a line into whatever has the focus on a real client's screen.
---@param text string
function Player:type(text)
  calls.post(sides.resolve(self), "/input/text", { text = arguments.check(text, "string", "text") })
end

return Player
