// The blocks and items that 26.3 adds, for which there is no published data. Each takes the facts
// of a similar one from Minestom's data for 26.2.
const COLORS = `white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue
  brown green red black`.split(/\s+/);

const dyed = (...kinds) => kinds.flatMap((kind) => COLORS.map((color) => `${color}_${kind}`));
const LEAVES = ["red", "orange", "yellow"].map((color) => `${color}_poplar_leaves`);
const MAPS = `ocean_explorer woodland_explorer trial_explorer jungle_explorer swamp_explorer
  desert_village plains_village savanna_village snowy_village taiga_village buried_treasure
  buried_ancient_city buried_mineshaft desert_pyramid abandoned_camp warm_ocean_ruins`
  .split(/\s+/)
  .map((place) => `${place}_map`);

// The names that begin at an id. A name that 26.2 has too has moved there.
const BLOCKS = {
  23: "poplar_planks",
  35: "poplar_sapling",
  60: "poplar_log",
  73: "stripped_poplar_log",
  83: "poplar_wood",
  93: "stripped_poplar_wood",
  103: LEAVES,
  135: "straw_bed",
  144: "red_shrub",
  167: dyed("wool_stairs", "wool_slab"),
  233: "poplar_shelf",
  263: "poplar_sign",
  278: "poplar_wall_sign",
  291: "poplar_hanging_sign",
  302: "poplar_wall_hanging_sign",
  318: "poplar_pressure_plate",
  374: "poplar_trapdoor",
  447: "shelf_mushroom",
  472: "potted_poplar_sapling",
  504: "poplar_button",
  574: "poplar_stairs",
  662: "poplar_slab",
  678: "smooth_stone_slab",
  690: "poplar_fence_gate",
  700: "poplar_fence",
  710: "poplar_door",
  716: "purpur_slab",
  784: dyed("concrete_stairs", "concrete_slab"),
};
const ITEMS = {
  72: "poplar_planks",
  86: "poplar_sapling",
  172: "poplar_log",
  187: "stripped_poplar_log",
  199: "stripped_poplar_wood",
  212: "poplar_wood",
  224: LEAVES,
  241: "red_shrub",
  266: dyed("wool_stairs", "wool_slab"),
  319: "shelf_mushroom",
  350: "poplar_slab",
  385: "poplar_shelf",
  426: "poplar_fence",
  524: "poplar_stairs",
  705: dyed("concrete_stairs", "concrete_slab"),
  867: "poplar_button",
  884: "poplar_pressure_plate",
  898: "poplar_door",
  920: "poplar_trapdoor",
  941: "poplar_fence_gate",
  993: ["poplar_boat", "poplar_chest_boat"],
  1111: "poplar_sign",
  1124: "poplar_hanging_sign",
  1170: dyed("cushion"),
  1235: "straw_bed",
  1239: MAPS,
};

// The first that matches gives the model for everything but the shape.
const MODELS = [
  [/^.*poplar_leaves/, "birch_leaves"],
  [/poplar/, "birch"],
  [/(wool|concrete)_(stairs|slab)/, "$1"],
  [/cushion/, "carpet"],
  [/^.*_map/, "filled_map"],
  [/straw_bed/, "yellow_bed"],
  [/red_shrub/, "dead_bush"],
  [/shelf_mushroom/, "brown_mushroom"],
];

function modelOf(key) {
  const name = key.replace("minecraft:", "");
  return `minecraft:${name.replace(...MODELS.find(([pattern]) => pattern.test(name)))}`;
}

function keysWith(registry, additions) {
  const placed = Object.values(additions)
    .flat()
    .map((name) => `minecraft:${name}`);
  const keys = Object.keys(registry)
    .sort((a, b) => registry[a].id - registry[b].id)
    .filter((key) => !placed.includes(key));
  for (const [id, names] of Object.entries(additions)) {
    keys.splice(Number(id), 0, ...[names].flat().map((name) => `minecraft:${name}`));
  }
  return keys;
}

function shapeOf(key, blocks) {
  const cut = key.match(/_(stairs|slab)$/);
  if (cut) {
    const { properties, states, shape, collisionShape } = blocks[`minecraft:birch_${cut[1]}`];
    return { properties, states, shape, collisionShape };
  }
  if (key !== "minecraft:shelf_mushroom") return {};
  // Its shape is not known; that of a young cocoa pod, which also grows on a trunk, stands in.
  const { properties, states, shape, collisionShape } = blocks["minecraft:cocoa"];
  return {
    properties: { ...properties, age: ["0", "1"] },
    states: Object.fromEntries(Object.entries(states).filter(([state]) => !/age=2/.test(state))),
    shape,
    collisionShape,
  };
}

function addBlocks(blocks) {
  let stateId = 0;
  const entries = keysWith(blocks, BLOCKS).map((key, id) => {
    const block = blocks[key] ?? { ...blocks[modelOf(key)], ...shapeOf(key, blocks) };
    const states = Object.entries(block.states)
      .sort(([, a], [, b]) => a.stateId - b.stateId)
      .map(([name, state]) => [name, { ...state, stateId: stateId++ }]);
    return [key, { ...block, id, states: Object.fromEntries(states) }];
  });
  return Object.fromEntries(entries);
}

function addItems(items) {
  const keys = keysWith(items, ITEMS);
  return Object.fromEntries(
    keys.map((key, id) => [key, { ...(items[key] ?? items[modelOf(key)]), id }]),
  );
}

function addToBlockTags(tags, blocks) {
  const added = keysWith(blocks, BLOCKS).filter((key) => !blocks[key]);
  for (const { values } of Object.values(tags)) {
    values.push(...added.filter((key) => values.includes(modelOf(key))));
  }
  return tags;
}

// Minestom's data as it would be for 26.3, as far as blocks and items go.
export function additions26dot3(minestom) {
  const changes = {
    block: addBlocks,
    item: addItems,
    "tags/block": (tags) => addToBlockTags(tags, minestom("block")),
  };
  return (subject) => changes[subject]?.(minestom(subject)) ?? minestom(subject);
}
