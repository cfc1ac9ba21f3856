// node loops.js FILE makes a terrain of hills, trees and ores, and writes it to FILE for loops.c.
// It then times prismarine-chunk at decoding and reading it, and mineflayer-pathfinder at crossing
// it, and prints the milliseconds for one chunk and one path as JSON.
const { writeFileSync } = require("node:fs");
const { Movements, goals } = require("mineflayer-pathfinder");
const AStar = require("mineflayer-pathfinder/lib/astar");
const Move = require("mineflayer-pathfinder/lib/move");
const { Vec3 } = require("vec3");

const VERSION = "1.21.4";
const [ACROSS, MIN_Y, HEIGHT] = [6, -64, 384];
const [JOURNEYS, ROUNDS] = [4, 3];
const registry = require("prismarine-registry")(VERSION);
const Chunk = require("prismarine-chunk")(registry);

const stateOf = (name) => registry.blocksByName[name].defaultState;
const ROCKS = ["coal_ore", "iron_ore", "granite", "andesite", "gravel", "diorite"].map(stateOf);

let seed = 1;
const randomBelow = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const groundAt = (x, z) =>
  Math.round(70 + 7 * Math.sin(x / 11) * Math.cos(z / 9) + 3 * Math.sin((x + 2 * z) / 7));
const hasTree = (x, z) => (x * 7 + z * 13 + ((x * z) % 5)) % 11 === 0;

function makeChunk(index) {
  const chunk = new Chunk({ minY: MIN_Y, worldHeight: HEIGHT });
  for (let column = 0; column < 256; column++) {
    const at = new Vec3(column % 16, MIN_Y, column >> 4);
    const [x, z] = [(index % ACROSS) * 16 + at.x, Math.floor(index / ACROSS) * 16 + at.z];
    const ground = groundAt(x, z);
    for (; at.y < ground + (hasTree(x, z) ? 5 : 0); at.y++) {
      const name = at.y >= ground ? "oak_log" : at.y === ground - 1 ? "grass_block" : "stone";
      chunk.setBlockStateId(at, (name === "stone" && ROCKS[randomBelow(40)]) || stateOf(name));
    }
  }
  return chunk.dump();
}

function placeNear(z) {
  const x = randomBelow(ACROSS * 16);
  return hasTree(x, z) ? placeNear(z) : [x, groundAt(x, z), z];
}

function load(bytes) {
  const chunk = new Chunk({ minY: MIN_Y, worldHeight: HEIGHT });
  chunk.load(bytes);
  return chunk;
}

function sumOfStates(bytes) {
  const [chunk, at] = [load(bytes), new Vec3(0, 0, 0)];
  let sum = 0;
  for (at.y = MIN_Y; at.y < MIN_Y + HEIGHT; at.y++) {
    for (at.z = 0; at.z < 16; at.z++) {
      for (at.x = 0; at.x < 16; at.x++) sum += chunk.getBlockStateId(at);
    }
  }
  return sum;
}

// What the pathfinder asks of a mineflayer bot, with mineflayer's own kind of world behind it.
function movementsIn(dumps) {
  const world = new (require("prismarine-world")(VERSION))(null, null, 0).sync;
  dumps.forEach((bytes, i) => world.setColumn(i % ACROSS, Math.floor(i / ACROSS), load(bytes)));
  const movements = new Movements({
    registry,
    game: { minY: MIN_Y },
    inventory: { items: () => [] },
    blockAt: (point) => world.getBlock(point),
  });
  return Object.assign(movements, { canDig: false, allowEntityDetection: false });
}

function findsPath(movements, [from, to]) {
  const [start, goal] = [new Move(...from, 0, 0), new goals.GoalBlock(...to)];
  return new AStar(start, movements, goal, 60000, 60000).compute().status === "success";
}

// The best round counts, so that the compiler's warming up does not.
function time(items, work) {
  let [best, total] = [Infinity, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    total = items.reduce((sum, item) => sum + work(item), 0);
    best = Math.min(best, performance.now() - began);
  }
  return [best / items.length, total];
}

const dumps = Array.from({ length: ACROSS * ACROSS }, (_, index) => makeChunk(index));
const journeys = Array.from({ length: JOURNEYS }, () => [placeNear(4), placeNear(ACROSS * 16 - 4)]);
const integers = (...numbers) => Buffer.from(Int32Array.from(numbers).buffer).swap32();
const chunks = dumps.flatMap((bytes) => [integers(bytes.length), bytes]);
writeFileSync(process.argv[2], Buffer.concat([...chunks, integers(...journeys.flat(2))]));

const movements = movementsIn(dumps);
const [chunk, checksum] = time(dumps, sumOfStates);
const [path, found] = time(journeys, (journey) => findsPath(movements, journey));
if (found !== JOURNEYS) throw new Error("the terrain has no path for a journey");
console.log(JSON.stringify({ chunk, checksum, path, found }));
