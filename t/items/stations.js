// The stations of storeroom.js, and what a player types or chooses there. The plugin channels from
// before 1.13 are as ViaVersion translates them.
const assert = require("node:assert");
const { createSerializer } = require("minecraft-protocol");
const nbt = require("prismarine-nbt");
const { toSlot } = require("./formats.js");

const HOTBAR = 36;
const TRADES = [
  { prices: [{ item: "wheat", count: 20 }], result: { item: "emerald", count: 1 } },
  {
    prices: [
      { item: "emerald", count: 2 },
      { item: "book", count: 1 },
    ],
    result: { item: "name_tag", count: 1, name: "Rex" },
  },
];

const codecOf = ({ release }) => createSerializer({ state: "play", version: release }).proto;
const take = (room, slot, count = 1) =>
  room.set(
    slot,
    room.chest[slot] && { ...room.chest[slot], count: room.chest[slot].count - count },
  );

const STATIONS = {
  // Knows sticks alone.
  table: {
    ...{ id: 11, name: "minecraft:crafting_table", size: 10, result: 0 },
    offer: ({ chest }) =>
      [1, 4].every((slot) => chest[slot]?.item.endsWith("planks"))
        ? { item: "stick", count: 4 }
        : undefined,
    consume: (room) => [1, 4].forEach((slot) => take(room, slot)),
  },

  // Names, and mends a point of damage for each item of the addition.
  anvil: {
    ...{ id: 7, name: "minecraft:anvil", size: 3, result: 2 },
    offer: ({ chest: [input, addition], typed }) =>
      input && { ...input, name: typed, damage: input.damage - (addition?.count ?? 0) },
    consume: (room) => [0, 1].forEach((slot) => room.set(slot, undefined)),
  },

  // Of the versions in which the player puts the price in.
  merchant: {
    ...{ name: "minecraft:villager", size: 3, result: 2 },
    offer({ chest, trade = 0 }) {
      const isPaid = ({ item, count }, i) => chest[i]?.item === item && chest[i].count >= count;
      return TRADES[trade].prices.every(isPaid) ? TRADES[trade].result : undefined;
    },
    consume: (room) => TRADES[room.trade].prices.forEach(({ count }, i) => take(room, i, count)),
    greet({ session, windowId }) {
      const codec = codecOf(session);
      const slot = (stack) => codec.createPacketBuffer("slot", toSlot(session, stack));
      const trades = TRADES.flatMap(({ prices: [first, second], result }) => [
        ...[slot(first), slot(result)],
        ...(second ? [Buffer.of(1), slot(second)] : [Buffer.of(0)]),
        Buffer.from("00" + "00000001" + "00000007", "hex"),
      ]);
      const data = Buffer.concat([Buffer.of(0, 0, 0, windowId, TRADES.length), ...trades]);
      session.send("custom_payload", { channel: "MC|TrList", data });
    },
  },
};

function rename(room, name) {
  room.typed = name;
  room.chest[room.station.result] = room.station.offer(room);
  room.sendAll();
}

function write(room, slot, pages, title) {
  const item = title ? "written_book" : "writable_book";
  room.give(HOTBAR + slot, { item, count: 1, pages, title });
}

function takeBook(room, slot, { blockId, itemId, nbtData }, isSigned) {
  const { pages, title } = nbt.simplify(nbtData);
  const isSignedAlready = isSigned && !room.session.since("1.9");
  const expected =
    room.session.data.itemsByName[isSignedAlready ? "written_book" : "writable_book"];
  assert.equal(blockId ?? itemId, expected.id);
  write(
    room,
    slot,
    isSignedAlready ? pages.map((page) => JSON.parse(page)) : pages,
    isSigned ? title : undefined,
  );
}

function swapIntoHand(room, slot) {
  const [held, picked] = [room.own[HOTBAR + room.selected], room.own[slot]];
  room.give(slot, held);
  room.give(HOTBAR + room.selected, picked);
}

// For each channel, the type of its data and what that does.
const CHANNELS = {
  "MC|TrSel": ["i32", (room, trade) => (room.trade = trade)],
  "MC|ItemName": ["string", rename],
  "MC|PickItem": ["varint", swapIntoHand],
  "MC|BEdit": ["slot", (room, book) => takeBook(room, room.selected, book, false)],
  "MC|BSign": ["slot", (room, book) => takeBook(room, room.selected, book, true)],
};

function listenForEdits(room) {
  const { client } = room.session;
  client.on("name_item", ({ name }) => rename(room, name));
  client.on("pick_item", ({ slot }) => swapIntoHand(room, slot));
  client.on("edit_book", ({ hand, pages, title, new_book: book, signing }) =>
    book ? takeBook(room, hand, book, signing) : write(room, hand, pages, title),
  );
  client.on("custom_payload", ({ channel, data }) => {
    if (!(channel in CHANNELS)) return;
    const [type, handle] = CHANNELS[channel];
    const { value, size } = codecOf(room.session).read(data, 0, type);
    assert.equal(size, data.length);
    handle(room, value);
  });
}

module.exports = { listenForEdits, STATIONS };
