// Drives `mcrun mcp` with an official client: each line of input is a call, each of output its result.
const { createInterface } = require("node:readline");

const [era, command, ...args] = process.argv.slice(2);
const [{ Client }, { StdioClientTransport }] =
  era === "1.x"
    ? [
        require("@modelcontextprotocol/sdk/client/index.js"),
        require("@modelcontextprotocol/sdk/client/stdio.js"),
      ]
    : [require("@modelcontextprotocol/client"), require("@modelcontextprotocol/client/stdio")];

const say = (message) => console.log(JSON.stringify(message));

async function main() {
  const options = era === "current" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  client.onerror = (error) => say({ trouble: error.message });
  say({ tools: (await client.listTools()).tools.length, server: client.getServerVersion().name });
  for await (const line of createInterface({ input: process.stdin })) {
    const { cancelAt, ...call } = JSON.parse(line);
    const stop = new AbortController();
    const progress = [];
    function onprogress({ message }) {
      progress.push(message);
      if (cancelAt && message.includes(cancelAt)) stop.abort();
    }
    const manner = { signal: stop.signal, onprogress };
    const calling =
      era === "1.x" ? client.callTool(call, undefined, manner) : client.callTool(call, manner);
    const result = await calling.catch((error) => ({ thrown: error.message }));
    // A picture is too long for a line; its two ends tell a whole PNG.
    for (const part of result.content?.filter(({ type }) => type === "image") ?? []) {
      const bytes = Buffer.from(part.data, "base64").toString("latin1");
      part.data = `${bytes.slice(1, 4)} ${bytes.slice(-8, -4)}`;
    }
    say({ ...result, progress });
  }
  await client.close();
}

main();
