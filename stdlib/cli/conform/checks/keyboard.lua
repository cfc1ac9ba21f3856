-- The routes with which a real client presses keys and types.
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local expect = require "mcrun.cli.conform.expect"

---@param it Subject
---@return string?
local function screen_of(it)
  return it:call("/ui/snapshot").screen
end

---Opens the chat by its key binding. Nothing is sent from it.
---@param it Subject
local function open_chat(it)
  it:need("/input/key", "/ui/snapshot")
  local open = screen_of(it)
  if open then
    Subject.cannot_check("%s is open, and would take the keys", open)
  end
  Stage.finally(function()
    if screen_of(it) then
      it:call("/input/key", { key = "escape" })
    end
  end)
  it:call("/input/key", { key = "key.chat" })
  expect.soon(function()
    expect.equal(screen_of(it), "ChatScreen", "the screen after key.chat")
  end)
end

---@type Check[]
return {
  {
    "/input/key",
    does = "opens the chat, and closes it with Escape",
    sample = { key = "f25", action = "tap" },
    run = function(it)
      open_chat(it)
      it:call("/input/key", { key = "escape" })
      expect.soon(function()
        expect.equal(screen_of(it), nil, "the screen after Escape")
      end)
    end,
  },
  {
    "/input/text",
    does = "types into the chat's box",
    sample = { text = "a" },
    run = function(it)
      local typed = Stage.marker() .. " é门"
      open_chat(it)
      it:call("/input/text", { text = typed })
      expect.soon(function()
        local widgets = it:call("/ui/snapshot").widgets
        expect.has(expect.lines_of(widgets, "value"), typed, "what the widgets hold")
      end)
    end,
  },
}
