// The peer: `node ws.js RUN_FILE CALLS` makes the same calls with the `ws` package.
const assert = require("assert");
const fs = require("fs");
const WebSocket = require("ws");

const { url, token } = JSON.parse(fs.readFileSync(process.argv[2]));
const socket = new WebSocket(url, { headers: { Authorization: `Bearer ${token}` } });
const waiting = new Map();
let lastId = 0;

function call(request) {
  return new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    socket.send(JSON.stringify({ ...request, id: lastId }));
  });
}

socket.on("message", (data) => {
  const reply = JSON.parse(data);
  waiting.get(reply.id)(reply);
  waiting.delete(reply.id);
});

socket.on("open", async () => {
  for (let left = Number(process.argv[3]); left > 0; left--) {
    assert.equal((await call({ op: "world" })).inLevel, true);
  }
  socket.close();
});
