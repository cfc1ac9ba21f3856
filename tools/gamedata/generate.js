// Writes stdlib/data/game.pack. Usage: node generate.js MINESTOM_DATA_JAR
//
// The pack is a list of named entries, each deflated by itself so that a run inflates only the
// version it plays. The same inputs always give the same bytes.
import { writeFileSync } from "node:fs";
import { deflateSync } from "fflate";
import { blocksFromMinecraftData, blocksFromMinestom, packBlocks } from "./blocks.js";
import { correctComponents } from "./components.js";
import { packItems } from "./items.js";
import { packLayouts } from "./layouts.js";
import { packLegacyStates } from "./legacy.js";
import { packMining } from "./mining.js";
import { Output } from "./output.js";
import { correct } from "./overlays.js";
import { packSenses } from "./senses.js";
import { MINESTOM_DATA, minecraftData, openMinestomData } from "./sources.js";
import { TRAITS, VERSIONS } from "./versions.js";

const PACK = new URL("../../stdlib/data/game.pack", import.meta.url);

// What a server may say in chat or in a kick, and the names that appear inside those lines.
const SPOKEN = new RegExp(
  "^(" +
    [
      "argument",
      "arguments",
      "build",
      "chat",
      "clear",
      "command",
      "commands",
      "death",
      "disconnect",
      "gameMode",
      "multiplayer",
      "parsing",
      "permissions",
      "sleep",
      "(advancement(?=\\.advancementNotFound)|recipe(?=\\.notFound)|item_modifier|particle|predicate|slot)",
      "(tile|item|entity)(?=\\.(?!banner|shield).*\\.name$)",
      "(block|item|entity)\\.minecraft(?!\\.(banner|shield|firework_star|tropical_fish)\\.)",
    ].join("|") +
    ")\\.",
);

const OUTCOMES = /^(commands?|arguments?|clear|permissions)\./;

function packVersions() {
  const out = new Output();
  out.list(VERSIONS, ({ protocol, releases }) => {
    out.varint(protocol);
    out.list(releases, (release) => out.text(release));
    out.list(
      Object.keys(TRAITS).filter((trait) => TRAITS[trait](protocol)),
      (trait) => out.text(trait),
    );
  });
  return out.finish();
}

function countArguments(pattern) {
  const gaps = [...pattern.matchAll(/%(?:(\d+)\$)?s/g)];
  return Math.max(0, ...gaps.map(([, number], index) => Number(number ?? index + 1)));
}

// One table for all versions, sorted for binary search. The newest wording of a key wins. An older
// one with another number of arguments is kept as "key#number". A console knows a command's outcome
// only by its words, so the other older wordings of those are kept too, as "key#number#serial".
function packLanguage() {
  const english = new Map();
  const wordings = new Map();
  for (const { base } of VERSIONS.toReversed()) {
    for (const [key, wording] of Object.entries(minecraftData(base, "language"))) {
      if (!SPOKEN.test(key)) continue;
      const pattern = wording.replace(/%(\d+\$)?[\d.]*[df]/g, "%$1s");
      const count = countArguments(pattern);
      const differs = english.has(key) && countArguments(english.get(key)) !== count;
      const name = differs ? `${key}#${count}` : key;
      const known = wordings.get(key) ?? new Set();
      if (!english.has(name)) english.set(name, pattern);
      else if (OUTCOMES.test(key) && !known.has(pattern)) {
        english.set(`${key}#${count}#${known.size}`, pattern);
      }
      wordings.set(key, known.add(pattern));
    }
  }
  const out = new Output();
  out.list([...english.keys()].sort(), (key) => {
    out.text(key);
    out.text(english.get(key));
  });
  return out.finish();
}

// What the player needs of the entries that a server leaves out once the core pack is agreed on.
function packRegistries(minestom) {
  const pick = (subject, keep) =>
    Object.fromEntries(
      Object.entries(minestom(subject)).map(([name, entry]) => [name, keep(entry)]),
    );
  return Buffer.from(
    JSON.stringify({
      "minecraft:dimension_type": pick("dimension_type", (type) => ({
        min_y: type.min_y,
        height: type.height,
        skybox: type.skybox,
      })),
      "minecraft:chat_type": pick("chat_type", ({ chat }) => ({ chat })),
    }),
  );
}

function packVersion(version, minestom) {
  const layouts = minecraftData(version.base, "protocol");
  correct(layouts);
  correctComponents(layouts, version.protocol);
  version.overlay?.(layouts, minestom);
  const minestomBlocks = minestom("block");
  const blocks =
    version.blocks === "minestom"
      ? blocksFromMinestom(minestomBlocks)
      : blocksFromMinecraftData(version.states ?? version.base, version.protocol);
  minestomBlocks["minecraft:grass_path"] = minestomBlocks["minecraft:dirt_path"];
  return {
    protocol: packLayouts(layouts),
    blocks: packBlocks(blocks, minestomBlocks, minestom("map_colors")),
    ...(version.states && { legacy_states: packLegacyStates(version.states) }),
    ...packItems(version, minestom),
    ...packSenses(version, minestom),
    mining: packMining(version, blocks, minestom),
  };
}

function buildEntries(minestom) {
  const entries = [
    ["versions", packVersions()],
    ["language", packLanguage()],
    ["registries", packRegistries(minestom)],
  ];
  for (const version of VERSIONS) {
    const subjects = packVersion(version, version.additions?.(minestom) ?? minestom);
    for (const [subject, bytes] of Object.entries(subjects)) {
      entries.push([`${subject}/${version.protocol}`, bytes]);
    }
  }
  return entries;
}

if (process.argv.length !== 3) {
  console.error(`usage: node generate.js JAR, where JAR is ${MINESTOM_DATA.artifact}`);
  process.exit(2);
}

const pack = new Output();
pack.list(buildEntries(openMinestomData(process.argv[2])), ([name, bytes]) => {
  const deflated = deflateSync(bytes, { level: 9, mem: 12 });
  pack.text(name);
  pack.varint(bytes.length);
  pack.varint(deflated.length);
  pack.raw(deflated);
  console.log(`${name}: ${bytes.length} bytes, ${deflated.length} deflated`);
});
writeFileSync(PACK, pack.finish());
