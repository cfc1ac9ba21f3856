// How hard the blocks of one version are and what its tools do, as runtime/minecraft/data/mining.c
// reads that.
//
// Tools and tags are those of Minestom's data; a server that sends tags overrules the latter.
// minecraft-data's hardness has many mistakes before 1.19.4, so older versions start from that
// release, with the changes that ViaFabricPlus undoes for them.
import { Output } from "./output.js";
import { minecraftData } from "./sources.js";

const OLDEST_TRUSTED = { protocol: 762, release: "1.19.4" };
const FIRST_WITH_MINING_HOES = 735;
const RENAMED = { grass: "short_grass", chain: "iron_chain", grass_path: "dirt_path" };

// The last protocol in which it was so, the blocks, and what they were like. Later lines win.
const CHANGES = [
  [754, /^infested_/, { hardness: 0 }],
  [578, /^(sticky_)?piston(_head)?$/, { hardness: 0.5, hasNoTool: true }],
  [498, /^end_stone_brick/, { hardness: 0.8 }],
  [404, /shulker_box$/, { needsTool: true }],
  [340, /^infested_/, { hardness: 0.75 }],
];

// A tool's rule names a block or, after "#", a tag.
function blocksIn(set, tags) {
  if (!set.startsWith("#")) return [set];
  return tags[set.slice(1)].values.flatMap((value) => blocksIn(value, tags));
}

function toolRules({ protocol }, minestom) {
  return Object.entries(minestom("item"))
    .filter(([item]) => protocol >= FIRST_WITH_MINING_HOES || !item.endsWith("_hoe"))
    .flatMap(([item, { components }]) =>
      (components["minecraft:tool"]?.rules ?? []).map((rule) => ({ item, ...rule })),
    );
}

// Gives a function from a block's name to its facts.
function toughnessIn(version, minestom) {
  const release =
    version.protocol < OLDEST_TRUSTED.protocol ? OLDEST_TRUSTED.release : version.base;
  const ownBlocks = version.blocks === "minestom" ? [] : minecraftData(release, "blocks");
  const own = new Map(ownBlocks.map((block) => [block.name, block]));
  const newest = minestom("block");
  return (name) => {
    const key = `minecraft:${RENAMED[name] ?? name}`;
    const block = own.get(name);
    const facts = block
      ? { hardness: block.hardness ?? -1, needsTool: block.harvestTools !== undefined }
      : { hardness: newest[key].hardness, needsTool: newest[key].requiresTool ?? false };
    const changes = CHANGES.filter(([last, names]) => version.protocol <= last && names.test(name));
    return Object.assign({ key }, facts, ...changes.map(([, , change]) => change));
  };
}

export function packMining(version, blocks, minestom) {
  const rules = toolRules(version, minestom);
  const sets = [...new Set(rules.map((rule) => rule.blocks))];
  if (sets.length > 31) throw new Error("the block sets of tools no longer fit one varint");
  const tags = minestom("tags/block");
  const members = sets.map((set) => new Set(blocksIn(set, tags)));
  const toughnessOf = toughnessIn(version, minestom);

  const out = new Output();
  out.list(sets, (set) => out.text(set.replace("#", "")));
  out.list(
    blocks.toSorted((a, b) => a.firstState - b.firstState),
    ({ name }) => {
      const { key, hardness, needsTool, hasNoTool } = toughnessOf(name);
      const bits = members.reduce((bits, set, bit) => bits | (Number(set.has(key)) << bit), 0);
      out.float(hardness);
      out.varint(Number(needsTool));
      out.varint(hasNoTool ? 0 : bits);
    },
  );
  out.list(rules, (rule) => {
    out.text(rule.item);
    out.varint(sets.indexOf(rule.blocks));
    out.float(rule.speed ?? 0);
    out.varint([undefined, false, true].indexOf(rule.correct_for_drops));
  });
  return out.finish();
}
