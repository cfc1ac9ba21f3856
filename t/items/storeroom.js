// A server on minecraft-protocol with an inventory and a chest, which is as sparing with its answers
// as the game's: it sends only what the client does not claim to know already.
// Usage: node storeroom.js VERSION...; it prints "READY PORT..." in the same order.
const assert = require("node:assert");
const { listen } = require("../servers/node/strict-session.js");
const { toSlot } = require("./formats.js");
const { listenForEdits, STATIONS } = require("./stations.js");

const STORAGE = 9;
const HOTBAR = 36;
const CHEST_SIZE = 9;
const DROP_STACK = 3;
const DROP_ONE = 4;
const FINISH_DIGGING = 2;
const TOLD = { 0: "started", 1: "stopped", 5: "released" };

const SWORD = {
  item: "diamond_sword",
  count: 1,
  name: "[Sting]",
  lore: ["Glows blue", "42"],
  enchantments: { sharpness: 3 },
  damage: 7,
};

class Storeroom {
  own = [];
  chest = null;
  cursor = undefined;
  selected = 0;
  windowId = 0;
  stateId = 0;
  awaitedApology = null;

  constructor(session) {
    this.session = session;
    this.own.length = session.since("1.9") ? 46 : 45;
  }

  shown() {
    return this.chest ? [...this.chest, ...this.own.slice(STORAGE, 45)] : [...this.own];
  }

  set(slot, stack) {
    const inChest = this.chest && slot < this.chest.length;
    const index = this.chest && !inChest ? slot - this.chest.length + STORAGE : slot;
    (inChest ? this.chest : this.own)[index] = stack?.count > 0 ? stack : undefined;
  }

  sendSlot(windowId, slot, stack) {
    const item = toSlot(this.session, stack);
    this.session.send("set_slot", { windowId, stateId: ++this.stateId, slot, item });
  }

  sendCursor() {
    const contents = toSlot(this.session, this.cursor);
    if (this.session.has("set_cursor_item")) this.session.send("set_cursor_item", { contents });
    else this.sendSlot(this.session.since("1.20.5") ? 255 : -1, -1, this.cursor);
  }

  sendAll() {
    this.session.send("window_items", {
      windowId: this.chest ? this.windowId : 0,
      stateId: ++this.stateId,
      items: this.shown().map((stack) => toSlot(this.session, stack)),
      carriedItem: toSlot(this.session, this.cursor),
    });
    if (!this.session.since("1.17")) this.sendCursor();
  }

  give(slot, stack) {
    this.own[slot] = stack;
    this.sendSlot(0, slot, stack);
  }

  open(title, stacks, { isLocked = false, type = 0, station } = {}) {
    const size = station?.size ?? CHEST_SIZE;
    Object.assign(this, {
      chest: Array.from({ length: size }, (_, i) => stacks[i]),
      isLocked,
      station,
    });
    // The crafter came in before all the stations.
    const id = station ? station.id + Number(this.session.since("1.20.3")) : type;
    this.session.send("open_window", {
      windowId: ++this.windowId,
      inventoryType: this.session.since("1.14") ? id : (station?.name ?? "minecraft:chest"),
      windowTitle: this.session.text({ text: title }),
      slotCount: size,
    });
    this.sendAll();
  }

  // Left and right clicks alone.
  pickUp(slot, isRight) {
    const { cursor } = this;
    const there = this.shown()[slot];
    if (cursor && (!there || there.item === cursor.item)) {
      const count = isRight ? 1 : cursor.count;
      this.set(slot, { ...cursor, count: (there?.count ?? 0) + count });
      this.cursor = cursor.count > count ? { ...cursor, count: cursor.count - count } : undefined;
    } else {
      this.set(slot, cursor);
      this.cursor = there;
    }
  }

  click({ windowId, slot, mouseButton, mode, action, item, stateId, changedSlots, cursorItem }) {
    if (windowId !== (this.chest ? this.windowId : 0) || this.awaitedApology !== null) return;
    const before = this.shown();
    const station = this.chest && this.station;
    if (mode === 0 && !(this.chest && this.isLocked)) this.pickUp(slot, mouseButton === 1);
    if (station && slot === station.result && before[slot]) station.consume(this);
    if (station) this.chest[station.result] = station.offer(this);
    if (action !== undefined) {
      const accepted = (item.itemCount ?? 0) === (before[slot]?.count ?? 0);
      this.session.send("transaction", { windowId, action, accepted });
      this.awaitedApology = accepted ? null : action;
      return accepted || this.sendAll();
    }
    assert(changedSlots.length === 0 && !cursorItem?.itemCount, "the client predicted a click");
    if (stateId !== this.stateId) return this.sendAll();
    this.shown().forEach((stack, i) => stack === before[i] || this.sendSlot(windowId, i, stack));
    if (this.cursor) this.sendCursor();
  }

  dig({ status, location }) {
    const slot = HOTBAR + this.selected;
    const held = this.own[slot];
    if (status === DROP_ONE || status === DROP_STACK) {
      if (held.name) this.give(slot, held);
      else this.set(slot, { ...held, count: status === DROP_ONE ? held.count - 1 : 0 });
    } else if (status === FINISH_DIGGING && location.x === 9) {
      this.session.send("block_change", { location, type: 0 });
    } else if (status in TOLD) {
      this.session.tell(TOLD[status]);
    }
  }
}

