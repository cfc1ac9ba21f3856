// A proxy, and behind it a TLS front for the port that is given. Every tunnel leads there.
const fs = require("fs");
const http = require("http");
const net = require("net");
const tls = require("tls");

const identity = { key: fs.readFileSync("key.pem"), cert: fs.readFileSync("cert.pem") };

const front = tls.createServer(identity, (secure) => {
  const plain = net.connect(Number(process.argv[2]), "127.0.0.1");
  for (const end of [secure, plain]) end.on("error", () => {});
  secure.pipe(plain).pipe(secure);
});

const proxy = http.createServer((request, response) => {
  console.log(`asked for ${request.url}`);
  response.writeHead(403).end();
});
proxy.on("connect", (request, socket) => {
  console.log(`asked for ${request.url}`);
  socket.on("error", () => {});
  socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
  front.emit("connection", socket);
});
proxy.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${proxy.address().port}`));
