// Before 1.13 a block is a number and four bits of metadata. The player turns each into a state of
// a later release as it arrives, so that nothing else needs to know.
import { Output } from "./output.js";
import { legacyBlocks, minecraftData } from "./sources.js";

const METADATA_VALUES = 16;
const BLOCK_IDS = 256;
const NO_STATE = 0xffff;

const RENAMED = { sign: "oak_sign", wall_sign: "oak_wall_sign", stone_slab: "smooth_stone_slab" };

// The metadata does not hold these, so they take their default.
const NOT_SENT = { stairs: ["shape"], wall: ["up"], trapdoor: ["powered"] };

const V1_8 = 47;
const V1_12 = 340;

// One box around the post and its arms.
function wallShape(state) {
  const [north, east, south, west] = ["north", "east", "south", "west"].map(
    (side) => state[side] !== "none",
  );
  if (north && south && !east && !west) return [[5, 0, 0, 11, 24, 16]];
  if (east && west && !north && !south) return [[0, 0, 5, 16, 24, 11]];
  return [[west ? 0 : 4, 0, north ? 0 : 4, east ? 16 : 12, 24, south ? 16 : 12]];
}

// The arms end in the middle, and a pane that joins nothing has all four.
function paneShape(state) {
  const arms = {
    north: [7, 0, 0, 9, 16, 8],
    east: [8, 0, 7, 16, 16, 9],
    south: [7, 0, 8, 9, 16, 16],
    west: [0, 0, 7, 8, 16, 9],
  };
  const joined = Object.keys(arms).filter((side) => state[side] === "true");
  return joined.length > 0 ? joined.map((side) => arms[side]) : Object.values(arms);
}

const THIN_LADDERS = {
  north: [0, 0, 14, 16, 16, 16],
  east: [0, 0, 0, 2, 16, 16],
  south: [0, 0, 0, 16, 16, 2],
  west: [14, 0, 0, 16, 16, 16],
};

function anvilShape({ facing }) {
  return [["north", "south"].includes(facing) ? [2, 0, 0, 14, 16, 16] : [0, 0, 2, 16, 16, 14]];
}

// In sixteenths, as the Grim anti-cheat has them, each with the last protocol that it holds for.
const OLD_SHAPES = [
  [/_wall$/, V1_12, wallShape],
  [/_bed$/, V1_12, () => [[0, 0, 0, 16, 9, 16]]],
  [/anvil$/, V1_12, anvilShape],
  [/_pane$|^iron_bars$/, V1_8, paneShape],
  [/^ladder$/, V1_8, ({ facing }) => [THIN_LADDERS[facing]]],
  [/^lily_pad$/, V1_8, () => [[0, 0, 0, 16, 0.25, 16]]],
  [/^farmland$/, V1_8, () => [[0, 0, 0, 16, 16, 16]]],
];

// Nothing where the old game's collision shape is that of the later release.
export function oldCollision(protocol, name, state) {
  const [, , shape] =
    OLD_SHAPES.find(([names, last]) => protocol <= last && names.test(name)) ?? [];
  return shape?.(state).map((box) => box.map((edge) => edge / 16));
}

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
