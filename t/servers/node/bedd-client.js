// The ops of Be.D.D. in a client. Its world is flat, with a wall along x = 12.
const net = require("net");
const readline = require("readline");

const TICK_MS = 50;
const EYE_HEIGHT = 1.62001;
const WALL_X = 11.7;
const REATTACH_MS = 3000;
const KEY =
  /^([A-Z0-9]|F([1-9]|1\d|2[0-4])|ESC|ENTER|BACK|TAB|SPACE|SHIFT|CTRL|ALT|LEFT|UP|RIGHT|DOWN|HOME|END|PGUP|PGDN|INSERT|DELETE|SLASH|GRAVE|MINUS|EQUALS)$/;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

module.exports = (game) => {
  const { fail, quirks } = game;
  const held = new Set();
  let player, connection, manager, input;
  let tick = 0;

  const screens = require("./bedd-screens.js")(game, (chat) => {
    game.log(`said ${chat}`);
    connection?.write(`${JSON.stringify({ chat })}\n`);
  });
  const isPlaying = () => screens.top() === "hud_screen";

  function enter() {
    player = { x: 0.5, y: 64, z: 0.5, yaw: 170, pitch: 0, dx: 0, dz: 0 };
    screens.show("hud_screen");
  }

  function leave(screen) {
    connection?.removeAllListeners("close").destroy();
    player = connection = undefined;
    screens.show(screen);
  }

  // It listens before it has loaded.
  const loaded = sleep(100).then(() => {
    if (quirks.inWorld) enter();
    else screens.show("start_screen");
    console.log("loaded");
  });

  // Input runs out, is ignored under a screen, and leaves the player sliding.
  setInterval(() => {
    if (!player) return;
    tick++;
    const isLive = input && Date.now() < input.until && isPlaying();
    const pace = isLive ? (input.move?.z ?? 0) * (input.sprint ? 0.127 : 0.098) : 0;
    const yaw = (player.yaw * Math.PI) / 180;
    player.dx = player.dx * 0.546 - Math.sin(yaw) * pace;
    player.dz = player.dz * 0.546 + Math.cos(yaw) * pace;
    player.x = Math.min(player.x + player.dx, WALL_X);
    player.z += player.dz;
  }, TICK_MS);

  async function join({ host, port = 19132 }) {
    await loaded;
    leave("start_screen");
    if (host === null) return { connection: "none", screen: screens.top() };
    if (host !== "127.0.0.1") return fail("not_allowed", `${host} is not in allowHosts`);
    const socket = net.connect(port, host);
    const isIn = await new Promise((resolve) => {
      socket.on("connect", () => resolve(true)).on("error", () => resolve(false));
    });
    if (!isIn) return fail("join_failed", "the client could not connect (it shows why)");
    connection = socket.on("close", () => leave("disconnect_screen"));
    const lines = readline.createInterface({ input: socket });
    lines.on("error", () => {});
    lines.on("line", (line) => ([player.x, player.y, player.z] = JSON.parse(line).to));
    socket.write(`${JSON.stringify({ name: `Steve ${game.instance.split("-").at(-1)}` })}\n`);
    setTimeout(() => connection === socket && enter(), TICK_MS);
    return { joined: true, connection: "remote" };
  }

  function screenshot({ maxWidth = 960 }) {
    const { PNG } = require("pngjs");
    const width = Math.min(maxWidth, screens.CLIENT.w);
    const height = Math.round((width * screens.CLIENT.h) / screens.CLIENT.w);
    const picture = new PNG({ width, height });
    picture.data.fill(Buffer.from([120, 167, 255, 255]));
    const png = PNG.sync.write(picture, { filterType: 0, deflateLevel: 1 });
    return { width, height, format: "png", data: png.toString("base64") };
  }

  const ops = {
    join,
    screenshot,
    ui: screens.op,
    state: () => ({ held: [...held], managed: Boolean(manager) }),
    world: () => ({
      inLevel: Boolean(player),
      topScreen: screens.top(),
      mouseGrabbed: isPlaying(),
      showingMenu: !isPlaying(),
      tick,
      player: player
        ? {
            runtimeId: 1,
            eye: {
              x: Math.fround(player.x),
              y: Math.fround(player.y + EYE_HEIGHT),
              z: Math.fround(player.z),
            },
            rot: { yaw: player.yaw, pitch: player.pitch },
            slot: 0,
          }
        : null,
    }),
    async look({ yaw, pitch }) {
      if (!player) return fail("not_in_level", "the client is not in a world");
      if (!isPlaying()) return fail("busy", "a screen is open");
      if (!(Math.abs(pitch) <= 90)) return fail("bad_args", "pitch: -90..90");
      Object.assign(player, { yaw: ((yaw + 540) % 360) - 180, pitch });
      const turned = { yaw: player.yaw, pitch, tick, turns: 1 };
      return sleep(TICK_MS).then(() => turned);
    },
    input(request) {
      input = { ...request, until: Date.now() + (request.ttlMs ?? 300) };
      return { via: "hooks", tick };
    },
    key({ key, action = "press" }) {
      if (!KEY.test(key)) return { ok: false, error: `unknown key '${key}'` };
      game.log(`key ${[...held, key].join("+")} ${action}`);
      if (action === "down") held.add(key);
      else held.delete(key);
      if (action !== "up") setTimeout(screens.key, 20, key);
    },
    text: ({ text }) => screens.type(text),
    mouse: ({ x, y }) => screens.hover(x, y),
    raw: ({ button, action }) => game.log(`button ${button} ${action}`),
    manager({ action }, socket) {
      if (action === "attach") manager = socket;
      return { attached: Boolean(manager), you: manager === socket, label: game.label };
    },
    close: () => void setTimeout(game.exit, 20),
  };

  function onGone(socket) {
    held.clear();
    if (socket !== manager) return;
    manager = undefined;
    setTimeout(() => manager ?? game.exit(), REATTACH_MS);
  }
  return { ops, onGone };
};
