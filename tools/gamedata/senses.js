// What a player knows of entities and of what it is shown in one version: pack entries by subject.
// They are JSON, since only the stdlib reads them, and only when a test asks.
import { minecraftData } from "./sources.js";

const MINESTOM_PROTOCOL = 776;
const FIRST_WITH_METADATA_KEYS = { protocol: 762, release: "1.19.4" };
const FIRST_WITH_ONE_ENTITY_TABLE = 477;

// Lists that no source has, as changes to one that it has. `add` gives the names that begin at
// an id.
const REVISED_SOUNDS = {
  754: {
    from: "1.16.5",
    add: {
      587: ["entity.parrot.imitate.piglin_brute"],
      626: family("entity.piglin_brute", "ambient angry death hurt step converted_to_zombified"),
    },
  },
  762: {
    from: "1.20.1",
    rename: {
      "item.brush.brushing.generic": "item.brush.brushing",
      "item.brush.brushing.sand.complete": "item.brush.brush_sand_completed",
      "music.overworld.forest": "music.overworld.jungle_and_forest",
    },
    remove: [
      "block.amethyst_block.resonate",
      "block.sign.waxed_interact_fail",
      "music_disc.relic",
      ...family("item.brush.brushing", "sand gravel gravel.complete"),
      ...family("block.suspicious_gravel", "break step place hit fall"),
      ...family("block.sniffer_egg", "plop crack hatch"),
      ...family("music.overworld", "flower_forest desert badlands jungle"),
      ...family("music.overworld", "sparse_jungle bamboo_jungle"),
    ],
  },
  766: {
    from: "1.21.1",
    rename: {
      "block.trial_spawner.ominous_activate": "block.trial_spawner.charge_activate",
      "block.trial_spawner.ambient_ominous": "block.trial_spawner.ambient_charged",
    },
    remove: [
      "block.vault.reject_rewarded_player",
      ...family("music_disc", "creator creator_music_box precipice"),
    ],
  },
  777: {
    add: {
      492: family("entity.cushion", "break place sit get_up"),
      1972: [
        ...family("block.shelf_mushroom", "break fall place step bounce"),
        ...family("block.poplar_leaves", "break hit fall place step ambient"),
        ...family("block.straw_bed", "break break_leave step place hit fall"),
        ...family("block.red_shrub", "break place"),
      ],
    },
  },
};
const REVISED_PARTICLES = {
  777: { add: { 43: ["red_poplar_leaves", "orange_poplar_leaves", "yellow_poplar_leaves"] } },
};
const REVISED_ENTITIES = {
  777: { add: { 33: ["cushion"], 106: ["poplar_boat", "poplar_chest_boat"] } },
};

// The present names of entities, where putting the old one in snake case does not give it.
const RENAMED = {
  commandblock_minecart: "command_block_minecart",
  ender_crystal: "end_crystal",
  entity_horse: "horse",
  evocation_fangs: "evoker_fangs",
  evocation_illager: "evoker",
  eye_of_ender_signal: "eye_of_ender",
  falling_sand: "falling_block",
  fireworks_rocket: "firework_rocket",
  fireworks_rocket_entity: "firework_rocket",
  fishing_float: "fishing_bobber",
  fishing_hook: "fishing_bobber",
  illusion_illager: "illusioner",
  lava_slime: "magma_cube",
  minecart_rideable: "minecart",
  mushroom_cow: "mooshroom",
  ozelot: "ocelot",
  pig_zombie: "zombified_piglin",
  primed_tnt: "tnt",
  snow_man: "snow_golem",
  snowman: "snow_golem",
  thrown_egg: "egg",
  thrown_enderpearl: "ender_pearl",
  villager_golem: "iron_golem",
  vindication_illager: "vindicator",
  wither_boss: "wither",
  xp_bottle: "experience_bottle",
  xp_orb: "experience_orb",
  zombie_pigman: "zombified_piglin",
};
// minecraft-data misnames these objects of 1.12.
const OLD_OBJECTS = { 73: "potion", 75: "experience_bottle" };

// Where the few keys that the player looks at lie in versions whose keys minecraft-data lacks.
const COMMON_KEYS = ["shared_flags", "air_supply", "custom_name", "custom_name_visible", "silent"];
const OLD_KEYS = {
  47: { health: 6, item: 10 },
  340: { no_gravity: 5, health: 7, item: 6 },
  754: { no_gravity: 5, pose: 6, health: 8, sleeping_pos: 13, item: 7 },
  758: { no_gravity: 5, pose: 6, health: 9, sleeping_pos: 14, item: 8 },
};

function family(prefix, members) {
  return members.split(" ").map((member) => `${prefix}.${member}`);
}

function snakeCase(name) {
  return name.replace(/([a-z]) ?([A-Z])/g, "$1_$2").toLowerCase();
}

function byId(entries) {
  return entries.toSorted((a, b) => a.id - b.id);
}

function minestomEntries(minestom, subject) {
  const entries = Object.entries(minestom(subject));
  return byId(entries.map(([key, entry]) => ({ ...entry, name: key.replace("minecraft:", "") })));
}

