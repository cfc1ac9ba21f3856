-- --shard: the part of a suite that one machine runs.
local digest = require "mcrun.core.digest"
local errors = require "mcrun.core.errors"
local files = require "mcrun.core.files"
local schema = require "mcrun.core.schema"
local tables = require "mcrun.core.tables"

local shards = { MOST = 10000 }

---Kubernetes numbers the pods of an indexed Job in it, from 0.
local INDEX_VARIABLE = "JOB_COMPLETION_INDEX"

---@class Shard
---@field index integer from 1
---@field count integer

---@type Rule
function shards.rule(value, option)
  local index, count = value:match("^(%w+)/(%d+)$")
  if not index then
    schema.mismatch(value, option, "I/N, as in 2/5, or auto/N")
  end
  count = schema.number(1, shards.MOST, true)(count, option .. "'s N")
  if index ~= "auto" then
    return { index = schema.number(1, count, true)(index, option .. "'s I"), count = count }
  end
  index = os.getenv(INDEX_VARIABLE)
    or errors.raise("usage", "%s auto/N needs %s, which is not set", option, INDEX_VARIABLE)
  return { index = schema.number(0, count - 1, true)(index, INDEX_VARIABLE) + 1, count = count }
end

---An order that neither the shell's locale nor the place of the checkout can change.
---@param items WorkItem[]
---@return WorkItem[]
local function sorted(items)
  local list, keys = tables.joined(items), {}
  for _, item in ipairs(items) do
    local path = files.real_path(item.file.path) or item.file.path
    keys[item] = (item.instance_name or "") .. "\n" .. path
  end
  table.sort(list, function(left, right)
    return keys[left] < keys[right]
  end)
  return list
end

---@param item WorkItem
---@return string what it is on any machine
local function identity_of(item)
  local file, instance = item.file, item.plan.instance
  -- A compiled source has the path in it, and Git may have changed the line ends.
  local content = (files.read(file.path) or file.source --[[@as string]]):gsub("\r\n", "\n")
  return ("%s %s %s"):format(
    instance and instance.name,
    files.name_of(file.path),
    digest.of_text(content)
  )
end

---Deals the files out in turn.
---@param items WorkItem[] the whole suite
---@param options Options
---@return WorkItem[] share, string digest the same for all shards of one suite
function shards.take(items, options)
  local shard = options.shard --[[@as Shard]]
  local is_ours, share, identities = {}, {}, {}
  for position, item in ipairs(sorted(items)) do
    is_ours[item] = (position - 1) % shard.count + 1 == shard.index
    identities[position] = identity_of(item)
  end
  for _, item in ipairs(items) do
    share[#share + 1] = is_ours[item] and item or nil
  end
  for _, option in ipairs(options.given) do
    identities[#identities + 1] = (option.name == "--filter" or option.name == "--tag")
        and option.value
      or nil
  end
  return share, digest.of_text(table.concat(identities, "\n"))
end

return shards
