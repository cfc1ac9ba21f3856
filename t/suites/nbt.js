// Seeded NBT, written by prismarine-nbt and read by deepslate.
//   make FOLDER SEED COUNT   writes structures, and prints what the two libraries read in them
//   check FILE               deepslate reads mcrun's SNBT, which must give the tags of the structures
const assert = require("node:assert");
const fs = require("node:fs");
const zlib = require("node:zlib");
const prismarine = require("prismarine-nbt");
const { NbtFile, NbtTag, Structure } = require("deepslate");

const [task, place, seed, count] = process.argv.slice(2);
let state = Number(seed);
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}
const pick = (choices) => choices[below(choices.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index));
const signed = (bits) => below(2 ** bits) - 2 ** (bits - 1);
const TEXTS = ["", "a b", "minecraft:stone", 'say "hi"', "it's", "\\", "门", "é", "{x:[1]}", "12"];

const LEAVES = {
  byte: () => signed(8),
  short: () => signed(16),
  int: () => signed(32),
  long: () => [signed(32), signed(32)],
  float: () => signed(16) / 64,
  double: () => (signed(32) / 1000) * 10 ** (below(9) - 4),
  string: () => pick(TEXTS) + pick(TEXTS),
  byteArray: () => several(4, LEAVES.byte),
  intArray: () => several(4, LEAVES.int),
  longArray: () => several(4, LEAVES.long),
};
const kindAt = (depth) =>
  pick([...Object.keys(LEAVES), ...(depth < 3 ? ["list", "compound"] : [])]);

function payload(type, depth) {
  if (type === "compound") {
    const member = (index) => [pick(["k", "a b", "x:y", "é"]) + index, tag(depth + 1)];
    return Object.fromEntries(several(5, member));
  } else if (type === "list") {
    const inner = kindAt(depth + 1);
    return { type: inner, value: several(3, () => payload(inner, depth + 1)) };
  }
  return LEAVES[type]();
}

function tag(depth, type = kindAt(depth)) {
  return { type, value: payload(type, depth) };
}

const { comp, int, string } = prismarine;
const list = (type, value) => ({ type: "list", value: { type, value } });

function structure() {
  const size = [1 + below(4), 1 + below(4), 1 + below(4)];
  const blocks = [];
  for (let index = size[0] * size[1] * size[2] - 1; index >= 0; index--) {
    const row = Math.floor(index / size[0]);
    const pos = [index % size[0], row % size[1], Math.floor(row / size[1])];
    const block = { pos: list("int", pos), state: int(pick([0, 1, 1, 1, 2, 3])) };
    blocks.push(block.state.value === 3 ? { ...block, nbt: tag(0, "compound") } : block);
  }
  return comp({
    DataVersion: int(4325),
    size: list("int", size),
    palette: list("compound", [
      { Name: string("minecraft:air") },
      { Name: string("minecraft:stone") },
      { Name: string("minecraft:oak_log"), Properties: comp({ axis: string("x") }) },
      { Name: string("mod:box"), Properties: comp({ a: string("1"), b: string("true") }) },
    ]),
    blocks: list("compound", blocks),
    entities: list("compound", []),
  });
}

// A long is a string until it is printed, so that it keeps every digit.
function plain({ type, value }) {
  const long = ([high, low]) => `long ${(BigInt(high) << 32n) + BigInt(low >>> 0)}`;
  if (type === "compound") {
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, plain(item)]));
  } else if (type === "list") {
    return value.value.map((item) => plain({ type: value.type, value: item }));
  }
  return type === "long" ? long(value) : type === "longArray" ? value.map(long) : value;
}

const read = (path) => Structure.fromNbt(NbtFile.read(new Uint8Array(fs.readFileSync(path))).root);

// deepslate prints the bytes of an array without their sign, which no server does.
const signBytes = (snbt) => snbt.replace(/-?\b\d+(?=B\b)/g, (digits) => (digits << 24) >> 24);

function make(index) {
  const path = `${place}/${index}.nbt`;
  const bytes = prismarine.writeUncompressed(structure());
  fs.writeFileSync(path, index % 3 ? zlib.gzipSync(bytes) : bytes);
  const values = prismarine.parseUncompressed(bytes).value.blocks.value.value;
  const blocks = read(path)
    .getBlocks()
    .map(({ pos, state, nbt }, position) => ({
      pos,
      state: state.toString(),
      values: values[position].nbt && plain(values[position].nbt),
      // Without spaces as before 1.13, and with them as since.
      printed: nbt && [nbt.toString(), nbt.toPrettyString().replace(/\n */g, " ")].map(signBytes),
    }));
  return { path, blocks };
}

function check({ path, pos, snbt }) {
  const typed = (nbt) =>
    JSON.stringify([...nbt.keys()].sort().map((key) => signBytes(nbt.get(key).toString())));
  // It drops an empty compound.
  const theirs = read(path).getBlock(pos).nbt ?? new Map();
  assert.strictEqual(typed(NbtTag.fromString(snbt)), typed(theirs), snbt);
}

if (task === "make") {
  const files = Array.from({ length: Number(count) }, (_, index) => make(index));
  console.log(JSON.stringify(files).replace(/"long (-?\d+)"/g, "$1"));
} else {
  JSON.parse(fs.readFileSync(place)).forEach(check);
}
