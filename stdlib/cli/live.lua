-- --live: serves the report's page while the run goes on. The server keeps nothing for a browser,
-- which says how far it has read, and it only looks at the game.
local Attempt = require "mcrun.test.attempt"
local HttpServer = require "mcrun.core.http_server"
local Signal = require "mcrun.core.signal"
local files = require "mcrun.core.files"
local html = require "mcrun.report.html"
local json = require "mcrun.core.json"
local parcel = require "mcrun.report.parcel"
local pictures = require "mcrun.drivers.bot.pictures"
local task = require "mcrun.core.task"
local text = require "mcrun.core.text"

local LONG_POLL_SECONDS = 1
local PARTING_SECONDS = 0.5
local MOST_EVENT_BYTES, MOST_FILES = 1024 * 1024, 16
local FRAME = { width = 640, height = 360 }
local TILE_BLOCKS = 64
local WORLD_EDGE = 30000000
local NOTHING = { status = 204 }

---@class Live
---@field url string
---@field package folder string the evidence
---@field package results Results
---@field package sides table<string, Side> of the game in use
---@field package flushed Signal
---@field package browsers integer how many have yet to take the end
---@field package report? string
---@field package is_drawing? boolean
---@field private server HttpServer
local Live = {}
Live.__index = Live

---@param word? string
---@param least integer
---@param most integer
---@return integer
local function integer(word, least, most)
  return math.max(least, math.min(math.tointeger(tonumber(word or "")) or 0, most))
end

---By path; each takes the Live and the query.
local ROUTES = {}

ROUTES["/"] = function()
  return { type = "text/html; charset=utf-8", body = html.page() }
end

---@param live Live
---@return string[] ids
local function players_of(live)
  local sides, ids = live.sides, json.array()
  for _, id in ipairs(text.sorted_keys(sides)) do
    ids[#ids + 1] = sides[id].player and sides[id].state and id or nil
  end
  return ids
end

---What has happened since the browser's cursor. It waits a while for something to tell.
ROUTES["/news"] = function(live, query)
  local folder, results = live.folder, live.results
  local path, offset =
    files.join(folder, "timeline.jsonl"), integer(query.offset, 0, math.maxinteger)
  local first, events = integer(query.files, 0, #results.files), ""
  live.flushed:await(function()
    events = parcel.read_lines(path, offset, MOST_EVENT_BYTES)
    -- The file's last line may be half written.
    events = events:match("^.*\n") or ""
    return events ~= "" or first < #results.files or live.report
  end, LONG_POLL_SECONDS)
  local lines = { parcel.line("events", events) }
  local last = math.min(first + MOST_FILES, #results.files)
  for index = first + 1, last do
    lines[#lines + 1] = parcel.picture(folder, results.files[index])
  end
  local has_new_results = query.tests ~= tostring(#results.tests)
  lines[#lines + 1] = has_new_results and parcel.results(results) or nil
  local cursor = { offset = offset + #events, files = last, tests = #results.tests }
  local news = { cursor = cursor, players = players_of(live) }
  lines[#lines + 1] = parcel.line("news", json.encode(news))
  return { body = table.concat(lines) }
end

---Asked once, at the start, so that no browser misses the end. It gets what report.html holds.
ROUTES["/end"] = function(live)
  live.browsers = live.browsers + 1
  local _ <close> = task.on_exit(function()
    -- Without a report, the wait was cancelled: the page has been closed.
    live.browsers = live.browsers - (live.report and 0 or 1)
  end)
  live.flushed:await(function()
    return live.report
  end)
  return { body = live.report }
end

---The browser has the end, and will ask for nothing more.
ROUTES["/bye"] = function(live)
  live.browsers = live.browsers - 1
  live.flushed:notify()
  return NOTHING
end

---Draws on the thread pool, one picture at a time however many browsers ask. A real client is
---never asked: it would write a file and say so in its chat.
---@param live Live
---@param id? string
---@param picture fun(bot: BotDriver, ...: integer): string?
---@param ... integer
---@return ServedResponse
local function draw(live, id, picture, ...)
  local side = live.sides[id or ""]
  if live.is_drawing or not side or side.driver.name ~= "bot" or side.broken or not side.state then
    return NOTHING
  end
  live.is_drawing = true
  local is_drawn, png = pcall(picture, side.state, ...)
  live.is_drawing = false
  return is_drawn and png and { type = "image/png", body = png } or NOTHING
end

ROUTES["/frame"] = function(live, query)
  return draw(live, query.side, pictures.frame, FRAME.width, FRAME.height)
end

ROUTES["/tile"] = function(live, query)
  local x, z = integer(query.x, -WORLD_EDGE, WORLD_EDGE), integer(query.z, -WORLD_EDGE, WORLD_EDGE)
  return draw(live, query.side, pictures.tile, x, z, TILE_BLOCKS)
end

---@param folder string
---@param results Results
---@return Live
function Live.start(folder, results)
  local self = setmetatable({ folder = folder, results = results, sides = {}, browsers = 0 }, Live)
  self.flushed = Signal.new()
  self.server = HttpServer.start {
    serve = function(request)
      local route = request.method == "GET" and ROUTES[request.path]
      return route and route(self, request.query) or nil
    end,
  }
  self.url = self.server.url
  return self
end

---Called when the timeline's file is up to date.
function Live:refresh()
  self.sides = Attempt.current and Attempt.current.game.sides or self.sides
  self.flushed:notify()
end

---Called when the evidence is complete. Open pages get a moment to take it, and no more.
function Live:stop()
  if self.browsers > 0 then
    self.report = html.contents(self.folder, self.results)
    self.flushed:notify()
    self.flushed:await(function()
      return self.browsers <= 0
    end, PARTING_SECONDS)
    -- A turn of the loop, for the answer to the last goodbye.
    task.sleep(0)
  end
  self.server:close()
end

return Live
