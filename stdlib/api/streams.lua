-- Chat and logs as streams that begin with the test.
local Attempt = require "mcrun.test.attempt"
local arguments = require "mcrun.core.arguments"
local checks = require "mcrun.test.checks"
local errors = require "mcrun.core.errors"
local json = require "mcrun.core.json"
local reply = require "mcrun.game.reply"
local text = require "mcrun.core.text"
local timeline = require "mcrun.core.timeline"
local url = require "mcrun.game.url"
local waits = require "mcrun.api.waits"

local streams = {}

local READ_OPTIONS = { since = "table", echo = "boolean" }
local WAIT_OPTIONS = { since = "table", echo = "boolean", timeout = "seconds" }

---@alias StreamName "log"|"chat"

---@class StreamOptions
---@field since? Mark
---@field echo? boolean whether the player's own messages count
---@field timeout? number

---A moment in every stream.
---@class Mark: table<Stream|Side, any>
local Mark = { __name = "mark" }

---This moment in every stream, for the option `since`.
---@return Mark
function streams.mark()
  local game, mark = Attempt.current.game, {}
  game:sync()
  for _, side in pairs(game.sides) do
    for _, stream in pairs { log = side.log, chat = side.chat } do
      mark[stream] = stream.last
    end
    mark[side] = side.state and side.own_streams and side.own_streams.positions()
  end
  return setmetatable(mark, Mark)
end

---Where a mark stands in a stream, or in a side's own streams.
---@param since? Mark
---@param key Stream|Side
---@return any position nil if that did not exist yet
function streams.position(since, key)
  if since and getmetatable(since) ~= Mark then
    arguments.refuse(since, "mark()", "the option 'since'")
  end
  return since and since[key]
end

---@param needle any
function streams.check_needle(needle)
  if type(needle) ~= "userdata" and (type(needle) ~= "string" or text.plain(needle) == "") then
    arguments.refuse(needle, "text or a re.compile() pattern", "what to wait for")
  end
end

---@param side Side
---@param name StreamName
---@param since? Mark
---@return Stream stream, integer position after which to read
local function locate(side, name, since)
  local stream = side[name]
  if not stream then
    local other = name == "log" and "a probe" or "the bot, or a client's probe,"
    errors.raise("unsupported", "%s has no route /%s/tail; %s has it", side.id, name, other)
  end
  return stream, streams.position(since, stream) or 0
end

---Every line up to now. It raises if any is missing, since "not there" could not be trusted.
---@param side Side
---@param name StreamName
---@param since? Mark
---@return Line[]
function streams.lines_since(side, name, since)
  local stream, position = locate(side, name, since)
  side:sync()
  if stream.gap > position then
    errors.raise(
      "script",
      "lines of %s's %s were lost: they came too fast, or could not be fetched",
      side.id,
      name
    )
  end
  return stream:view(position)
end

---@param side Side
---@param name StreamName
---@param options? StreamOptions
---@return string lines
function streams.read(side, name, options)
  options = arguments.options(options, READ_OPTIONS, name)
  local texts = {}
  for _, line in ipairs(streams.lines_since(side, name, options.since)) do
    texts[#texts + 1] = (options.echo or not line.echo) and line.text or nil
  end
  return table.concat(texts, "\n")
end

---@param needle string|Regex
---@return fun(line: Line): any whether the line has it
function streams.matcher(needle)
  if type(needle) == "string" then
    local plain = text.plain(needle)
    return function(line)
      return text.contains(line.text, plain)
    end
  end
  return function(line)
    return (needle:find(line.text))
  end
end

---What a wait looks for, and where.
---@class StreamSearch
---@field what string for the message, as in "no such ..."
---@field expected string
---@field news fun(): Line[], string? those since it was last called, and a remark on them
---@field matches fun(line: Line): any
---@field claim fun(line: Line): string? uses the line up, or says why it cannot
---@field observed fun(): string

---Waits for the first line that matches and can be claimed. Counts as a check.
---@param search StreamSearch
---@param timeout? number
---@return Line
function streams.take(search, timeout)
  local seconds, hint = timeout or waits.DEFAULT_TIMEOUT, nil
  local found = waits.poll(seconds, function()
    local lines, remark = search.news()
    hint = remark or hint
    for _, line in ipairs(lines) do
      if search.matches(line) then
        hint = search.claim(line)
        if not hint then
          return line
        end
      end
    end
    return nil
  end)
  if not found then
    local message = ("timed out after %s: no such %s"):format(text.duration(seconds), search.what)
    checks.fail(hint and message .. "; " .. hint or message, search.expected, search.observed())
  end
  checks.held()
  return found --[[@as Line]]
end

---Waits for a line that no other wait has matched. Counts as a check.
---@param side Side
---@param name StreamName
---@param needle string|Regex
---@param options? StreamOptions
---@return string line
function streams.wait(side, name, needle, options)
  streams.check_needle(needle)
  options = arguments.options(options, WAIT_OPTIONS, "wait_" .. name)
  local stream, position = locate(side, name, options.since)
  ---@type StreamSearch
  local search = {
    what = ("line in %s's %s"):format(side.id, name),
    expected = "a line with " .. checks.show(needle),
    matches = streams.matcher(needle),
    news = function()
      if side.polled then
        side:sync()
      end
      local lines = stream:view(position)
      position = math.max(position, stream.last)
      return lines
    end,
    claim = function(line)
      if line.consumed then
        return "an earlier wait has used the line that matches"
      elseif line.echo and not options.echo then
        return "the player's own message matches, but counts only with { echo = true }"
      end
      line.consumed = true
    end,
    observed = function()
      local last = stream.items[stream.last]
      return last and "the last line is " .. checks.show(last.text)
        or "no line since the test began"
    end,
  }
  return streams.take(search, options.timeout).text
end

---Where a mark stands in one of the streams that a driver keeps itself.
---@param side Side
---@param name string
---@param since? Mark
---@return integer? position nil if the player had not joined yet
function streams.own_position(side, name, since)
  local positions = streams.position(since, side)
  return positions and positions[name]
end

---Answers a route that ends in /tail with exactly what came after a mark.
---@param side Side
---@param request Request
---@param since Mark
---@return Reply
function streams.tail_since(side, request, since)
  local name = request.route:match("^/(%l+)/tail$")
  if not name then
    errors.raise("misuse", "'since' works on the routes that end in /tail, not on %s", request.path)
  elseif name ~= "log" and name ~= "chat" then
    if not side.own_streams then
      errors.raise("unsupported", "%s has no route %s; the bot has it", side.id, request.route)
    end
    request.path = url.target(request.route, { after = streams.own_position(side, name, since) })
    side:sync()
    return side:request(request)
  end
  local lines = json.array()
  for index, line in ipairs(streams.lines_since(side, name, since)) do
    lines[index] = line.entry or line.text
  end
  local data = { lines = lines }
  if name == "chat" then
    data.count, data.last, data.text = #lines, lines[#lines] or "", table.concat(lines, "\n")
  end
  local answer = reply.of_envelope(request, 200, { ok = true, data = data })
  local method, path = request.method, request.path
  timeline.emit {
    kind = "request",
    side = side.id,
    method = method,
    path = path,
    status = 200,
    reply = answer.text,
  }
  return answer
end

return streams
