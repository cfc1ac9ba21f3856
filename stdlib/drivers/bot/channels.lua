-- What a bot sends for trading, naming, picking and writing, in the form of its version. Each of
-- these had a plugin channel until 1.13 gave it a packet.
local json = require "mcrun.core.json"
local nbt = require "mcrun.drivers.bot.senses.nbt"

local channels = {}

---@param number integer not negative
---@return string
local function varint(number)
  return number < 0x80 and string.char(number)
    or string.char(number & 0x7f | 0x80) .. varint(number >> 7)
end

---@param player HostBot
---@param channel string
---@param data string
local function send(player, channel, data)
  assert(player:send_packet("custom_payload", { channel = channel, data = data }))
end

---@param player HostBot
---@param index integer
function channels.select_trade(player, index)
  if not player:send_packet("select_trade", { slot = index }) then
    send(player, "MC|TrSel", string.pack(">i4", index))
  end
end

---@param player HostBot
---@param name string
function channels.name_item(player, name)
  if not player:send_packet("name_item", { name = name }) then
    send(player, "MC|ItemName", varint(#name) .. name)
  end
end

---From 1.9 to 1.21.3.
---@param player HostBot
---@param slot integer of the storage, which the server swaps into the hotbar
function channels.pick_item(player, slot)
  if not player:send_packet("pick_item", { slot = slot }) then
    send(player, "MC|PickItem", varint(slot))
  end
end

---Until 1.17.1 the player sends the whole book, as it would have it.
---@param player HostBot
---@param hotbar_slot integer
---@param book {pages: string[], title?: string, author?: string} with both or neither of the last two
function channels.edit_book(player, hotbar_slot, book)
  local is_signing, id, pages = book.title ~= nil, "minecraft:writable_book", book.pages
  -- The game with one hand does the signing itself.
  if is_signing and not player:can_send("use_item") then
    id, pages = "minecraft:written_book", {}
    for index, page in ipairs(book.pages) do
      pages[index] = json.encode(page)
    end
  end
  local number = assert(player:item(id)).number
  local tag = nbt.encode_named { pages = pages, title = book.title, author = book.author }
  if player:can_send("edit_book") then
    assert(player:send_packet("edit_book", {
      hand = hotbar_slot,
      pages = pages,
      title = book.title,
      new_book = { present = true, itemId = number, itemCount = 1, nbtData = tag },
      signing = is_signing,
    }))
  else
    send(
      player,
      is_signing and "MC|BSign" or "MC|BEdit",
      string.pack(">i2bi2", number, 1, 0) .. tag
    )
  end
end

return channels
