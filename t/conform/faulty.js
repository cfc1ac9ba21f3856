// node faulty.js URL: stands in front of a sound probe, and plants the fault that the first part
// of each path names. The probe's token is in TOKEN.
const http = require("node:http");

const failure = (status, code) => ({ status, body: { ok: false, error: { code, message: "no" } } });
const success = (data) => ({ status: 200, body: { ok: true, data } });

// Changes the data of a route's successful replies.
const spoiling = (route, spoil) => async (request, pass) => {
  const reply = await pass(request);
  if (request.url.pathname === route && reply.status === 200) spoil(reply.body.data);
  return reply;
};

// Answers a route without asking the game.
const answering = (route, reply) => (request, pass) =>
  request.url.pathname === route ? reply : pass(request);

// Changes every request on its way.
const rewriting = (rewrite) => (request, pass) => {
  rewrite(request);
  return pass(request);
};

const FAULTS = {
  none: (request, pass) => pass(request),
  "wrong-type": spoiling("/mods", (data) => (data.count = "0")),
  "missing-member": spoiling("/log/tail", (data) =>
    data.lines.forEach((line) => delete line.level),
  ),
  "newest-first": spoiling("/log/tail", (data) => data.lines.reverse()),
  "always-air": spoiling("/world/block", (data) => (data.block = "minecraft:air")),
  "always-ok": spoiling("/command", (data) => (data.outcome = "ok")),
  "over-declared": spoiling("/status", (data) => data.routes.push("/loot")),
  unserved: answering("/items", failure(404, "UNKNOWN_ROUTE")),
  throwing: answering("/item", failure(500, "INTERNAL")),
  "not-json": answering("/mods", { status: 200, body: undefined }),
  pretending: answering("/world/break", success({ blockBefore: "minecraft:glass", removed: true })),
  defaulting: rewriting(({ url }) => {
    if (!/^-?\d+$/.test(url.searchParams.get("z"))) url.searchParams.delete("z");
  }),
  "any-origin": rewriting(({ headers }) => delete headers.origin),
  "any-host": rewriting(({ headers }) => delete headers.host),
  "open-route": rewriting(({ url, headers }) => {
    if (url.pathname === "/log/tail") headers["x-mcdev-token"] = process.env.TOKEN;
  }),
};

async function read(stream) {
  return Buffer.concat(await stream.toArray()).toString();
}

function pass({ method, url, headers, body }) {
  return new Promise((resolve, reject) => {
    const onward = http.request(url, { method, headers }, async (reply) =>
      resolve({ status: reply.statusCode, body: JSON.parse(await read(reply)) }),
    );
    onward.on("error", reject).end(body);
  });
}

const server = http.createServer(async (request, response) => {
  const [, fault, path] = request.url.match(/^\/([^/]+)(.*)$/);
  const { method, headers } = request;
  const url = new URL(process.argv[2] + path);
  console.log(fault, method, path);
  const reply = await FAULTS[fault]({ method, url, headers, body: await read(request) }, pass);
  response.writeHead(reply.status).end(JSON.stringify(reply.body));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
