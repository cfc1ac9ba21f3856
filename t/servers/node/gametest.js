#!/usr/bin/env node
// A stand-in for `java` or `gradlew` running a GameTest server, written from Fabric API's source,
// NeoForge's documentation and the reports that such servers leave. GAMETESTS says what happens:
// {cases: [{name, failure?, optional?}], gradle?, code?, total?, report?, silent?, hangs?, says?,
// lists?}.
const fs = require("fs");
const path = require("path");

const plan = JSON.parse(process.env.GAMETESTS);
const args = process.argv.slice(2);
const fromEnvironment = (process.env.JAVA_TOOL_OPTIONS ?? "").match(/"[^"]*"|\S+/g) ?? [];
const options = [...fromEnvironment.map((word) => word.replaceAll('"', "")), ...args];

// The command line outranks the environment.
const property = (name) =>
  options.findLast((word) => word.startsWith(`-D${name}=`))?.slice(name.length + 3);
const argument = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const log = (line) => console.log(`[12:00:00] [Server thread/INFO]: ${line}`);
const escaped = (text) => text.replace(/[<>&"\r\n\t]/g, (each) => `&#${each.charCodeAt(0)};`);

function write(report, cases) {
  const testcase = ({ name, failure, optional }) =>
    `<testcase classname="minecraft:empty" name="${escaped(name)}" time="1.25">` +
    (failure ? `<${optional ? "skipped" : "failure"} message="${escaped(failure)}"/>` : "") +
    "</testcase>";
  const suite = `<testsuite time="2.5" timestamp="${new Date().toISOString()}">`;
  fs.mkdirSync(path.dirname(report), { recursive: true });
  fs.writeFileSync(
    report,
    plan.report ??
      '<?xml version="1.0" encoding="UTF-8" standalone="no"?>' +
        `<testsuite>${suite}${cases.map(testcase).join("")}</testsuite></testsuite>`,
  );
}

log(`arguments: ${args.join(" ")}`);
log(`mods: ${fs.existsSync("mods") ? fs.readdirSync("mods") : ""}`);
log(`packs: ${argument("--packs") ? fs.readdirSync(argument("--packs")) : ""}`);
if (plan.lists) log(`Loading 1 mods:\n\t- ${plan.lists}`);
if (plan.says) log(plan.says);
if (plan.hangs) {
  setInterval(() => {}, 1000);
} else {
  const filter = property("fabric-api.gametest.filter") ?? argument("--tests") ?? "*";
  const selector = new RegExp(`^${filter.replaceAll("*", ".*")}$`, "s");
  const cases = (plan.cases ?? []).filter(({ name }) => selector.test(name));
  const report =
    plan.loader === "neoforge"
      ? argument("--report")
      : (argument("--report") ?? property("fabric-api.gametest.report-file"));
  if (report && !plan.silent) write(report, cases);
  log(`========= ${plan.total ?? cases.length} GAME TESTS COMPLETE IN 2.5 s =========`);
  const failed = cases.filter(({ failure, optional }) => failure && !optional).length;
  process.exitCode = plan.code ?? (plan.gradle ? Math.min(failed, 1) : failed % 256);
}
