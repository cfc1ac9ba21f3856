// node agreement.js PROGRAM SEED RELEASE [GRAVITY] repeats each tick that t/unit/wandering.c prints
// with prismarine-physics, from the same state, and prints how they compare on each terrain.
const { execFileSync } = require("node:child_process");
const minecraftData = require("minecraft-data");
const { Physics } = require("prismarine-physics");
const { Vec3 } = require("vec3");

const [program, seed, release, gravity] = process.argv.slice(2);
const MARGIN = 1e-6; // The game's floats, which we keep, against that library's doubles.
const { version } = minecraftData(release);
const since = (first) => version[">="](first);
// The player keeps the blocks of older versions as states of 1.16.5.
const states = since("1.13") ? release : "1.16.5";
const Block = require("prismarine-block")(states);

// The library's lists of versions stop at 1.20 for these, though the game has kept them.
for (const feature of require("prismarine-physics/lib/features")) {
  if (feature.versions.at(-1) === "1.20" && since("1.21"))
    feature.versions.push(version.majorVersion);
}
const physics = Physics({ ...minecraftData(states), version }, null);
// As a comment of the library says.
if (!since("1.9")) physics.negligeableVelocity = 0.005;
if (since("1.21.5")) physics.negligeableVelocity = 0;
// The game's size, less a hair, since the library has no margin for boxes that touch.
physics.playerHalfWidth = Math.fround(0.6) / 2 - 1e-9;
physics.playerHeight = Math.fround(1.8) - 2e-9;
if (gravity) physics.gravity = Number(gravity);

const mirrored = ([x, y, z]) => [z, y, x];
// The ladder of 1.8 is two sixteenths thick, not three.
const thinned = (box) => box.map((edge) => ({ 0.1875: 0.125, 0.8125: 0.875 })[edge] ?? edge);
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
      const boxes = name === "ladder" && !since("1.9") ? shapes.map(thinned) : shapes;
      const turned = boxes.map((box) => [...turn(box.slice(0, 3)), ...turn(box.slice(3))]);
      return { type, name, metadata, boundingBox, position, shapes: turned };
    };
    return { getBlock };
  }
}

// The library lacks this rule of the game: slime slows whoever comes down on it gently.
function treadOnSlime({ pos, vel, onGround, control }, world) {
  const bounce = Math.abs(vel.y / physics.airdrag + physics.gravity);
  const ground = world.getBlock(pos.offset(0, -0.2, 0));
  if (ground.name === "slime_block" && onGround && !control.sneak && bounce < 0.1) {
    vel.x *= 0.4 + bounce * 0.2;
    vel.z *= 0.4 + bounce * 0.2;
  }
}

function comeToRest(x, y, z) {
  const glides = Math.hypot(x, z) >= 0.003;
  return [glides ? x : 0, Math.abs(y) >= 0.003 ? y : 0, glides ? z : 0];
}

function simulate(terrain, before, tick, turn) {
  const { forward, jump, sneak, sprint, jumpBoost, levitation, slowFalling } = tick;
  const yaw = turn === same ? tick.yaw : -90 - tick.yaw;
  // From 1.21.5 the game lets x and z come to rest only together, so the library is kept from it.
  const vel = since("1.21.5") ? comeToRest(...before.vel) : before.vel;
  // Until 1.19.4, the speed in the air is that of the tick before.
  const isLate = !since("1.19.4") && !before.onGround;
  const entity = {
    pos: new Vec3(...turn(before.pos)).offset(0, 1e-9, 0),
    vel: new Vec3(...turn(vel)),
    yaw: Math.PI - (yaw * Math.PI) / 180,
    onGround: before.onGround,
    isInWeb: before.inWeb,
    jumpTicks: before.jumpTicks,
    control: {
      forward,
      jump,
      sneak,
      sprint: isLate ? before.sprint : sprint,
      back: 0,
      left: 0,
      right: 0,
    },
    attributes: { [physics.movementSpeedAttribute]: { value: tick.speed, modifiers: [] } },
    depthStrider: 0,
    jumpBoost,
    levitation,
    slowFalling,
  };
  // The game leaps only at a bank with no fluid above it. The library looks for water alone, and
  // the lava here reaches the ceiling.
  Object.defineProperty(physics, "outOfLiquidImpulse", {
    get: () => (entity.isInLava ? entity.vel.y : 0.3),
  });
  physics.simulatePlayer(entity, terrain.view(turn));
  treadOnSlime(entity, terrain.view(turn));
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
  // The game tries a step even as it jumps or lands, and one only as high as the ceiling ahead.
  "a step in a tight spot": (name, before, tick, theirs) =>
    theirs.blocked &&
    (tick.pos[1] > before.pos[1] + Math.min(before.vel[1], 0) ||
      (!since("1.14") && tick.pos[1] === before.pos[1] && theirs.pos[1] > tick.pos[1])) &&
    (tick.onGround || before.onGround),
  // After a step as it lands, the library comes down no further than it had gone up.
  "a step while landing": (name, before, tick, theirs) =>
    tick.onGround && !before.onGround && Math.abs(theirs.pos[1] - before.pos[1]) <= MARGIN,
  // From 1.21.2 a jump does not brake a body that is already rising faster.
  "a jump on a bounce": (name, before, tick) =>
    since("1.21.2") && before.onGround && tick.jumpTicks === 10 && before.vel[1] > 0.42,
  // Rounding decides whether a fall that ends right on the floor has hit it.
  "a fall that just reaches": (name, before, tick) =>
    tick.onGround && Math.abs(before.pos[1] + before.vel[1] - tick.pos[1]) <= MARGIN,
  // The library's soul sand slows a whole block above it, and the game's half of one.
  "falling onto soul sand": (name, before, tick) =>
    name === "soul sand" && since("1.15") && tick.pos[1] > 1.5,
  // The library takes the friction from a block below the feet, and the game from half a block.
  "standing high over slime or ice": (name, before) =>
    ["slime", "ice"].includes(name) && since("1.15") && before.onGround && before.pos[1] % 1 > 0.5,
  // The library ignores the outermost thousandth of the body.
  "grazing a cobweb or bubbles": (name, before, { pos: [x, y, z] }) =>
    ["cobwebs", "bubbles"].includes(name) &&
    since("1.19.3") &&
    [x - 0.3, x + 0.3, z - 0.3, z + 0.3, y, y + 1.8].some((edge) => {
      const depth = Math.abs(edge - Math.round(edge));
      return depth > 1e-5 && depth <= 1e-3;
    }),
};

const reports = [];
let terrain, report, before;
const lines = execFileSync(program, [seed, release], { encoding: "utf8", maxBuffer: 1 << 26 });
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

// From 1.14 the game moves along the longer axis first and the library always along x, so the world
// mirrored in its diagonal gives the other order.
function compare(tick) {
  const theirs = (turn) => simulate(terrain, before, tick, turn);
  if (agrees(theirs(same), tick) || (since("1.14") && agrees(theirs(mirrored), tick))) {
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
