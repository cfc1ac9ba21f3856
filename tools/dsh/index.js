// mcrun as tools of DeepSeek Harness, under the names that MCModsDevBridge's plugin gives its own.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const name = "mcrun";
export const inject = ["tools"];

const FAMILIES = ["fabric", "forge", "neoforge"];
const PROJECT_MARKS = ["mcrun.json", "instances", "scenarios"];
const DEFAULT_MINUTES = 15;
const MOST_MINUTES = 24 * 60;
const SHOWN_OUTPUT = 6000;
const LARGEST_OUTPUT = 256 * 1024 * 1024;

const TEXT_OUTPUT = {
  schema: { type: "string" },
  render: (_args, text) => [{ type: "text", text }],
};

function projectOf(config, exec) {
  const start = exec.agent?.session.header.cwd ?? process.cwd();
  const named = config.root ?? process.env.MCDEV_ROOT;
  for (let folder = named ? resolve(start, named) : start; ; folder = dirname(folder)) {
    if (PROJECT_MARKS.some((mark) => existsSync(join(folder, mark)))) return folder;
    if (named || folder === dirname(folder)) {
      throw new Error(`${named ?? start} is in no mcrun project; 'mcrun init' makes one`);
    }
  }
}

/** Settles when mcrun has exited. It takes SIGTERM as the word to stop its game and report. */
function mcrun(config, args, { cwd, signal, minutes }) {
  signal.throwIfAborted();
  const binary = config.binary ?? "mcrun";
  const options = { cwd, maxBuffer: LARGEST_OUTPUT };
  return new Promise((done, fail) => {
    let timedOut = false;
    const child = execFile(binary, ["--format=json", ...args], options, (error, stdout, output) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
      try {
        signal.throwIfAborted();
        if (!stdout) throw new Error(`${binary} gave no result: ${output || error?.message}`);
        done({ result: JSON.parse(stdout), output, timedOut });
      } catch (problem) {
        fail(problem);
      }
    });
    const stop = () => child.kill("SIGTERM");
    const timer = setTimeout(() => (timedOut = stop()), (minutes ?? DEFAULT_MINUTES) * 60000);
    signal.addEventListener("abort", stop);
    child.stdin.end();
  });
}

const isText = (value) => typeof value === "string" && value !== "";

const IS_OF_TYPE = {
  string: isText,
  boolean: (value) => typeof value === "boolean",
  number: (value) => typeof value === "number" && value > 0 && value <= MOST_MINUTES,
  array: (value) => Array.isArray(value) && value.every(isText),
};

/** The harness leaves this to a tool that gives its parameters as JSON Schema. */
function checkArguments(args, properties) {
  for (const [key, value] of Object.entries(args)) {
    if (!Object.hasOwn(properties, key)) {
      throw new Error(`unknown parameter ${key}; there are ${Object.keys(properties).join(", ")}`);
    }
    const { type, enum: choices } = properties[key];
    if (!IS_OF_TYPE[type](value) || (choices && !choices.includes(value))) {
      throw new Error(`${key} cannot be ${JSON.stringify(value)}`);
    }
  }
}

const RUN_PARAMETERS = {
  scenario: {
    type: "string",
    description: "A scenario's name, file or folder; default smoke, else all",
  },
  instance: { type: "string", description: "An instance's name; by default the project's" },
  family: {
    type: "string",
    enum: [...FAMILIES, "all"],
    description: "Short for the instance of that name; all runs on the three in turn",
  },
  mods: { type: "array", items: { type: "string" }, description: "Jars to add for this run" },
  keepRunning: { type: "boolean", description: "Leave the game running for later runs" },
  timeoutMin: { type: "number", description: "Minutes for the whole run; default 15 an instance" },
};

const scenarioFolder = (root) => (existsSync(join(root, "scenarios")) ? "scenarios" : ".");

function defaultScenario(root) {
  const hasSmoke = ["lua", "json"].some((type) =>
    existsSync(join(root, `scenarios/smoke.${type}`)),
  );
  return hasSmoke ? "smoke" : scenarioFolder(root);
}

async function devrun(config, args, exec) {
  const cwd = projectOf(config, exec);
  const instances = args.instance
    ? [args.instance]
    : args.family === "all"
      ? FAMILIES
      : [args.family];
  const words = [
    ...(instances[0] ? [`--instance=${instances.join(",")}`] : []),
    ...(args.mods ?? []).map((jar) => `--mod=${jar}`),
    ...(args.keepRunning ? ["--keep-running"] : []),
    "--",
    args.scenario ?? defaultScenario(cwd),
  ];
  const minutes = args.timeoutMin ?? DEFAULT_MINUTES * instances.length;
  const { result, output, timedOut } = await mcrun(config, words, { ...exec, cwd, minutes });
  const isBad = (test) => test.verdict !== "pass" && test.verdict !== "skipped";
  const cause = result.reason ?? result.tests.find(isBad)?.reason;
  const { pass, fail, total } = result.counts ?? {};
  const lines = [
    timedOut
      ? `error: timed out after ${minutes} min`
      : result.verdict + (cause ? `: ${cause}` : ""),
    result.counts && `PASS=${pass} FAIL=${fail} total=${total}`,
    result.evidence && `Evidence: ${resolve(cwd, result.evidence)}`,
    result.exit_code !== 0 && `Exit code: ${result.exit_code}`,
    output.slice(-SHOWN_OUTPUT).toWellFormed(),
  ];
  return lines.filter(Boolean).join("\n");
}

async function scenarios(config, _args, exec) {
  const cwd = projectOf(config, exec);
  const { result } = await mcrun(config, ["check", scenarioFolder(cwd)], { ...exec, cwd });
  const lines = result.files?.map(({ file, description, reason }) => {
    const remark = reason ? `invalid: ${reason}` : description;
    return remark ? `${file}: ${remark}` : file;
  });
  return [`Project: ${cwd}`, ...(lines ?? [result.reason])].join("\n");
}

export function apply(ctx, config = {}) {
  function register(name, description, properties, run) {
    ctx.tools.register({
      name,
      description,
      parameters: { type: "object", properties, additionalProperties: false },
      output: TEXT_OUTPUT,
      async execute(args, exec) {
        checkArguments(args, properties);
        return run(config, args, exec);
      },
    });
  }
  register(
    "mcdev_devrun",
    "Starts Minecraft with the project's mod, runs an end-to-end scenario and stops the game. " +
      "The first line is the verdict and its cause.",
    RUN_PARAMETERS,
    devrun,
  );
  register("mcdev_scenarios", "Lists the scenarios that mcdev_devrun can run.", {}, scenarios);
}
