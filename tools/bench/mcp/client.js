// Times the server that its arguments start: the medians of its starts and of its calls, in ms.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");

const STARTS = 11;
const CALLS = 2001;
const [command, ...args] = process.argv.slice(2);

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function connect() {
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: server.stdout });
  const send = (message) =>
    server.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
  let id = 0;
  async function ask(method, params) {
    send({ id: ++id, method, params });
    return JSON.parse((await once(lines, "line"))[0]).result;
  }
  const clientInfo = { name: "bench", version: "1" };
  await ask("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  await ask("tools/list");
  return { ask, close: () => once(server.stdin.end() && server, "exit") };
}

async function main() {
  const starts = [];
  const calls = [];
  let session;
  while (starts.length < STARTS) {
    await session?.close();
    starts.push(await timed(async () => (session = await connect())));
  }
  async function call() {
    const result = await session.ask("tools/call", { name: "lua", arguments: { code: "1 + 1" } });
    if (!result.content[0].text.startsWith("ok: 2")) throw new Error(result.content[0].text);
  }
  while (calls.length < CALLS) calls.push(await timed(call));
  await session.close();
  console.log(JSON.stringify({ ready: median(starts), call: median(calls) }));
}

main();
