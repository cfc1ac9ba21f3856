#!/usr/bin/env node
// A stand-in for BeDD.exe, written from its source: `launch`, `stop` and `server`, with --json.
// Notices go to standard error, and the games outlive the command. Each call is noted in calls.log.
const { spawn } = require("child_process");
const fs = require("fs");
const path = require("path");
const { parseArgs } = require("util");

const home = process.env.BEDD_HOME;
const quirks = JSON.parse(process.env.BEDD_QUIRKS ?? "{}");
const [flag, text] = [{ type: "boolean" }, { type: "string" }];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: flag,
    "no-manager": flag,
    "exclusive-signaling": flag,
    slot: text,
    label: text,
    pid: text,
    timeout: text,
    "lock-timeout": text,
  },
});

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const print = (document) => console.log(JSON.stringify(document, null, 2).replaceAll("\n", "\r\n"));

function refuse(exit, code, message, hint) {
  console.error(`error: ${message}`);
  print({ error: { code, message, exit, hint } });
  process.exit(exit);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function announced(pid) {
  try {
    return JSON.parse(fs.readFileSync(path.join(home, "run", `${pid}.json`)));
  } catch {
    return undefined;
  }
}

// The real one finds a folder's games by the path of their program.
function pidIn(dir) {
  const file = path.join(dir, "pid");
  const pid = fs.existsSync(file) && Number(fs.readFileSync(file));
  return pid && isAlive(pid) ? pid : null;
}

function start(kind, name, dir) {
  const game = spawn(process.execPath, [path.join(__dirname, "bedd.js"), kind, name, dir, "0"], {
    detached: true,
    stdio: "ignore",
    env: { ...process.env, BEDD_LABEL: values.label ?? "" },
  });
  game.unref();
  fs.writeFileSync(path.join(dir, "pid"), String(game.pid));
  return game.pid;
}

async function endpointOf(pid) {
  const seconds = parseInt(values.timeout ?? "180");
  for (const deadline = Date.now() + seconds * 1000; !announced(pid); await sleep(10)) {
    if (Date.now() > deadline) {
      const message = `the game (pid ${pid}) did not announce its endpoint within ${seconds} s`;
      refuse(1, "ERR_TIMEOUT", `${message}; it still runs`, "BeDD.exe ps --all");
    }
  }
  return announced(pid);
}

async function end(pid, signal) {
  process.kill(pid, signal);
  while (isAlive(pid)) await sleep(10);
}

function serverFolder(name) {
  const dir = path.join(home, "servers", name);
  if (fs.existsSync(dir)) return dir;
  refuse(4, "ERR_SERVER_NOT_FOUND", `no server '${name}'`, `BeDD.exe server init ${name}`);
}

const foldersIn = (name) =>
  fs.existsSync(path.join(home, name)) ? fs.readdirSync(path.join(home, name)) : [];

const commands = {
  async launch(instance = `1.26.60.05-${values.slot ?? 1}`) {
    const instanceDir = path.join(home, "instances", instance);
    fs.mkdirSync(instanceDir, { recursive: true });
    const running = pidIn(instanceDir);
    if (running) {
      const message = `a game of ${instance} already runs (pid ${running})`;
      refuse(5, "ERR_ALREADY_RUNNING", message, `BeDD.exe stop ${instance}`);
    }
    const pid = start("client", instance, instanceDir);
    console.error(`started ${instance} (pid ${pid}, shared signaling lock)`);
    const { url, token } = await endpointOf(pid);
    print({ pid, instance, instanceDir, url, token, label: values.label });
  },
  async stop() {
    const pid = Number(values.pid);
    if (!isAlive(pid)) refuse(4, "ERR_NOT_RUNNING", `no process ${pid} (or no access to it)`);
    const isIt = (name) => pidIn(path.join(home, "instances", name)) === pid;
    const instance = foldersIn("instances").find(isIt);
    if (!instance) refuse(5, "ERR_NOT_BEDD", `pid ${pid} is not a BeDD game`);
    await end(pid, "SIGKILL");
    print([{ pid, instance, stopped: true }]);
  },
  "server list"() {
    const describe = (name) => {
      const pid = quirks.startsMeanwhile ? null : pidIn(serverFolder(name));
      const { url = null, token = null } = announced(pid) ?? {};
      return { name, running: pid !== null, pid, url, token, problems: [] };
    };
    print(foldersIn("servers").map(describe));
  },
  // A server that runs already is printed as it is.
  async "server start"(name) {
    const dir = serverFolder(name);
    const running = pidIn(dir);
    const { pid, url, token } = await endpointOf(running ?? start("server", name, dir));
    if (running) console.error(`server ${name} is already running (pid ${pid})`);
    print({ name, pid, url, token, dir });
  },
  async "server stop"(name) {
    const pid = pidIn(serverFolder(name));
    if (pid) await end(pid, "SIGTERM");
    print({ stopped: pid ? [name] : [] });
  },
};

fs.appendFileSync(path.join(home, "calls.log"), `${process.argv.slice(2).join(" ")}\n`);
const name = positionals.splice(0, positionals[0] === "server" ? 2 : 1).join(" ");
if (!commands[name]) refuse(2, "ERR_USAGE", `unknown command '${name}'`);
commands[name](...positionals);
