// Corrections to minecraft-data's item components. A component has no length on the wire, so one
// wrong layout makes a whole window unreadable. These follow ViaVersion and Minestom.

const record = (fields) => [
  "container",
  Object.entries(fields).map(([name, type]) => ({ name, type })),
];
const list = (type) => ["array", { countType: "varint", type }];
const option = (type) => ["option", type];

function field(container, name) {
  const found = container[1].find((field) => field.name === name);
  if (!found) throw new Error(`a component has no field ${name}`);
  return found;
}

function remove(container, name) {
  container[1].splice(container[1].indexOf(field(container, name)), 1);
}

// Where a choice between a registry entry and its name has become the entry alone.
const entryOf = (either) => either[1][1].type[1].fields.true;

// Minestom writes some components otherwise than the game does; see LAYOUT_DISPUTED.
function allow(components, name, minestomForm) {
  components[name] = ["disputed", [components[name], minestomForm]];
}

function allowUntypedBees(components) {
  const untyped = structuredClone(components.bees);
  remove(field(untyped, "bees").type[1].type, "type");
  allow(components, "bees", untyped);
}

// The game marks each slot as filled or not, and Minestom sends air for an empty one. Only 0 and 1
// pass for a mark, or the first byte of an item's id would, and the second for another item.
function allowUnmarkedContents(components) {
  const slot = record({ present: ["renumbered", { type: "u8", numbers: [0, 1] }] });
  const fields = { 1: "ItemStackTemplate" };
  slot[1].push({ anon: true, type: ["switch", { compareTo: "present", fields }] });
  components.container = record({ contents: list(slot) });
  allow(components, "container", record({ contents: list("ItemStackTemplate") }));
}

// The first and the last protocol, and what to change in them.
const CORRECTIONS = [
  [766, 767, (components) => remove(components.potion_contents, "customName")],
  [766, 766, (components) => remove(components.food, "usingConvertsTo")],
  [767, 767, (components) => (field(components.food, "usingConvertsTo").type = option("Slot"))],
  [
    766,
    767,
    (components) => {
      const effect = record({ effect: "ItemPotionEffect", probability: "f32" });
      field(components.food, "effects").type = list(effect);
    },
  ],
  [768, 768, (components) => (components.custom_model_data = "varint")],
  [
    766,
    Infinity,
    (_, types) => {
      field(types.ItemBlockPredicate, "nbt").type = option("anonymousNbt");
      field(types.ItemWrittenBookPage, "filteredContent").type = option("anonymousNbt");
      const range = record({ minValue: option("string"), maxValue: option("string") });
      field(types.ItemBlockProperty, "value").type[1].fields.false = range;
    },
  ],
  [
    770,
    Infinity,
    (_, types, protocol) => {
      const kind = protocol >= 774 ? { isPredicateType: "bool" } : {};
      const matcher = record({ ...kind, type: "varint", predicate: "anonymousNbt" });
      field(types.DataComponentMatchers, "partialMatchers").type = list(matcher);
    },
  ],
  [
    773,
    Infinity,
    (components) => {
      field(components.bees, "bees").type[1].type[1].unshift({ name: "type", type: "varint" });
    },
  ],
  [
    775,
    Infinity,
    (components) => {
      field(components.blocks_attacks, "bypassedBy").type = option("IDSet");
      Object.assign(components, {
        damage_resistant: "IDSet",
        provides_banner_patterns: "IDSet",
        instrument: entryOf(components.instrument),
        jukebox_playable: entryOf(components.jukebox_playable),
        provides_trim_material: entryOf(components.provides_trim_material),
        damage_type: "varint",
        "chicken/variant": "varint",
        "chicken/sound_variant": "varint",
        "zombie_nautilus/variant": "varint",
      });
    },
  ],
  [773, 775, allowUntypedBees],
  [770, 774, (components) => allow(components, "chicken/variant", record({ variant: "varint" }))],
  [
    774,
    774,
    (components) => allow(components, "zombie_nautilus/variant", record({ variant: "varint" })),
  ],
  [775, Infinity, allowUnmarkedContents],
  [
    775,
    Infinity,
    (components) => {
      const song = { anon: true, type: components.jukebox_playable };
      allow(components, "jukebox_playable", [
        "container",
        [{ name: "hasHolder", type: "bool" }, song],
      ]);
    },
  ],
];

export function correctComponents({ types }, protocol) {
  for (const [first, last, change] of CORRECTIONS) {
    if (protocol >= first && protocol <= last) {
      change(field(types.SlotComponent, "data").type[1].fields, types, protocol);
    }
  }
}
