// node replay.js HOST:PORT VERSION COUNT records one join to that server, prints "READY PORT", and
// plays it to everyone who connects. When one of them chats, it counts the ticks of the COUNT
// players for five seconds, prints the rate of the slowest, and says "measured" in chat. One who says
// "flood N" is sent that many lines instead, and then "the end".
const { once } = require("node:events");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");
const zlib = require("node:zlib");
const { createSerializer } = require("minecraft-protocol");
const mineflayer = require("mineflayer");

const [address, version, count] = process.argv.slice(2);
const WINDOW_MS = 5000;
const COMPRESSION_THRESHOLD = 256;

const serializer = createSerializer({ state: "play", isServer: true, version });
const serverbound = require("minecraft-data")(version).protocol.play.toServer.types.packet;
const NAMES = new Map(
  Object.entries(serverbound[1][0].type[1].mappings).map(([id, name]) => [Number(id), name]),
);

function varint(number) {
  const bytes = [];
  for (; number > 127; number >>>= 7) bytes.push((number & 127) | 128);
  return Buffer.from([...bytes, number]);
}

const withLength = (...parts) => Buffer.concat([varint(Buffer.concat(parts).length), ...parts]);

function compressedFrame(packet) {
  return packet.length < COMPRESSION_THRESHOLD
    ? withLength(varint(0), packet)
    : withLength(varint(packet.length), zlib.deflateSync(packet));
}

const frameOf = (name, params) => compressedFrame(serializer.createPacketBuffer({ name, params }));

const chatFrame = (value) =>
  frameOf("system_chat", { content: { type: "string", value }, isActionBar: false });

async function record() {
  const [host, port] = address.split(":");
  const bot = mineflayer.createBot({ host, port: Number(port), version, username: "Recorder" });
  const frames = [];
  bot._client.on("raw", (packet, { name }) => {
    frames.push(name === "compress" ? withLength(packet) : compressedFrame(packet));
  });
  await once(bot, "spawn");
  await sleep(2000);
  const recording = Buffer.concat(frames);
  bot.quit();
  return recording;
}

const players = [];

async function measure() {
  if (players.length !== Number(count)) throw new Error(`${players.length} players are here`);
  await sleep(1000);
  const [began, before] = [performance.now(), players.map((player) => player.ticks)];
  await sleep(WINDOW_MS);
  const fewest = Math.min(...players.map((player, index) => player.ticks - before[index]));
  console.log("slowest", (fewest * 1000) / (performance.now() - began));
  for (const { socket } of players) socket.write(chatFrame("measured"));
}

function flood({ socket }, lines) {
  const talk = (_, line) => chatFrame(`<Player${line % 100}> line ${line} of an hour's talk`);
  socket.write(Buffer.concat([...Array.from({ length: lines }, talk), chatFrame("the end")]));
}

// No packet of the states before play has the id of one of these.
function answer(player, packet) {
  const name = NAMES.get(packet[0]);
  if (name === "tick_end") {
    player.ticks++;
  } else if (name === "chat_message") {
    const [, lines] = /flood (\d+)/.exec(packet.toString("latin1")) ?? [];
    if (lines) flood(player, Number(lines));
    else measure();
  } else if (name === "ping_request") {
    player.socket.write(frameOf("ping_response", { id: packet.readBigInt64BE(1) }));
  } else if (name === "client_command") {
    player.socket.write(frameOf("statistics", { entries: [] }));
  }
}

// All that a bot sends is short enough for a length of one byte, and to go uncompressed.
function serve(socket, recording) {
  const player = { socket, ticks: 0 };
  players.push(player);
  let [pending, frames] = [Buffer.alloc(0), 0];
  socket.on("error", () => socket.destroy());
  socket.on("data", (bytes) => {
    pending = pending.length > 0 ? Buffer.concat([pending, bytes]) : bytes;
    while (pending.length > pending[0]) {
      // The first two are the handshake and the start of the login.
      if (++frames === 2) socket.write(recording);
      else if (frames > 2) answer(player, pending.subarray(2, 1 + pending[0]));
      pending = pending.subarray(1 + pending[0]);
    }
  });
}

record().then((recording) => {
  const server = net.createServer({ noDelay: true }, (socket) => serve(socket, recording));
  server.listen(0, "127.0.0.1", () => console.log("READY", server.address().port));
});
