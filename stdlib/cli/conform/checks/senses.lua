-- The routes with which a client tells what it is shown.
local Stage = require "mcrun.cli.conform.stage"
local Subject = require "mcrun.cli.conform.subject"
local expect = require "mcrun.cli.conform.expect"
local files = require "mcrun.core.files"

local DIALOG = '{type:"minecraft:notice",title:"%s",action:{label:"Done"}}'

---Each shows the player something, and gives the text by which it is known.
---@type table<string, fun(stage: Stage): string>
local show = {}

for _, kind in ipairs { "title", "subtitle", "actionbar" } do
  show[kind] = function(stage)
    local marker = Stage.marker()
    local title = ("title %s "):format(stage:need_player())
    stage:change(title .. ('%s "%s"'):format(kind, marker), title .. "clear")
    if kind == "subtitle" then
      stage:run('title %s title " "', stage.player)
    end
    return marker
  end
end

function show.sound(stage)
  stage:run("execute at %s run playsound block.note_block.bit master @p", stage:need_player())
  return "block.note_block.bit"
end

function show.particle(stage)
  stage:run("execute at %s run particle minecraft:heart ~ ~ ~", stage:need_player())
  return "heart"
end

function show.dialog(stage)
  local name, marker = stage:need_player(), Stage.marker()
  stage:change(("dialog show %s %s"):format(name, DIALOG:format(marker)), "dialog clear " .. name)
  return marker
end

---@param it Subject
---@param path string
---@param marker string
---@param query? table
local function expect_in_reply(it, path, marker, query)
  expect.soon(function()
    it:call(path, query)
    expect.has(it:ask(path, query).text, marker, path)
  end)
end

---@param name string
---@return Check
local function stream(name)
  local path = ("/%s/tail"):format(name)
  local check = { path, sample = { after = 0 }, only_reads = true }
  if not show[name] then
    check.why_not = "no command of vanilla's causes one"
    return check
  end
  check.does = "gives a new entry, after an index"
  function check.run(it, stage)
    local before = it:call(path, { partial = 1 }).last
    expect_in_reply(it, path, show[name](stage), { after = before })
    for _, entry in ipairs(it:call(path, { after = before + 1 }).entries) do
      expect.that(entry.index > before + 1, "an entry came twice")
    end
  end
  return check
end

