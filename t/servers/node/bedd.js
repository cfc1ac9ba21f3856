// A stand-in for a Bedrock client or server that has Be.D.D. 2 in it, written from that project's
// source and API description: `node bedd.js client|server INSTANCE FOLDER [PORT]`.
// The op `fixture` is ours, and makes it misbehave.
const crypto = require("crypto");
const fs = require("fs");
const http = require("http");
const path = require("path");
const { WebSocketServer } = require("ws");

const [kind, instance, instanceDir, gamePort] = process.argv.slice(2);
const quirks = JSON.parse(process.env.BEDD_QUIRKS ?? "{}");
const token = crypto.randomBytes(32).toString("hex");
const runFile = path.join(process.env.BEDD_HOME, "run", `${process.pid}.json`);
const MOST_CLIENTS = 8;

const game = {
  instance,
  quirks,
  port: Number(gamePort),
  label: process.env.BEDD_LABEL ?? "",
  log: (line) => fs.appendFileSync(path.join(instanceDir, "game.log"), `${line}\n`),
  fail: (code, error, more) => ({ ok: false, code, error, ...more }),
  exit() {
    fs.rmSync(runFile, { force: true });
    process.exit(0);
  },
};
const { ops, onGone } = require(`./bedd-${kind}.js`)(game);

ops.ping = () => ({
  protocol: quirks.protocol ?? 2,
  pid: process.pid,
  ...(kind === "server" ? { target: kind } : { kind, defaultMode: "bedboo" }),
});

ops.fixture = async (request, socket) => {
  Object.assign(quirks, request.quirks);
  if (request.drop) socket.terminate();
  if (request.stray) socket.send(request.stray);
  if (request.crash) process.exit(1);
  if (request.delayMs) await new Promise((resolve) => setTimeout(resolve, request.delayMs));
  return { pongs: socket.pongs, filler: "x".repeat(request.size ?? 0), got: request.data?.length };
};

// Malformed requests and unknown ops fail without a code.
async function answer(data, isBinary, socket) {
  if (isBinary) return game.fail("bad_request", "requests are text messages");
  let request;
  try {
    request = JSON.parse(data);
  } catch (error) {
    return { ok: false, error: error.message };
  }
  if (!Object.hasOwn(ops, request.op)) {
    return { id: request.id, ok: false, error: `unknown op '${request.op}'` };
  }
  const reply = quirks.disabled?.includes(request.op)
    ? game.fail("disabled", `${request.op} is off (config.json "gameHooks": true)`)
    : await ops[request.op](request, socket);
  return { id: request.id, ok: true, ...reply };
}

// With the quirk `noisy`, a tap frame comes first, and pings lie between the reply's fragments.
function send(socket, reply) {
  if (!quirks.noisy) return socket.send(JSON.stringify(reply));
  const bytes = Buffer.from(JSON.stringify(reply));
  const piece = Math.ceil(bytes.length / 7);
  socket.send(Buffer.alloc(24, 0xff));
  for (let at = 0; at < bytes.length; at += piece) {
    socket.send(bytes.subarray(at, at + piece), { binary: false, fin: at + piece >= bytes.length });
    socket.ping("still there?");
  }
}

function verifyClient({ req, origin }, verdict) {
  const inQuery = new URL(req.url, "ws://127.0.0.1").searchParams.get("token");
  if (origin) return verdict(false, 403);
  if (req.headers.authorization !== `Bearer ${token}` && inQuery !== token) {
    return verdict(false, 401);
  }
  verdict(sockets.clients.size < MOST_CLIENTS, 503);
}

const server = http.createServer();
const sockets = new WebSocketServer({ server, path: "/v1", maxPayload: 16 << 20, verifyClient });

sockets.on("connection", (socket) => {
  let turn = Promise.resolve();
  socket.pongs = 0;
  socket.on("pong", () => socket.pongs++);
  socket.on("error", () => {});
  socket.on("close", () => onGone?.(socket));
  socket.on("message", (data, isBinary) => {
    turn = turn.then(async () => send(socket, await answer(data, isBinary, socket)));
  });
});

process.on("SIGTERM", () => {
  game.log("saved");
  game.exit();
});

server.listen(0, "127.0.0.1", () => {
  if (quirks.silent) return;
  const announcement = {
    protocol: 2,
    kind,
    pid: process.pid,
    url: `ws://127.0.0.1:${server.address().port}/v1`,
    token,
    instance,
    instanceDir,
    label: game.label,
    modVersion: "0.4.0",
    startedAt: new Date().toISOString(),
  };
  // For the tests, since a game that ends takes its run file with it.
  fs.writeFileSync(path.join(instanceDir, "token"), token);
  fs.mkdirSync(path.dirname(runFile), { recursive: true });
  fs.writeFileSync(runFile, JSON.stringify(announcement, null, 2));
});
