// Items, menus and recipes, as runtime/minecraft/data/{items,recipes}.c read them.
//
// minecraft-data has the items and recipes of each release. Armour and food are taken from
// Minestom's data, so every version borrows those by name.
import { createRequire } from "node:module";
import { Output } from "./output.js";
import { minecraftData } from "./sources.js";
import { VERSIONS } from "./versions.js";

const LEGACY_ITEMS = createRequire(import.meta.url)(
  "minecraft-data/minecraft-data/data/pc/common/legacy.json",
).items;

// Before this protocol an item is a number and a metadata value. Such items go by the names, and
// are crafted by the recipes, that they were given in this release.
const FLATTENING = { protocol: 393, release: "1.13.2" };

const STORAGE_SLOTS = 36;
const ARMOR_SLOTS = { head: 5, chest: 6, legs: 7, feet: 8 };

// In the order of their ids. `size` slots come before the player's, `legacy` is the name from
// before menus were numbered, and `since` and `until` are protocols.
const MENUS = [
  ...[1, 2, 3, 4, 5, 6].map((rows) => ({ name: `generic_9x${rows}`, size: rows * 9 })),
  { name: "generic_3x3", size: 9, legacy: "dispenser" },
  { name: "crafter_3x3", size: 9, slotCount: 46, since: 765 },
  { name: "anvil", size: 3, legacy: "anvil" },
  { name: "beacon", size: 1, legacy: "beacon" },
  { name: "blast_furnace", size: 3 },
  { name: "brewing_stand", size: 5 },
  { name: "crafting", size: 10, legacy: "crafting_table" },
  { name: "enchantment", size: 2, legacy: "enchanting_table" },
  { name: "furnace", size: 3, legacy: "furnace" },
  { name: "grindstone", size: 3 },
  { name: "hopper", size: 5, legacy: "hopper" },
  { name: "lectern", size: 1, slotCount: 1 },
  { name: "loom", size: 4 },
  { name: "merchant", size: 3, legacy: "villager" },
  { name: "shulker_box", size: 27, legacy: "shulker_box" },
  { name: "smithing", size: 3, until: 762 },
  { name: "smithing", size: 4, since: 762 },
  { name: "smoker", size: 3 },
  { name: "cartography_table", size: 3 },
  { name: "stonecutter", size: 2 },
];

const bare = (key) => key.replace("minecraft:", "");
const isLegacy = ({ protocol }) => protocol < FLATTENING.protocol;
const titleCase = (name) =>
  name.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

function itemsOf(version, minestomItems) {
  if (isLegacy(version)) {
    const flattened = minecraftData(FLATTENING.release, "items");
    return Object.entries(LEGACY_ITEMS).map(([number, key]) => {
      const [id, metadata] = number.split(":").map(Number);
      const name = bare(key);
      return { stackSize: 64, ...flattened.find((item) => item.name === name), name, id, metadata };
    });
  }
  const items = minecraftData(version.base, "items");
  if (version.blocks !== "minestom") return items;
  return Object.entries(minestomItems).map(([key, { id, components }]) => ({
    id,
    name: bare(key),
    displayName: items.find((item) => item.name === bare(key))?.displayName,
    stackSize: components["minecraft:max_stack_size"],
    maxDurability: components["minecraft:max_damage"],
  }));
}

function packCatalogue(version, minestomItems) {
  const out = new Output();
  let lastId = 0;
  const items = itemsOf(version, minestomItems);
  out.list(
    items.toSorted((a, b) => a.id - b.id || a.metadata - b.metadata),
    ({ id, metadata, name, displayName, stackSize, maxDurability }) => {
      const components = minestomItems[`minecraft:${name}`]?.components ?? {};
      const food = components["minecraft:food"];
      out.varint(id - lastId);
      lastId = id;
      out.varint(metadata ?? 0);
      out.text(`minecraft:${name}`);
      out.text(displayName && displayName !== titleCase(name) ? displayName : "");
      out.varint(stackSize);
      // minecraft-data has 1 for everything that wears out in 1.20.5.
      out.varint((maxDurability === 1 ? components["minecraft:max_damage"] : maxDurability) ?? 0);
      out.varint(ARMOR_SLOTS[components["minecraft:equippable"]?.slot] ?? 0);
      out.varint(Number("minecraft:consumable" in components));
      out.varint(Number(food !== undefined && !food.can_always_eat));
    },
  );
  out.list(minecraftData(version.base, "enchantments"), ({ id, name }) => {
    out.varint(id);
    out.text(`minecraft:${name}`);
  });
  out.list(
    MENUS.filter(({ since = 0, until = Infinity }) => {
      return version.protocol >= since && version.protocol <= until;
    }),
    ({ name, size, slotCount, legacy }) => {
      out.text(`minecraft:${name}`);
      out.text(legacy ? `minecraft:${legacy}` : "");
      out.varint(size);
      out.varint(slotCount ?? size + STORAGE_SLOTS);
    },
  );
  return out.finish();
}

// Each recipe once, with the first and the last protocol that has it.
function packRecipes(versions) {
  const recipes = new Map();
  for (const version of versions) {
    const release = isLegacy(version) ? FLATTENING.release : version.base;
    const names = new Map(minecraftData(release, "items").map(({ id, name }) => [id, name]));
    const nameOf = (cell) => (cell === null ? "" : `minecraft:${names.get(cell.id ?? cell)}`);
    for (const made of Object.values(minecraftData(release, "recipes")).flat()) {
      const recipe = {
        result: nameOf(made.result),
        count: made.result.count,
        width: made.inShape?.[0].length ?? 0,
        cells: (made.inShape?.flat() ?? made.ingredients).map(nameOf),
      };
      const key = JSON.stringify(recipe);
      const first = recipes.get(key)?.first ?? version.protocol;
      recipes.set(key, { ...recipe, first, last: version.protocol });
    }
  }
  const out = new Output();
  out.list(
    [...recipes.keys()].sort().map((key) => recipes.get(key)),
    ({ result, first, last, count, width, cells }) => {
      out.text(result);
      [first, last, count, width].forEach((number) => out.varint(number));
      out.list(cells, (cell) => out.text(cell));
    },
  );
  return out.finish();
}

// What all versions share is filed under the newest.
export function packItems(version, minestom) {
  const items = packCatalogue(version, minestom("item"));
  if (version !== VERSIONS.at(-1)) return { items };
  return { items, recipes: packRecipes(VERSIONS) };
}
