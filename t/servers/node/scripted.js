// Plays a script of bytes on a free loopback port, for a version that no library speaks.
// It prints "READY PORT", and then each packet from the client in hexadecimal.
//
// A line of standard input is a packet to send, or "on ID PACKET..." to answer each packet that
// has that id. There the id is a byte, and "*" stands for the body that came.
const net = require("node:net");
const readline = require("node:readline");
const { createFramer, createSplitter } = require("minecraft-protocol/src/transforms/framing");

const answers = new Map();
const framer = createFramer();
const send = (hex) => framer.write(Buffer.from(hex, "hex"));

readline.createInterface(process.stdin).on("line", (line) => {
  const [word, id, ...packets] = line.split(" ");
  if (word === "on") answers.set(id, packets);
  else send(word);
});

const server = net.createServer((socket) => {
  framer.pipe(socket).on("error", () => {});
  socket.pipe(createSplitter()).on("data", (packet) => {
    const hex = packet.toString("hex");
    console.log(hex);
    for (const answer of answers.get(hex.slice(0, 2)) ?? [])
      send(answer.replace("*", hex.slice(2)));
  });
});
server.listen(0, "127.0.0.1", () => console.log("READY", server.address().port));
