-- What the tests against the sandbox share.
local support = {}

---An empty-handed survival player at spawn, with nothing built or lying around it.
function support.reset()
  probe.get(client, "/ui/close")
  client:select(0)
  server:command("gamemode survival @a")
  server:command("tp @a 0.5 40 8.5 180 0")
  server:command("fill -4 40 4 4 44 12 air")
  server:command("kill @e[type=!player]")
  server:try("clear @a")
end

---Speeds the server up until the file ends, since each click waits for a tick. A soak does not.
function support.hurry()
  if not os.getenv("MCRUN_SOAK") then
    server:command("tick rate 100")
    defer(function()
      server:command("tick rate 20")
    end)
  end
end

---Gives the player each "item count".
function support.give(...)
  for _, stack in ipairs { ... } do
    server:command("give @a " .. stack)
  end
end

---Builds a block beside the player, and opens it.
function support.open(block)
  server:command("setblock 0 40 6 " .. block)
  client:use(0, 40, 6)
  return client:wait_window()
end

---How many of each item the server says that the player has.
function support.holdings()
  local counts = {}
  for _, stack in ipairs(probe.post(server, "/action/inventory", { op = "slots" }).data.items) do
    local id = stack.item:gsub("^minecraft:", "")
    counts[id] = (counts[id] or 0) + stack.count
  end
  return counts
end

---Checks that calling a method raises an error with this text.
function support.refuses(needle, object, method, ...)
  local arguments = table.pack(...)
  assert_raises(function()
    object[method](object, table.unpack(arguments, 1, arguments.n))
  end, needle)
end

return support