const COMMANDS = {
  stock(room) {
    room.own[HOTBAR] = { item: "orange_wool", count: 10 };
    room.own[HOTBAR + 1] = SWORD;
    room.own[HOTBAR + 2] = { item: "writable_book", count: 1, pages: ["{draft}"] };
    room.own[HOTBAR + 3] = { item: "golden_pickaxe", count: 1, enchantments: { efficiency: 1 } };
    room.own[STORAGE] = { item: "written_book", count: 1, title: "Tales", pages: ["One", "Two"] };
    room.sendAll();
  },
  chest: (room) => room.open("Store", [{ item: "stick", count: 5 }]),
  menu: (room) => room.open("Menu", [SWORD], { isLocked: true }),
  audit: (room) =>
    room.session.tell(`audit ${room.shown().flatMap((stack) => stack?.count ?? [])}`),
  drill: (room) => room.give(HOTBAR, { item: "stick", count: 1, tool: 9 }),
  hold: (room, item) => room.give(HOTBAR, { item, count: 1 }),
  stash: (room, item, count) =>
    room.give(
      room.own.findIndex((s, i) => i > STORAGE && !s),
      { item, count: Number(count) },
    ),
  box(room) {
    const contents = Object.assign([], { 0: { item: "stick", count: 5 }, 2: SWORD });
    room.give(HOTBAR, { item: "chest", count: 1, contents });
  },
  visit(room, name) {
    room.open(name, [], { station: STATIONS[name] });
    STATIONS[name].greet?.(room);
  },
  creative: ({ session }) => session.send("game_state_change", { reason: 3, gameMode: 1 }),

  // Beside the player.
  put({ session }, name) {
    const { id, defaultState } = session.data.blocksByName[name];
    const location = { x: 9, y: session.floor, z: 8 };
    session.send("block_change", {
      location,
      type: session.since("1.13") ? defaultState : id << 4,
    });
  },
  // As a data pack would: this block is all that pickaxes are good for.
  tag({ session }, name) {
    const entries = [session.data.blocksByName[name].id];
    const tags = [{ tagName: "minecraft:mineable/pickaxe", entries }];
    session.send("tags", { tags: [{ tagType: "minecraft:block", tags }] });
  },
  spoil_tags: ({ session }) => session.sendRaw("tags", "05"),
  attribute({ session }, name, value) {
    const layout = JSON.stringify(
      session.data.protocol.play.toClient.types.packet_entity_update_attributes,
    );
    const [key] = layout.match(new RegExp(`[a-z.]*${name}`));
    const properties = [{ key, value: Number(value), modifiers: [] }];
    session.send("entity_update_attributes", { entityId: session.entityId, properties });
  },
  flood({ session }) {
    const location = { x: 8, y: session.floor + 1, z: 8 };
    session.send("block_change", { location, type: session.data.blocksByName.water.defaultState });
  },
  modded: (room) => room.open("Machine", [{ id: 30000, count: 2 }], { type: 99 }),

  // As plugins do: cancel the click now, and open the next menu a tick later.
  pages(room) {
    let page = 0;
    const turn = () =>
      room.open(`Page ${++page}`, [{ item: "arrow", count: 1, name: "Next" }], { isLocked: true });
    room.session.client.on("window_click", ({ windowId }) => {
      if (windowId === room.windowId) setTimeout(turn, 20);
    });
    turn();
  },

  // One item with a kind of component that no version has.
  spoil: (room) => room.session.sendRaw("set_slot", "0001000901010100ff7f00"),
  spoil_chest: (room) =>
    room.session.sendRaw("window_items", `0${room.windowId}010101010100ff7f00`),
  // Stone with one component, written byte by byte where minecraft-data has its layout wrong.
  component(room, name, hex) {
    const kinds = Object.values(room.session.data.protocol.types.SlotComponentType[1].mappings);
    room.session.sendRaw(
      "set_slot",
      `0001002401010100${Buffer.of(kinds.indexOf(name)).toString("hex")}${hex}`,
    );
  },
  mend: (room) => room.give(STORAGE, undefined),
};

function obey(room, line) {
  const [name, ...words] = line.split(" ");
  COMMANDS[name](room, ...words);
}

async function play(session) {
  const { client } = session;
  const room = new Storeroom(session);
  await session.logIn();
  session.answerBarriers();
  client.on("chat_command", ({ command }) => obey(room, command));
  client.on("chat", ({ message }) => obey(room, message.slice(1)));
  client.on("window_click", (click) => room.click(click));
  client.on("block_dig", (dig) => {
    room.dig(dig);
    if (dig.sequence) session.send("acknowledge_player_digging", { sequenceId: dig.sequence });
  });
  client.on("use_item", ({ sequence }) => {
    session.tell("using");
    if (sequence) session.send("acknowledge_player_digging", { sequenceId: sequence });
  });
  client.on("block_place", ({ direction }) => direction === -1 && session.tell("using"));
  client.on("arm_animation", () => session.tell("swung"));
  client.on("pick_item_from_block", () => room.give(HOTBAR, { item: "stone", count: 1 }));
  client.on("held_item_slot", ({ slotId }) => (room.selected = slotId));
  client.on("close_window", () => (room.chest = null));
  client.on("transaction", ({ action }) => {
    if (action === room.awaitedApology) room.awaitedApology = null;
  });
  listenForEdits(room);
  await session.enterWorld();
}

Promise.all(process.argv.slice(2).map((release) => listen(release, play))).then((ports) =>
  console.log("READY", ...ports),
);
