-- How the checks say what they must see.
local Stage = require "mcrun.cli.conform.stage"
local assertions = require "mcrun.api.assertions"
local space = require "mcrun.game.space"
local waits = require "mcrun.api.waits"

local expect = {
  equal = assertions.assert_eq,
  near = assertions.assert_near,
  has = assertions.assert_contains,
  lacks = assertions.assert_not_contains,
  that = assertions.assert,
}

---Repeats assertions until they hold, for what a side learns over the network or on a later tick.
---@param look function
---@return any ...
function expect.soon(look)
  return waits.wait_until(look, { timeout = Stage.PATIENCE })
end

---@param stage Stage
---@param cell Point
---@param block string
function expect.block(stage, cell, block)
  expect.soon(function()
    expect.that(stage:holds(cell, block), ("%s must be %s"):format(space.words(cell), block))
  end)
end

---Waits until a client has been told of a block, so that it can act on it.
---@param it Subject
---@param stage Stage
---@param cell Point
---@param block string
function expect.shown(it, stage, cell, block)
  if it.kind == "client" and it:has("/world/block") and not it.is_mod then
    expect.soon(function()
      expect.equal(it:call("/world/block", stage:query(cell)).block, "minecraft:" .. block)
    end)
  elseif it.kind == "client" then
    -- Chat comes in order with the blocks.
    local marker = Stage.marker()
    stage:run('tellraw %s "%s"', stage.player, marker)
    expect.in_chat(it, marker)
  end
end

---@param it Subject
---@param marker string
function expect.in_chat(it, marker)
  it:need("/chat/tail")
  expect.soon(function()
    expect.has(table.concat(it:call("/chat/tail", { n = 100 }).lines, "\n"), marker, "the chat")
  end)
end

---Summons a creature that drops nothing, and gives it as the side lists it.
---@param it Subject
---@param stage Stage
---@param east integer
---@return table entity
function expect.entity(it, stage, east)
  it:need("/entity/list")
  local query, known = { r = 4, player = stage.player }, {}
  -- That of an earlier check may still be dying there.
  for _, entity in ipairs(it:call("/entity/list", query).entities) do
    known[entity.id] = true
  end
  local at = stage:summon(east, "pig", "Age:-24000")
  return expect.soon(function()
    local entities = it:call("/entity/list", query).entities
    for _, entity in ipairs(entities) do
      if not known[entity.id] and entity.type:find("pig$") then
        expect.near(entity.pos, at, 0.1, "the pig's position")
        return entity
      end
    end
    expect.has(entities, "a new pig", "the entities")
  end)
end

---One member of each element of a list, as lines.
---@param list table[]
---@param member string
---@return string
function expect.lines_of(list, member)
  local lines = {}
  for index, element in ipairs(list) do
    lines[index] = tostring(element[member])
  end
  return table.concat(lines, "\n")
end

return expect
