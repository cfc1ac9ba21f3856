// One event as a line of a list, and in full.

const GROUPS = ["Steps", "Requests", "Logs", "Chat", "Pictures", "Game"];
const LONGEST_LINE = 400;

/** What other views are made of, and would only be noise in a list. */
const UNLISTED = new Set(["position", "source", "terrain", "context", "artifact", "state"]);

/** @param {RunEvent} event */
const ownFields = (event) =>
  Object.entries(event)
    .filter(([name]) => !["kind", "t", "index", "side"].includes(name))
    .sort();

/** @type {Record<string, [group: string, label: string, text: (event: RunEvent) => string]>} */
const KINDS = {
  run_start: ["Steps", "run", (e) => `mcrun ${e.version} began`],
  run_end: ["Steps", "run", () => "ended"],
  test_start: ["Steps", "test", (e) => e.name],
  test_end: ["Steps", "test", (e) => (e.dropped ? "hooks done" : `ended: ${e.verdict}`)],
  step_start: ["Steps", "step", (e) => e.id],
  step_end: ["Steps", "step", (e) => `${e.id}: ${e.verdict}`],
  failure: ["Steps", "failure", (e) => e.message],
  print: ["Steps", "print", (e) => e.text],
  note: ["Steps", "note", (e) => e.message],
  problem: ["Steps", "problem", (e) => e.message],
  gap: ["Steps", "gap", () => "The events between these two are only in timeline.jsonl."],
  agent_goal: ["Steps", "goal", (e) => e.text],
  agent_thought: ["Steps", "thought", (e) => e.text],
  agent_call: ["Steps", "action", (e) => `${e.tool} ${e.text}`],
  agent_result: ["Steps", "result", (e) => e.text],
  agent_end: ["Steps", "end", (e) => endingOf(e)],
  choice: ["Steps", "choice", (e) => `${e.text}, for: ${e.question}`],
  request: ["Requests", "request", (e) => `${e.method} ${e.path} ${e.body ?? ""}`],
  log: ["Logs", "log", (e) => e.text],
  exception: ["Logs", "exception", (e) => `${e.type}: ${e.message ?? ""}`],
  chat: ["Chat", "chat", (e) => e.text],
  screenshot: ["Pictures", "picture", (e) => `${e.name} ${e.role ?? ""}`],
  game: ["Game", "game", (e) => e.label],
  spawn: ["Game", "spawn", (e) => `${e.name}: ${e.command}`],
  exit: ["Game", "exit", (e) => `${e.name} exited with code ${e.code}`],
};

/** @param {RunEvent} event */
const groupOf = (event) => KINDS[event.kind]?.[0] ?? "Game";

/** @param {RunEvent} event @returns {string} */
function textOf(event) {
  const fields = () => ownFields(event).filter(([name]) => name !== "duration_ms");
  return (
    KINDS[event.kind]?.[2](event) ??
    fields()
      .map((field) => field.join("="))
      .join("  ")
  );
}

/** @param {RunEvent} event @returns {"bad" | "warn" | "plain"} */
function severityOf({ kind, verdict, status, error, level, dropped, ok }) {
  const isTrouble =
    (verdict && !dropped && isBad({ verdict })) ||
    ["problem", "exception", "death", "kick"].includes(kind) ||
    ["ERROR", "FATAL", "SEVERE"].includes(level) ||
    status >= 400 ||
    error;
  if (isTrouble) return "bad";
  const isOdd = kind === "note" || ok === false || level === "WARN" || level === "WARNING";
  return isOdd ? "warn" : "plain";
}

/** @param {Run} run @param {string} [side] */
function sideLabel(run, side) {
  const label = make("span.side", { title: side }, side);
  label.style.setProperty("--side", run.colourOf(side ?? ""));
  return label;
}

/**
 * @param {Run} run
 * @param {RunEvent} event
 * @param {number} origin the time that counts as zero
 * @param {Record<string, any>} attributes
 * @param {string} [tag]
 */
function eventRow(run, event, origin, attributes, tag = "div") {
  return make(
    `${tag}.row.${severityOf(event)}.in-${groupOf(event).toLowerCase()}`,
    attributes,
    make("span.time", {}, ((event.t - origin) / 1000).toFixed(3)),
    sideLabel(run, event.side),
    make("span.kind", {}, event.level?.toLowerCase() ?? KINDS[event.kind]?.[1] ?? event.kind),
    make("span.text", {}, String(textOf(event)).slice(0, LONGEST_LINE)),
    make("span.took", {}, [event.status, duration(event.duration_ms)].filter(Boolean).join(" · ")),
  );
}

/**
 * Rows that lead to their place in the timeline.
 * @param {Page} page
 * @param {RunEvent[]} events
 */
function eventLinks(page, events) {
  const origin = page.span?.start.t ?? 0;
  /** @param {RunEvent} event */
  const link = (event) => ({ href: page.linkTo({ view: "timeline", event: event.index }) });
  const rows = events.map((event) => eventRow(page.run, event, origin, link(event), "a"));
  return rows.length > 0 && make("div.rows", {}, rows);
}

/** @param {Run} run @param {RunEvent} event */
function eventInFull(run, event) {
  const title = make("h2", {}, event.side && sideLabel(run, event.side), event.kind);
  if (event.kind === "failure") return [title, failureCard(run, event)];
  const fields = ownFields(event).map(([name, value]) => [name, indented(String(value))]);
  /** @param {string[]} field */
  const isLong = ([, value]) => value.length > 60 || value.includes("\n");
  return [
    title,
    event.kind === "screenshot" && picture(run, event),
    facts(/** @type {[string, string][]} */ (fields.filter((field) => !isLong(field)))),
    fields.filter(isLong).map(([name, value]) => [make("h3", {}, name), make("pre", {}, value)]),
    event.kind === "step_start" && sourceOf(run, event.file, event.line, event.last_line),
  ];
}
