// Stacks in each of the forms that the game has sent them in: a number with metadata (before 1.13),
// an id with NBT (before 1.20.5), and an id with components.
//
// A stack here is {item, count} and perhaps name, lore, enchantments, damage, pages, title, tool
// and contents, which is a list of stacks with gaps.
const nbt = require("prismarine-nbt");

const LEGACY_ITEMS = { orange_wool: [35, 1] };

const strings = (list) => nbt.list(nbt.string(list));
const defined = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

function savedItems(session, contents) {
  const saved = contents.flatMap((stack, slot) =>
    defined({
      Slot: nbt.byte(slot),
      id: nbt.string(`minecraft:${stack.item}`),
      Count: nbt.byte(stack.count),
      tag: tagOf(session, stack),
    }),
  );
  return nbt.comp({ Items: nbt.list(nbt.comp(saved)) });
}

function tagOf(session, { name, lore, enchantments, damage, pages, title, contents }) {
  const isFlat = session.since("1.13");
  const json = (text) => JSON.stringify({ text });
  const label = (text) => (isFlat ? json(text) : `§6${text}`);
  const levels = Object.entries(enchantments ?? {}).map(([id, level]) => ({
    id: isFlat ? nbt.string(id) : nbt.short(session.data.enchantmentsByName[id].id),
    lvl: nbt.short(level),
  }));
  const tag = defined({
    display:
      name &&
      nbt.comp(defined({ Name: nbt.string(label(name)), Lore: lore && strings(lore.map(label)) })),
    [isFlat ? "Enchantments" : "ench"]: enchantments && nbt.list(nbt.comp(levels)),
    Damage: isFlat && damage ? nbt.int(damage) : undefined,
    pages: pages && strings(title ? pages.map(json) : pages),
    title: title && nbt.string(title),
    BlockEntityTag: contents && savedItems(session, contents),
    author: title && nbt.string("Ann"),
  });
  return Object.keys(tag).length > 0 ? nbt.comp(tag, "") : undefined;
}

// These ids are the ones that the session has sent the client.
function enchantmentId(session, name) {
  const sent = session.data.loginPacket.dimensionCodec["minecraft:enchantment"];
  const index = sent?.entries.findIndex(({ key }) => key === `minecraft:${name}`);
  return index ?? session.data.enchantmentsByName[name].id;
}

function componentsOf(session, stack) {
  const { name, lore, enchantments, damage, pages, title, tool, contents } = stack;
  const inner = (stack) => (stack || !session.since("26.1") ? toSlot(session, stack) : undefined);
  const text = (words) => session.text({ text: words });
  const components = defined({
    custom_name: name && text(name),
    lore: lore?.map(text),
    enchantments: enchantments && {
      enchantments: Object.entries(enchantments).map(([id, level]) => ({
        id: enchantmentId(session, id),
        level,
      })),
      showTooltip: true,
    },
    damage,
    container: contents && { contents: Array.from(contents, inner) },
    tool: tool && {
      rules: [
        {
          blocks: { ids: [session.data.blocksByName.stone.id] },
          speed: tool,
          correctDropForBlocks: true,
        },
      ],
      defaultMiningSpeed: 1,
      damagePerBlock: 1,
      canDestroyBlocksInCreative: true,
    },
    writable_book_content:
      pages && !title ? { pages: pages.map((content) => ({ content })) } : undefined,
    written_book_content: title && {
      rawTitle: title,
      author: "Ann",
      generation: 0,
      pages: pages.map((page) => ({ content: text(page) })),
      resolved: true,
    },
  });
  return Object.entries(components).map(([type, data]) => ({ type, data }));
}

function toSlot(session, stack) {
  if (!stack) return { blockId: -1, present: false, itemCount: 0 };
  const legacy = !session.since("1.13") && LEGACY_ITEMS[stack.item];
  const [id, metadata] = legacy || [stack.id ?? session.data.itemsByName[stack.item].id, 0];
  const slot = { present: true, blockId: id, itemId: id, itemCount: stack.count };
  if (!session.since("1.20.5")) {
    return { ...slot, itemDamage: stack.damage ?? metadata, nbtData: tagOf(session, stack) };
  }
  const components = componentsOf(session, stack);
  return {
    ...slot,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: [],
  };
}

module.exports = { toSlot };
