// Before 1.13 a block is a number and four bits of metadata. The player turns each into a state of
// a later release as it arrives, so that nothing else needs to know.
import { Output } from "./output.js";
import { legacyBlocks, minecraftData } from "./sources.js";

const METADATA_VALUES = 16;
const BLOCK_IDS = 256;
const NO_STATE = 0xffff;

const RENAMED = { sign: "oak_sign", wall_sign: "oak_wall_sign", stone_slab: "smooth_stone_slab" };

// The old game works these out from a block's neighbours, so they take their default.
const NOT_SENT = { stairs: ["shape"], wall: ["up"] };

function stateOf(description, blocks) {
  const [, name, pairs = ""] = description.match(/^minecraft:(\w+)(?:\[(.*)\])?$/);
  const block = blocks.find((block) => block.name === (RENAMED[name] ?? name));
  const given = Object.fromEntries(pairs.split(",").map((pair) => pair.split("=")));
  for (const property of NOT_SENT[name.split("_").at(-1)] ?? []) delete given[property];

  let state = block.minStateId;
  let stride = 1;
  for (const { name, num_values: count, values = ["true", "false"] } of block.states.toReversed()) {
    const usual = Math.floor((block.defaultState - block.minStateId) / stride) % count;
    state += stride * (values.includes(given[name]) ? values.indexOf(given[name]) : usual);
    stride *= count;
  }
  return state;
}

// For each id and metadata in turn, the state in `release`.
export function packLegacyStates(release) {
  const [blocks, legacy] = [minecraftData(release, "blocks"), legacyBlocks()];
  const out = new Output();
  for (let id = 0; id < BLOCK_IDS; id++) {
    const known = Array.from({ length: METADATA_VALUES }, (_, data) => legacy[`${id}:${data}`]);
    for (const description of known.map((own) => own ?? known.find(Boolean))) {
      out.varint(description ? stateOf(description, blocks) : NO_STATE);
    }
  }
  return out.finish();
}
