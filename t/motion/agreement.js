// node agreement.js PROGRAM SEED [GRAVITY] repeats each tick that t/unit/wandering.c prints with
// prismarine-physics, from the same state, and prints how they compare on each terrain.
const { execFileSync } = require("node:child_process");
const { Physics } = require("prismarine-physics");
const { Vec3 } = require("vec3");

const VERSION = "1.20.4";
const MARGIN = 1e-6; // The game's floats, which we keep, against that library's doubles.
const data = require("minecraft-data")(VERSION);
const Block = require("prismarine-block")(VERSION);

const [program, seed, gravity] = process.argv.slice(2);
const physics = Physics(data, null);
// The game's size, less a hair, since the library has no margin for boxes that touch.
physics.playerHalfWidth = Math.fround(0.6) / 2 - 1e-9;
physics.playerHeight = Math.fround(1.8) - 2e-9;
if (gravity) physics.gravity = Number(gravity);

const mirrored = ([x, y, z]) => [z, y, x];
const same = (vector) => vector;

class Terrain {
  #states = new Map();
  #kinds = new Map();

  put(position, state) {
    this.#states.set(position.join(), state);
  }

  // The world as the library sees it, after `turn` is applied to every vector.
  view(turn) {
    const getBlock = (point) => {
      const position = point.floored();
      const state = this.#states.get(turn(position.toArray()).join()) ?? 0;
      if (!this.#kinds.has(state)) this.#kinds.set(state, Block.fromStateId(state, 0));
      const { type, name, metadata, boundingBox, shapes } = this.#kinds.get(state);
      const turned = shapes.map((box) => [...turn(box.slice(0, 3)), ...turn(box.slice(3))]);
      return { type, name, metadata, boundingBox, position, shapes: turned };
    };
    return { getBlock };
  }
}

function simulate(terrain, before, tick, turn) {
  const { forward, jump, sneak, sprint, jumpBoost, levitation, slowFalling } = tick;
  const yaw = turn === same ? tick.yaw : -90 - tick.yaw;
  const entity = {
    pos: new Vec3(...turn(before.pos)).offset(0, 1e-9, 0),
    vel: new Vec3(...turn(before.vel)),
    yaw: Math.PI - (yaw * Math.PI) / 180,
    onGround: before.onGround,
    isInWeb: before.inWeb,
    jumpTicks: before.jumpTicks,
    control: { forward, jump, sneak, sprint, back: 0, left: 0, right: 0 },
    attributes: { [physics.movementSpeedAttribute]: { value: tick.speed, modifiers: [] } },
    depthStrider: 0,
    jumpBoost,
    levitation,
    slowFalling,
  };
  physics.simulatePlayer(entity, terrain.view(turn));
  return {
    pos: turn(entity.pos.toArray()),
    vel: turn(entity.vel.toArray()),
    onGround: Number(entity.onGround),
    blocked: entity.isCollidedHorizontally,
    inWeb: Number(entity.isInWeb),
    jumpTicks: entity.jumpTicks,
  };
}

function agrees(theirs, ours) {
  const isNear = (name) => theirs[name].every((n, i) => Math.abs(n - ours[name][i]) <= MARGIN);
  const isEqual = (name) => theirs[name] === ours[name];
  return ["pos", "vel"].every(isNear) && ["onGround", "inWeb", "jumpTicks"].every(isEqual);
}

// Where the library leaves out a rule of the game. A tick that differs there is excused.
const DEPARTURES = {
  // The game slows whoever treads on slime.
  "treading on slime": (name, before, tick) =>
    name === "slime" && tick.onGround && before.vel[1] > -0.1,
  // The library takes any wall in lava for a bank to leap onto.
  "a wall in lava": (name, before, tick) => name === "lava" && tick.blocked,
  // The game tries a step even as it jumps or lands, and one only as high as the ceiling ahead.
  "a step in a tight spot": (name, before, tick, theirs) =>
    theirs.blocked &&
    tick.pos[1] > before.pos[1] + Math.min(before.vel[1], 0) &&
    (tick.onGround || before.onGround),
  // After a step as it lands, the library comes down no further than it had gone up.
  "a step while landing": (name, before, tick, theirs) =>
    tick.onGround && !before.onGround && Math.abs(theirs.pos[1] - before.pos[1]) <= MARGIN,
  // Rounding decides whether a fall that ends right on the floor has hit it.
  "a fall that just reaches": (name, before, tick) =>
    tick.onGround && Math.abs(before.pos[1] + before.vel[1] - tick.pos[1]) <= MARGIN,
  // The library's soul sand slows a whole block above it, and the game's half of one.
  "falling onto soul sand": (name, before, tick) => name === "soul sand" && tick.pos[1] > 1.5,
  // The library ignores the outermost thousandth of the body.
  "grazing a cobweb": (name, before, { pos: [x, y, z] }) =>
    name === "cobwebs" &&
    [x - 0.3, x + 0.3, z - 0.3, z + 0.3, y, y + 1.8].some((edge) => {
      const depth = Math.abs(edge - Math.round(edge));
      return depth > 1e-5 && depth <= 1e-3;
    }),
};

const reports = [];
let terrain, report, before;
const lines = execFileSync(program, [seed], { encoding: "utf8", maxBuffer: 1 << 26 });
for (const line of lines.trimEnd().split("\n").map(JSON.parse)) {
  if (line.terrain) {
    [terrain, before] = [new Terrain(), null];
    reports.push((report = { terrain: line.terrain, agreed: 0, excused: 0, differed: 0 }));
  } else if (line.block) {
    terrain.put(line.block, line.state);
  } else {
    if (before) compare(line);
    before = line;
  }
}
console.log(JSON.stringify(reports));

// The game moves along the longer axis first and the library always along x, so the world mirrored
// in its diagonal gives the other order.
function compare(tick) {
  const theirs = (turn) => simulate(terrain, before, tick, turn);
  if (agrees(theirs(same), tick) || agrees(theirs(mirrored), tick)) {
    report.agreed++;
  } else if (
    Object.values(DEPARTURES).some((applies) => applies(report.terrain, before, tick, theirs(same)))
  ) {
    report.excused++;
  } else {
    report.differed++;
    report.first ??= { before, ours: tick, theirs: theirs(same) };
  }
}
