// The two inputs: the minecraft-data package and Minestom's data jar.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { unzipSync } from "fflate";

export const MINESTOM_DATA = {
  artifact: "net.minestom:data:26.2-rv3",
  sha256: "b97177d7e028f2c5e71f2f8febd898396c5c702d127c8ecf691549a31eefa9c0",
};

const resolve = createRequire(import.meta.url).resolve;

function readJson(path) {
  return JSON.parse(readFileSync(resolve(`minecraft-data/minecraft-data/data/${path}`), "utf8"));
}

// The data of older releases leaves out the values of a property that counts from zero.
function spellOutNumbers(blocks) {
  for (const state of blocks.flatMap((block) => block.states ?? [])) {
    if (state.type === "int") state.values ??= Array.from(Array(state.num_values).keys(), String);
  }
}

// A fresh copy each time, so that an overlay may change it.
export function minecraftData(release, subject) {
  const folder = readJson("dataPaths.json").pc[release][subject];
  const data = readJson(`${folder}/${subject}.json`);
  if (subject === "blocks") spellOutNumbers(data);
  return data;
}

// From "id:metadata" to a block state in the words of 1.13.
export function legacyBlocks() {
  return readJson("pc/common/legacy.json").blocks;
}

// Gives a function from a subject, such as "block", to its JSON.
export function openMinestomData(path) {
  const jar = readFileSync(path);
  if (createHash("sha256").update(jar).digest("hex") !== MINESTOM_DATA.sha256) {
    throw new Error(`${path} is not ${MINESTOM_DATA.artifact}`);
  }
  const files = unzipSync(jar);
  return (subject) => JSON.parse(Buffer.from(files[`net/minestom/data/${subject}.json`]));
}
