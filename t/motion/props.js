// Things for the player of pusher.js to meet, each set up by the command of its name. The player
// stands at 8.5 8.5.
const loadBlock = require("prismarine-block");

const PROP = 500;
const PROP_UUID = "12345678-0000-4000-8000-0000000000aa";
const OLD_BLOCKS = { stone: 1, oak_door: 64, oak_fence: 85 };
const OLD_KINDS = { pig: 90, armor_stand: 78 };
const STAND_FLAGS = [
  ["1.17", 15],
  ["1.16", 14],
  ["1.12", 11],
  ["1.8", 10],
];
const MARKER = 0x10;
const OLD_UNMOUNT = 2;

function put(session, [x, y, z], name, properties = {}, metadata = 0) {
  const type = session.since("1.13")
    ? loadBlock(session.release).fromProperties(name, properties, 0).stateId
    : (OLD_BLOCKS[name] << 4) | metadata;
  session.send("block_change", { location: { x, y: session.floor + y, z }, type });
}

// An old server tells only the lower half that the door is open.
function putDoor(session, open) {
  const door = { facing: "south", hinge: "left", powered: false, open };
  put(session, [8, 0, 9], "oak_door", { ...door, half: "lower" }, open ? 5 : 1);
  put(session, [8, 1, 9], "oak_door", { ...door, half: "upper" }, 8);
}

function placeOf(session, x) {
  const unit = session.since("1.9") ? 1 : 32;
  return { x: x * unit, y: session.floor * unit, z: 8.5 * unit, yaw: 0, pitch: 0 };
}

function spawn(session, name, x) {
  const isObject = session.since("1.19") || (name === "armor_stand" && !session.since("1.14"));
  session.send(isObject ? "spawn_entity" : "spawn_entity_living", {
    ...{ entityId: PROP, entityUUID: PROP_UUID, objectUUID: PROP_UUID, ...placeOf(session, x) },
    type: session.since("1.13") ? session.data.entitiesByName[name].id : OLD_KINDS[name],
    ...{ headPitch: 0, objectData: 0, velocity: { x: 0, y: 0, z: 0 }, metadata: [] },
  });
}

function seat(session, isSeated) {
  const { entityId } = session;
  if (session.since("1.9")) {
    session.send("set_passengers", { entityId: PROP, passengers: isSeated ? [entityId] : [] });
  } else {
    session.send("attach_entity", { entityId, vehicleId: isSeated ? PROP : -1, leash: false });
  }
}

const PROPS = {
  // A cell whose door opens unless it is guarded.
  cell(session) {
    for (let i = 0; i < 27; i++) {
      const [x, y, z] = [7 + (i % 3), Math.floor(i / 9), 7 + (Math.floor(i / 3) % 3)];
      if (x !== 8 || z !== 8) put(session, [x, y, z], "stone");
    }
    putDoor(session, false);
    put(session, [10, 0, 8], "oak_fence");
    let isOpen = false;
    session.client.on("block_place", ({ location, direction }) => {
      const isOnDoor = location.x === 8 && location.z === 9 && direction === 2;
      if (isOnDoor && !session.isGuarded) putDoor(session, (isOpen = !isOpen));
    });
  },

  lock: (session) => (session.isGuarded = true),
  unlock: (session) => (session.isGuarded = false),

  pig: (session) => spawn(session, "pig", 8),
  stray: (session) => spawn(session, "pig", 13.5),
  stand: (session) => spawn(session, "armor_stand", 8.25),

  team(session) {
    const name = session.since("1.13") ? session.text({ text: "" }) : "";
    session.send("teams", {
      ...{
        team: "lobby",
        mode: session.since("1.21.6") ? "add" : 0,
        name,
        prefix: name,
        suffix: name,
      },
      ...{ friendlyFire: 0, flags: 0, nameTagVisibility: "always", collisionRule: "never" },
      ...{ color: 0, formatting: 0, players: [PROP_UUID] },
    });
  },

  // Seats the player on an armour stand, and kicks it if it goes on walking.
  sit(session) {
    spawn(session, "armor_stand", 4.5);
    seat(session, true);
    let looks = 0;
    const watch = (fields, { name }) => {
      if (name === "look" && ++looks === 5) session.tell("rides");
      if (looks > 2 && /^(position|flying)/.test(name)) session.breach(`a rider sent ${name}`);
      const wantsOff = name === "steer_vehicle" ? fields.jump & OLD_UNMOUNT : fields.inputs?.shift;
      if (wantsOff && !session.isGuarded) {
        session.client.off("packet", watch);
        seat(session, false);
        session.teleport([3.5, session.floor, 3.5]);
      }
    };
    session.client.on("packet", (session.watchRider = watch));
  },

  shrink(session) {
    const [, key] = STAND_FLAGS.find(([release]) => session.since(release));
    const type = session.since("1.19.3") ? "byte" : 0;
    session.send("entity_metadata", { entityId: PROP, metadata: [{ key, type, value: MARKER }] });
  },

  carry(session) {
    const name = session.has("sync_entity_position") ? "sync_entity_position" : "entity_teleport";
    const still = { dx: 0, dy: 0, dz: 0, onGround: false };
    session.send(name, { entityId: PROP, ...placeOf(session, 6.5), ...still });
  },

  vanish(session) {
    session.client.off("packet", session.watchRider);
    session.send("entity_destroy", { entityIds: [PROP] });
  },
};

module.exports = { PROPS };
