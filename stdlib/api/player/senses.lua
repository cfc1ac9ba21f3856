-- What a player is shown and hears. docs/senses.md has the fields of what these give.
local arguments = require "mcrun.core.arguments"
local calls = require "mcrun.game.calls"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local sides = require "mcrun.api.sides"
local text = require "mcrun.core.text"
local waits = require "mcrun.api.waits"

local SIGN_OPTIONS = { side = "string" }

---@class PlayerSenses: PlayerEntities, PlayerHeard
local Player = {}

for _, part in ipairs { "entities", "heard" } do
  for name, method in pairs(require("mcrun.api.player.senses." .. part)) do
    Player[name] = method
  end
end

---Health, food, experience, effects and so on.
---@return table
function Player:vitals()
  return calls.get(sides.resolve(self), "/player/state")
end

---What shows at this moment; "" where nothing does.
---@return {title: string, subtitle: string, actionbar: string}
function Player:title()
  return calls.get(sides.resolve(self), "/hud/title")
end

---Without a sidebar there is no title, and there are no lines.
---@return {shown: boolean, title?: string, lines: string[], rows: table[]}
function Player:sidebar()
  return calls.get(sides.resolve(self), "/hud/sidebar")
end

---The boss bars that show now.
---@return {title: string, progress: number, color: string, style: string}[] bars from the top
function Player:boss_bars()
  return calls.get(sides.resolve(self), "/hud/bossbars").bars
end

---The list of players, as the Tab key shows it.
---@return {header: string, footer: string, players: table[]}
function Player:tab_list()
  return calls.get(sides.resolve(self), "/hud/tablist")
end

---What the game would offer for the last word.
---@param line string a command, with its slash
---@return string[] words sorted
function Player:complete(line)
  local body = { text = arguments.check(line, "string", "what to complete") }
  return calls.post(sides.resolve(self), "/chat/complete", body).matches
end

---What is written on a sign.
---@param x number
---@param y number
---@param z number
---@param options? {side?: "front"|"back"}
---@return {lines: string[], color: string, glowing: boolean, waxed: boolean}
function Player:sign(x, y, z, options)
  local query = arguments.cell(x, y, z)
  query.side = arguments.options(options, SIGN_OPTIONS, "sign").side
  return calls.get(sides.resolve(self), "/block/sign", query)
end

---@param lines string[]
---@return string[]
local function sign_lines(lines)
  return json.array { table.unpack(arguments.check(lines, "table", "a sign's lines")) }
end

---Writes on a sign, clicking it first unless its editor is open. Raises if the server refuses.
---@param x number
---@param y number
---@param z number
---@param lines string[]
---@param options? {side?: "front"|"back"}
function Player:edit_sign(x, y, z, lines, options)
  options = arguments.options(options, SIGN_OPTIONS, "edit_sign")
  local body = { pos = arguments.cell(x, y, z), lines = sign_lines(lines), side = options.side }
  calls.post(sides.resolve(self), "/block/sign/edit", body)
end

---Fills in the sign editor that the server has opened, as plugins do to ask for text.
---@param lines string[]
function Player:answer_sign(lines)
  calls.post(sides.resolve(self), "/block/sign/edit", { lines = sign_lines(lines) })
end

---The part of a block's data that the server sends to players.
---@param x number
---@param y number
---@param z number
---@return table?
function Player:block_entity(x, y, z)
  return calls.get(sides.resolve(self), "/block/entity", arguments.cell(x, y, z)).data
end

---Lies down in a bed, and raises with the server's reason if it may not.
---@param x number
---@param y number
---@param z number
function Player:sleep(x, y, z)
  local body = json.encode { bedPos = arguments.cell(x, y, z) }
  local request = { method = "POST", path = "/action/sleep", body = body }
  local data = calls.send(sides.resolve(self), request).data
  if not data.sleeping then
    errors.raise("script", "%s cannot sleep: %s", self.id, data.hint)
  end
end

---Leaves the bed.
function Player:wake()
  calls.post(sides.resolve(self), "/action/wake")
end

---@param route string
---@return fun(self: PlayerSenses): table?
local function screen_reader(route)
  return function(self)
    local screen = calls.get(sides.resolve(self), route)
    return screen.open and screen or nil
  end
end

---@param noun string
---@param look fun(self: PlayerSenses): table?
---@return fun(self: PlayerSenses, options?: {title?: string, timeout?: number}): table
local function screen_waiter(noun, look)
  return function(self, options)
    options = arguments.options(options, { title = "string", timeout = "seconds" }, "wait_" .. noun)
    local timeout, seen = options.timeout or waits.DEFAULT_TIMEOUT, nil
    sides.resolve(self)
    local found = waits.poll(timeout, function()
      seen = look(self)
      return seen and text.contains(seen.title or "", text.plain(options.title or "")) and seen
    end)
    if not found then
      checks.fail(
        ("timed out after %s: %s is shown no such %s"):format(text.duration(timeout), self.id, noun),
        options.title and "a title with " .. checks.show(options.title) or "a " .. noun,
        seen and "the title is " .. checks.show(seen.title) or "none is open"
      )
    end
    checks.held()
    return found --[[@as table]]
  end
end

---The dialog that is open, if one is.
Player.dialog = screen_reader("/dialog")
---Waits for a dialog, perhaps with this in its `title`. Counts as a check.
Player.wait_dialog = screen_waiter("dialog", Player.dialog)

---Presses a button of the open dialog.
---@param button string its label
---@param inputs? table<string, string|number|boolean> by key; the others stay as they are
function Player:click_dialog(button, inputs)
  local body = { button = arguments.check(button, "string", "a button's label"), inputs = inputs }
  calls.post(sides.resolve(self), "/dialog/click", body)
end

return Player
