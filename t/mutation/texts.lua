-- The readers of what games print and what authors type.
local Entries = require "mcrun.drivers.console.entries"
local feedback = require "mcrun.drivers.feedback"
local fields = require "mcrun.api.fields"
local java_args = require "mcrun.game.java_args"
local listings = require "mcrun.game.mods.listings"
local mcdev = require "mcrun.drivers.probe.mcdev"
local mutate = require "_mutate"
local reply = require "mcrun.game.reply"
local template = require "mcrun.core.template"
local url = require "mcrun.game.url"
local yaml = require "mcrun.host.yaml"

local function lines_of(text)
  local lines = {}
  for line in text:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

mutate.test("log lines", {
  good = {
    "[12:00:01] [Server thread/INFO]: Done (1.2s)!\n\tat a.B.c(B.java:1)",
    "[12:00:01 WARN]: \27[33m[Shop] careful\27[m\n> ",
    "[01Jan2025 12:00:01.123] [Server thread/INFO] [minecraft/MinecraftServer]: <Al> hi",
  },
}, function(text)
  local entries = Entries.new(function(entry)
    assert_eq(type(entry.message), "string")
  end)
  if math.random(4) == 1 then
    entries:learn_prefix(text:sub(1, 30))
  end
  for _, line in ipairs(lines_of(text)) do
    entries:add(line)
  end
  entries:flush()
end)

mutate.test("commands and their feedback", {
  good = {
    "setblock 1 2 3 stone\nChanged the block at 1, 2, 3",
    "execute as @a run minecraft:kill @e\nNo entity was found",
    "list\nThere are 2 of a max of 20 players online: Al, Bo",
    "data get entity Al Pos\nAl has the following entity data: [0.5d, 40.0d]",
    "nope\nUnknown or incomplete command, see below for errornope<--[HERE]",
  },
}, function(text)
  local command, said = text:match("^([^\n]*)\n?(.*)$")
  local messages = feedback.of_reply(said)
  for _, outcome in ipairs { feedback.outcome(command, messages), (mcdev.outcome(command, messages)) } do
    assert_match(outcome, "^(ok|unchanged|failed|invalid|unknown)$")
  end
  feedback.data(said)
  feedback.players(said)
end)

mutate.test("the loaders' lists of mods", {
  good = {
    "Loading 2 mods:\n\t- fabricloader 0.16.9\n\t   \\-- mixinextras 0.4.1",
    "Loading 1 mods:\n| Index | Name | ID | Version |\n|---|---|---|---|\n| 1 | A | a | 1.0 |",
    "Found valid mod file a.jar with {a,b} mods - versions {1.0,2.0}",
    "Mod List:\n\t\tName Version (Mod Id)\n\n\t\tAlpha 1.0 (alpha)",
    "[Shop] Enabling Shop v1.0*\nError occurred while enabling Shop v1.0",
    "[12:00:01 INFO]: Loaded plugin a 1.0 by Al\n[INFO] Enabled plugin b version 2 by Bo",
  },
}, function(text)
  for _, loader in ipairs {
    "fabric",
    "quilt",
    "forge",
    "neoforge",
    "paper",
    "velocity",
    "bungeecord",
  } do
    for _, mod in ipairs(listings.running(loader, lines_of(text)) or {}) do
      assert_eq(type(mod.id), "string")
    end
  end
end)

mutate.test("addresses and queries", {
  good = { "localhost:25565", "[::1]:25565", "/world/block?x=1&name=a%2520b" },
}, function(text)
  local host, port = url.split_address(text)
  assert(not port or host and math.type(port) == "integer" and port >= 1 and port <= 65535)
  url.query(text)
  url.route(text)
end)

mutate.test("a reply's head and envelope", {
  good = {
    'HTTP/1.1 200 OK\r\nA: b\r\n\r\n{"ok":false,"data":{"applied":false},"error":{"code":"A"}}',
  },
}, function(text)
  local head, body = text:match("^(.-)({.*)$")
  local request = { side = "server", method = "GET", path = "/a", route = "/a" }
  local answer = reply.new(request, 200, body or "", head or text)
  assert(answer.headers and reply.error_of(answer) and reply.soft_failures(answer))
  assert(tostring(reply.refusal(answer, "script")))
end)

mutate.test("paths into a reply", {
  good = { "data.lines[-1].text", "data.lines.0", "data.lines.Count", [["\u003d\ud83d\ude00"]] },
}, function(path)
  fields.text(fields.find({ data = { lines = { { text = "a" } } } }, path))
  fields.unescape(path)
end)

mutate.test("templates", { good = { '{"a": "x {{player}} \\" y", "b": {{n}}}' } }, function(source)
  local same = template.fill(source, function(name)
    return name
  end)
  assert(template.has_variables(source) or same == source)
  template.fill_json(source, string.upper)
end)

mutate.test("Java's arguments", {
  good = { "-Xmx1G\n-cp\na.jar:lib/*\n@libraries/forge/win_args.txt\n-jar\n/srv/server.jar" },
}, function(text)
  java_args.paths(lines_of(text))
  java_args.for_copy(lines_of(text), "/srv")
end)

mutate.test("YAML", {
  good = { "name: &n Shop\nlist: [a, *n, {b: 'c'}]\nmap:\n  <<: {x: 1}\n  ? k\n  : |\n    text\n" },
}, function(text)
  local value, problem = yaml.parse(text)
  assert(not (value and problem))
end)