---@param it Subject
---@param stage Stage
---@return table button as /ui/snapshot has it
local function open_dialog(it, stage)
  it:need("/ui/snapshot")
  expect_in_reply(it, "/ui/snapshot", show.dialog(stage))
  for _, widget in ipairs(it:call("/ui/snapshot").widgets or {}) do
    if widget.label == "Done" and widget.x then
      return { x = widget.x + widget.w // 2, y = widget.y + widget.h // 2 }
    end
  end
  return Subject.cannot_check("/ui/snapshot does not show the button of a dialog") --[[@as table]]
end

---@param it Subject
local function expect_no_dialog(it)
  expect.soon(function()
    expect.lacks(it:ask("/ui/snapshot").text, '"Done"', "the screen")
  end)
end

---@param path string
---@param sample table
---@return Check
local function picture(path, sample)
  return {
    path,
    does = "writes a PNG of the size that it says",
    sample = function(_, it)
      return it.side.driver.routes and sample or {}
    end,
    run = function(it)
      local data = it:call(path, sample)
      expect.equal(data.exists, true, "exists")
      local png = files.read(tostring(data.path))
      if not png then
        return Subject.cannot_check("its file is not on this machine")
      end
      expect.equal(png:sub(2, 4), "PNG", "the file's signature")
      expect.equal({ string.unpack(">I4I4", png, 17) }, { data.width, data.height, 25 }, "its size")
    end,
  }
end

---@type Check[]
return {
  stream "title",
  stream "subtitle",
  stream "actionbar",
  stream "sound",
  stream "particle",
  stream "book",
  stream "plugin",
  {
    "/heard/mark",
    does = "moves on with a new title",
    only_reads = true,
    run = function(it, stage)
      local before = it:call("/heard/mark").title
      show.title(stage)
      expect.soon(function()
        expect.that(it:call("/heard/mark").title > before, "title stands still")
      end)
    end,
  },
  {
    "/hud/title",
    does = "gives the title that shows",
    only_reads = true,
    run = function(it, stage)
      local marker = show.title(stage)
      expect.soon(function()
        expect.equal(it:call("/hud/title").title, marker, "title")
      end)
    end,
  },
  {
    "/hud/bossbars",
    does = "lists a new bar",
    only_reads = true,
    run = function(it, stage)
      local name, marker = stage:need_player(), Stage.marker()
      stage:change(('bossbar add %s "%s"'):format(marker, marker), "bossbar remove " .. marker)
      stage:run("bossbar set %s players %s", marker, name)
      expect.soon(function()
        expect.has(it:call("/hud/bossbars").bars, { title = marker }, "bars")
      end)
    end,
  },
  {
    "/hud/sidebar",
    does = "gives a new objective's score",
    only_reads = true,
    run = function(it, stage)
      if it:call("/hud/sidebar").shown then
        Subject.cannot_check("the game shows a sidebar of its own")
      end
      local marker = Stage.marker()
      local objectives = "scoreboard objectives %s " .. marker
      stage:change(objectives:format("add") .. " dummy", objectives:format("remove"))
      stage:run("scoreboard players set mcrun %s 7", marker)
      stage:run("scoreboard objectives setdisplay sidebar %s", marker)
      expect.soon(function()
        expect.has(it:call("/hud/sidebar").rows, { holder = "mcrun", score = 7 }, "rows")
      end)
    end,
  },
  {
    "/hud/tablist",
    does = "lists the player",
    only_reads = true,
    run = function(it, stage)
      local players = it:call("/hud/tablist").players
      if #players == 0 then
        Subject.cannot_check("the server lists nobody")
      end
      expect.has(players, { name = stage:need_player() }, "players")
    end,
  },
  {
    "/chat/complete",
    does = "completes a command's name",
    sample = { text = "/ms" },
    only_reads = true,
    run = function(it)
      local matches = it:call("/chat/complete", { text = "/ms" }).matches
      expect.has(table.concat(matches, " "), "msg", "matches")
    end,
  },
  {
    "/dialog",
    does = "gives an open dialog's title and button",
    only_reads = true,
    run = function(it, stage)
      local marker = show.dialog(stage)
      expect.soon(function()
        expect.has(it:call("/dialog"), { open = true, title = marker, buttons = { "Done" } })
      end)
    end,
  },
  {
    "/dialog/click",
    does = "presses a dialog's button",
    run = function(it, stage)
      open_dialog(it, stage)
      expect.equal(it:call("/dialog/click", { button = "Done" }).clicked, true, "clicked")
      expect_no_dialog(it)
    end,
  },
  {
    "/ui/hover",
    does = "the button under the pointer says so",
    sample = { x = 0, y = 0 },
    run = function(it, stage)
      expect.equal(it:call("/ui/hover", open_dialog(it, stage)).hovered, true, "hovered")
      expect.soon(function()
        expect.has(it:call("/ui/snapshot").widgets, { label = "Done", hovered = true }, "widgets")
      end)
    end,
  },
  {
    "/ui/click",
    does = "presses a dialog's button",
    sample = { x = 0, y = 0 },
    run = function(it, stage)
      expect.equal(it:call("/ui/click", open_dialog(it, stage)).clicked, true, "clicked")
      expect_no_dialog(it)
    end,
  },
  picture("/screenshot", { width = 64, height = 48 }),
  picture("/map", { size = 16, scale = 2 }),
  {
    "/packet/watch",
    does = "records a packet that comes after it",
    sample = { name = "set_title_text" },
    run = function(it, stage)
      it:need("/packet/list")
      local packet = { name = "set_title_text" }
      if it:ask("/packet/watch", packet).status == 400 then
        Subject.cannot_check("this version has no packet %s", packet.name)
      end
      expect_in_reply(it, "/packet/list", show.title(stage), packet)
    end,
  },
  {
    "/packet/list",
    does = "gives each recorded packet once",
    sample = { name = "update_time", after = 0 },
    only_reads = true,
    run = function(it, stage)
      it:need("/packet/watch")
      it:call("/packet/watch", { name = "block_change" })
      stage:put(2, 1, "gold_block")
      expect.soon(function()
        local count = it:call("/packet/list", { name = "block_change" }).count
        expect.that(count > 0, "no packet is listed")
        local rest = it:call("/packet/list", { name = "block_change", after = 1 })
        expect.equal(#rest.packets, rest.count - 1, "the number of packets after the first")
      end)
    end,
  },
  { "/packet/send", why_not = "only a mod could tell that it arrived", sample = { name = "none" } },
  {
    "/plugin/send",
    why_not = "only a mod could tell that it arrived",
    sample = { channel = "mcrun:conform" },
  },
  {
    "/plugin/register",
    why_not = "only a mod could tell that it arrived",
    sample = { channel = "mcrun:conform" },
  },
  {
    "/resource-packs",
    why_not = "no command of vanilla's offers a pack",
    sample = { answer = "accept" },
  },
}
