// A server on minecraft-protocol that pushes a player about, in the packets of each version.
// Usage: node pusher.js VERSION...; it prints "READY PORT..." in the same order.
//
// A command names the push. A packet is given the fields of all versions, and the library takes
// those that this one has.
const { Server } = require("minecraft-protocol");
const { Session } = require("../servers/node/strict-session.js");
const { PROPS } = require("./props.js");

const OTHER_ENTITY = 4242;

function sendVelocity(session, entityId, speed) {
  const x = session.since("1.21.9") ? speed : speed * 8000;
  session.send("entity_velocity", { entityId, velocity: { x, y: 0, z: 0 } });
}

const PUSHES = {
  ...PROPS,

  shove(session) {
    sendVelocity(session, session.entityId, 0.5);
    sendVelocity(session, OTHER_ENTITY, -1);
  },

  blast(session) {
    const [origin, particle] = [{ x: 0, y: 0, z: 0 }, { type: "explosion" }];
    session.send("explosion", {
      ...{ ...origin, center: origin, radius: 1, blockCount: 0, affectedBlockOffsets: [] },
      ...{ playerMotionX: -0.5, playerMotionY: 0, playerMotionZ: 0, block_interaction_type: 0 },
      ...{ playerKnockback: { x: -0.5, y: 0, z: 0 }, sound: { soundId: 0 }, blockParticles: [] },
      ...{ explosionParticle: particle, small_explosion_particle: particle },
      large_explosion_particle: particle,
    });
  },

  // (0.1 + 0.025) * (1 + 0.6) is twice the usual speed. The bonus for sprinting must not count.
  haste(session) {
    const isNamed = session.since("1.21");
    const other = isNamed ? "test:haste" : "00000000-0000-0000-0000-000000000001";
    const sprinting = isNamed ? "minecraft:sprinting" : "662a6b8d-da3e-4c1c-8813-96ea6097278d";
    const modifiers = [
      { uuid: other, amount: 0.6, operation: 2 },
      { uuid: other, amount: 0.025, operation: 0 },
      { uuid: sprinting, amount: 0.3, operation: 2 },
    ];
    const key = session.since("1.16") ? "generic.movement_speed" : "generic.movementSpeed";
    session.send(
      session.has("update_attributes") ? "update_attributes" : "entity_update_attributes",
      {
        entityId: session.entityId,
        properties: [{ key, name: key, value: 0.1, modifiers }],
      },
    );
  },

  spring(session) {
    const effectId = session.data.effectsByName.JumpBoost.id;
    const hideParticles = session.since("1.9") ? 0 : false;
    const effect = { effectId, amplifier: 0, duration: 2000, hideParticles, flags: 0 };
    session.send("entity_effect", { ...effect, entityId: session.entityId });
  },

  // Takes back any move of more than a block, as the game's own check does with longer ones.
  guard(session) {
    let allowed = session.position;
    session.client.on("packet", () => {
      if (Math.abs(session.position[0] - allowed[0]) <= 1) allowed = session.position;
      else session.teleport((session.position = allowed));
    });
  },
};

async function serve(session) {
  const { client } = session;
  await session.expect("set_protocol");
  client.username = (await session.expect("login_start")).username;
  await session.logIn();
  client.on("chat_command", ({ command }) => PUSHES[command](session));
  client.on("chat", ({ message }) => PUSHES[message.slice(1)](session));
  client.on("ping_request", ({ id }) => session.send("ping_response", { id }));
  client.on("client_command", () => session.send("statistics", { entries: [] }));
  client.on("entity_action", ({ actionId }) => session.tell(actionId));
  client.on("player_input", ({ inputs }) => inputs.shift && session.tell("holds shift"));
  await session.enterWorld();
}

function listen(release) {
  const server = new Server(release);
  server.on("connection", (client) => {
    const session = new Session(client, release);
    serve(session).catch((error) => session.kick({ text: `breach: ${error.message}` }));
  });
  server.listen(0, "127.0.0.1");
  return new Promise((resolve) =>
    server.on("listening", () => resolve(server.socketServer.address().port)),
  );
}

Promise.all(process.argv.slice(2).map(listen)).then((ports) => console.log("READY", ...ports));
