local support = require "_support"
local get = support.get

local function cursor()
  return get("/events").cursor
end

test("the feed begins with the game's first line, without its prefix", function()
  local first = get("/events", { since = 0 }).events[1]
  assert_contains(first, { seq = 1, type = "log", level = "INFO", thread = "Server thread" })
  assert_eq(first.message, "Starting minecraft server version 26.2")
end)

test("a line is in the feed by the time its command replies", function()
  local since = cursor()
  server:command "say fed"
  local page = get("/events", { since = since })
  assert_contains(page, { cursor = since + 1, dropped = 0, more = false })
  assert_eq(page.events[1].message, "[Server] fed")
end)

test("a long poll ends with the next event, or empty at its time", function()
  local since = cursor()
  local began = now()
  assert_eq(#get("/events", { since = since, waitMs = 100 }).events, 0)
  assert(now() - began >= 0.09)

  local poll = spawn(get, "/events", { since = since, waitMs = 30000 })
  get "/status"
  server:command "say woken"
  assert_eq(poll:wait().events[1].message, "[Server] woken")
end)

test("a player's joining, chat, death and leaving are events", function()
  local since = cursor()
  local visitor = bot { name = "Visitor" }
  visitor:chat "hello"
  server:wait_log "<Visitor> hello"
  server:command "kill Visitor"
  visitor:quit()
  wait_until(function()
    local seen = {}
    for _, event in ipairs(get("/events", { since = since }).events) do
      if event.player == "Visitor" then
        seen[#seen + 1] = { event.type, event.message }
      end
    end
    assert_eq(seen, { { "join" }, { "chat", "hello" }, { "death" }, { "quit" } })
  end)
end)

test("a cursor that this run never gave is refused", function()
  support.refused(400, "BAD_REQUEST", "/events?since=" .. cursor() + 1000)
  support.refused(400, "BAD_REQUEST", "/events?since=0&waitMs=-1")
end)