function revise(names, { add = {}, remove = [], rename = {} } = {}) {
  const revised = names.filter((name) => !remove.includes(name)).map((n) => rename[n] ?? n);
  for (const [id, added] of Object.entries(add)) revised.splice(Number(id), 0, ...added);
  return revised;
}

// The names of a registry in the order of their ids.
function namesOf(version, minestom, [subject, minestomSubject], revisions) {
  const revision = revisions[version.protocol];
  const entries =
    version.protocol >= MINESTOM_PROTOCOL
      ? minestomEntries(minestom, minestomSubject)
      : byId(minecraftData(revision?.from ?? version.base, subject));
  return revise(
    entries.map((entry) => entry.name),
    revision,
  );
}

// Most of a version's sounds are runs of another's, each written as [first id, count].
function packSounds(version, minestom) {
  if (version.protocol === 47) return { sounds: [] }; // It sends them by name.
  const names = namesOf(version, minestom, ["sounds", "sound_event"], REVISED_SOUNDS);
  if (version.protocol === MINESTOM_PROTOCOL) return { sounds: names };
  const ids = new Map(minestomEntries(minestom, "sound_event").map(({ name, id }) => [name, id]));
  const sounds = [];
  for (const name of names) {
    const run = sounds.at(-1);
    if (!ids.has(name)) sounds.push(name);
    else if (Array.isArray(run) && run[0] + run[1] === ids.get(name)) run[1]++;
    else sounds.push([ids.get(name), 1]);
  }
  return { sounds, runsOf: MINESTOM_PROTOCOL };
}

function effectsById(version, minestom) {
  const effects =
    version.protocol >= MINESTOM_PROTOCOL
      ? minestomEntries(minestom, "mob_effect")
      : minecraftData(version.base, "effects");
  const name = (effect) => snakeCase(effect.name).replace("bad_luck", "unluck");
  return Object.fromEntries(effects.map((effect) => [effect.id, name(effect)]));
}

// The sizes of Minestom, with the metadata of the last release of minecraft-data. What was added
// since, or has changed its ancestry, is trusted only with the keys that its like all have.
function newestEntities(version, minestom) {
  const older = new Map(minecraftData("26.1", "entities").map((kind) => [kind.name, kind]));
  const known = new Map(minestomEntries(minestom, "entity_type").map((kind) => [kind.name, kind]));
  const through = (name, key) => {
    const keys = older.get(name).metadataKeys;
    return keys.slice(0, keys.indexOf(key) + 1);
  };
  const names = namesOf(version, minestom, [null, "entity_type"], REVISED_ENTITIES);
  return names.map((name, id) => {
    const like = name.replace("poplar", "oak");
    const metadataKeys = /slime|_cube$/.test(name)
      ? through("pig", "mob_flags")
      : (older.get(like)?.metadataKeys ?? through("pig", "ticks_frozen"));
    return { ...known.get(like), id, name, metadataKeys };
  });
}

function oldEntities({ protocol, base }) {
  const later = minecraftData(FIRST_WITH_METADATA_KEYS.release, "entities");
  const spawnedApart = ["player", "experience_orb", "painting"].map((name) => ({
    ...later.find((kind) => kind.name === name),
    id: undefined,
  }));
  const hasTwoTables = protocol < FIRST_WITH_ONE_ENTITY_TABLE;
  return [...minecraftData(base, "entities"), ...spawnedApart].map((kind) => {
    const isObject = hasTwoTables && kind.type === "object";
    const spelling = snakeCase((isObject && OLD_OBJECTS[kind.id]) || kind.name);
    const name = RENAMED[spelling] ?? spelling;
    const laterKind = later.find((other) => other.name === name);
    const metadataKeys = [...COMMON_KEYS];
    for (const [key, index] of Object.entries(OLD_KEYS[protocol])) {
      const applies = key === "item" ? name === "item" : laterKind?.metadataKeys.includes(key);
      if (applies) metadataKeys[index] = key;
    }
    const { width, height } = kind.width ? kind : (laterKind ?? kind);
    return { name, width, height, metadataKeys, [isObject ? "objectId" : "id"]: kind.id };
  });
}

// `types` and `objects` name the kinds by id. Old versions number their objects apart.
function packEntities(version, minestom) {
  const entities =
    version.protocol >= MINESTOM_PROTOCOL
      ? newestEntities(version, minestom)
      : version.protocol >= FIRST_WITH_METADATA_KEYS.protocol
        ? minecraftData(version.base, "entities")
        : oldEntities(version);
  const packed = { kinds: {}, types: {}, objects: {} };
  for (const { id, objectId, name, width, height, metadataKeys } of entities) {
    const keys = Array.from(metadataKeys, (key) => key ?? false);
    packed.kinds[name] = { width: width ?? 0, height: height ?? 0, keys };
    if (id !== undefined) packed.types[id] = name;
    if (objectId !== undefined) packed.objects[objectId] = name;
  }
  return packed;
}

export function packSenses(version, minestom) {
  const particles = namesOf(version, minestom, ["particles", "particle_type"], REVISED_PARTICLES);
  const json = (data) => Buffer.from(JSON.stringify(data));
  return {
    entities: json(packEntities(version, minestom)),
    sounds: json(packSounds(version, minestom)),
    effects: json({ effects: effectsById(version, minestom), particles: particles.map(snakeCase) }),
  };
}
