// The overview of a test, or of the whole run.

const AROUND_FAILURE = 4;
const EVENTS_SHOWN = 12;

const LUA_TOKEN =
  /(--.*)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\b(and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true|until|while)\b|\b(\d[\d.]*)/;
const TOKEN_CLASSES = ["plain", "comment", "string", "keyword", "number"];

/** @param {string} line `split` gives the text between tokens, and then each group in turn */
const highlighted = (line) =>
  line
    .split(LUA_TOKEN)
    .map((part, index) => part && make(`span.${TOKEN_CLASSES[index % 5]}`, {}, part));

/**
 * @param {Run} run
 * @param {string} file
 * @param {number} first
 * @param {number} last
 * @param {number} [culprit]
 */
function sourceOf(run, file, first, last, culprit) {
  const rows = [];
  for (let number = first; number <= last; number++) {
    const line = run.sources.get(file)?.get(number);
    if (line === undefined) continue;
    const selector = number === culprit ? "div.culprit" : "div";
    rows.push(make(selector, {}, make("span.gutter", {}, number), highlighted(line)));
  }
  return rows.length > 0 && make("div.source", { tabindex: 0 }, make("div", {}, rows));
}

/** @param {string} text @param {string} other marks where `text` differs, by whole words */
function withDifference(text, other) {
  const [words, others] = [text, other].map((whole) => whole.split(/([^\p{L}\p{N}._])/u));
  const shorter = Math.min(words.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shorter && words[head] === others[head]) head++;
  while (head + tail < shorter && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const [before, middle, after] = [
    [0, head],
    [head, words.length - tail],
    [words.length - tail],
  ].map((bounds) => words.slice(...bounds).join(""));
  return before || after ? [before, make("mark", {}, middle), after] : text;
}

/** @param {string} name @param {string} text @param {string} other */
const comparedValue = (name, text, other) =>
  make(`div.${name}`, {}, make("h3", {}, name), make("pre", {}, withDifference(text, other)));

/** @param {Run} run @param {Record<string, any>} failure */
function failureCard(run, failure) {
  const { file, line, expected, actual = "" } = failure;
  const place = [file && `${file}:${line}`, failure.step].filter(Boolean).join(" · ");
  return make(
    `div.card.failure.stack.${toneOf(failure.verdict)}`,
    {},
    make("p.message", {}, failure.message),
    expected !== undefined &&
      make(
        "div.versus",
        {},
        comparedValue("expected", expected, actual),
        comparedValue("actual", actual, expected),
      ),
    failure.details && make("pre", {}, failure.details),
    place && make("p.place", {}, place, failure.callers && `, called from ${failure.callers}`),
    sourceOf(run, file, line - AROUND_FAILURE, line + AROUND_FAILURE, line),
    failure.log && fold("Its last output", () => make("pre", {}, failure.log), true),
  );
}

/** A crash explains whatever else went wrong, so it comes first. @param {Test} test */
const failuresOf = (test) =>
  test.failures.toSorted((a, b) => Number(b.cause === "crash") - Number(a.cause === "crash"));

/** @param {Run} run @param {Span} [span] */
const listedIn = (run, span) =>
  run
    .within(span)
    .slice(1, span?.end ? -1 : undefined)
    .filter((event) => !UNLISTED.has(event.kind));

/** @param {Page} page @param {Span} step */
function stepEntry(page, step) {
  const { start, end } = step;
  const verdict = end?.verdict ?? (page.run.isLive ? "running" : "unfinished");
  const summary = [
    mark(verdict),
    make("span.name", {}, start.id),
    make("span.quiet", {}, start.file ? `${start.file}:${start.line}` : start.from),
    make("span.took", {}, duration(end?.duration_ms)),
  ];
  const content = () => [
    end?.reason && make("p.message", {}, end.reason),
    end?.note && make("p.quiet", {}, end.note),
    sourceOf(page.run, start.file, start.line, start.last_line),
    eventLinks(page, listedIn(page.run, step).slice(-EVENTS_SHOWN)),
  ];
  // A JSON step has no source for the failure to show, so its requests stand in for that.
  const entry = fold(summary, content, verdict === "fail" && !start.file);
  entry.classList.add("step");
  entry.style.marginLeft = `${Math.min(step.depth, 8) * 20}px`;
  return entry;
}

/** @param {RunEvent[]} states of one side @returns {[string, Child][]} */
function factsOfState(states) {
  /** @type {Record<string, any>} */
  const all = {};
  for (const state of states) {
    try {
      Object.assign(all, JSON.parse(state.data));
    } catch {
      // It gave no answer, or one too long for the timeline; the folds below show which.
    }
  }
  const at = "playerPosX" in all && [all.playerPosX, all.playerPosY, all.playerPosZ].join(", ");
  const slots = Array.isArray(all.slots) ? all.slots : [];
  const items = slots.filter((slot) => slot?.item?.count).map((slot) => slot.item);
  const fields = ["dimension", "gamemode", "health", "food", "screen", "title", "loader"];
  return [
    ["position", at],
    ...[...fields, "version", "players", "tick"].map(
      (name) => /** @type {[string, Child]} */ ([name, all[name]]),
    ),
    ["items", items.map((item) => `${item.count} ${item.id}`).join(", ")],
  ];
}

/** @param {Run} run @param {Span} span */
function stateCards(run, span) {
  /** @type {Map<string, RunEvent[]>} */
  const bySide = new Map();
  for (const state of run.within(span, "state")) listIn(bySide, state.side).push(state);
  /** @param {RunEvent} state */
  const reply = ({ route, data, error }) =>
    error
      ? make("p.quiet", {}, `${route}: ${error}`)
      : fold(route, () => make("pre", {}, indented(data)));
  const cards = [...bySide].map(([side, states]) =>
    make(
      "div.card.stack",
      {},
      make("h3", {}, sideLabel(run, side)),
      facts(factsOfState(states)),
      make("div.replies", {}, states.map(reply)),
    ),
  );
  return cards.length > 0 && make("div.gallery", {}, cards);
}

/** @param {Record<string, any>} exception */
function exceptionEntry(exception) {
  const { type, message, side, mod, count, trace } = exception;
  const remarks = [side, mod && `from ${mod}`, exception.at_start && "while starting"];
  const summary = [
    make("span.name", {}, message ? `${type}: ${message}` : type),
    make("span.quiet", {}, remarks.filter(Boolean).join(" · ")),
    make("span.took", {}, `${count}×`),
  ];
  const entry = fold(summary, () => make("pre", {}, trace));
  entry.classList.add("step");
  return entry;
}

/** @param {Page} page @param {Test} test */
function testOverview(page, test) {
  const { run } = page;
  const span = test.span;
  const failure = span && run.within(span, "failure")[0];
  const before = span ? listedIn(run, failure ? { ...span, end: failure } : span) : [];
  const exceptions = run.results.exceptions.filter(
    (/** @type {any} */ { test: name, instance }) =>
      name === test.name && instance === test.instance,
  );
  return [
    paged(failuresOf(test), (entry) => failureCard(run, entry), 5),
    test.failures.length === 0 && test.reason && make("p.card.message", {}, test.reason),
    span && section("Pictures", gallery(run, run.within(span, "screenshot"))),
    span?.steps[0] &&
      section(
        "Steps",
        make(
          "div",
          {},
          paged(span.steps, (step) => stepEntry(page, step), 200),
        ),
      ),
    span && section("State at the failure", stateCards(run, span)),
    section(
      failure ? "Before the failure" : "Last events",
      eventLinks(page, before.slice(-EVENTS_SHOWN)),
    ),
    section("Exceptions in the game's log", exceptions.map(exceptionEntry)),
    section(
      "Last lines",
      test.context.map(({ side, stream, text }) =>
        fold(`${side} ${stream}`, () => make("pre", {}, text)),
      ),
    ),
  ];
}

/** @param {Page} page @param {Test} test */
function testLink(page, test) {
  const href = page.linkTo({ test: page.run.tests.indexOf(test), view: "overview" });
  return make(
    "a.step",
    { href },
    mark(test.verdict),
    make("span.name", {}, test.name),
    make("span.quiet", {}, test.reason ?? test.file),
    make("span.took", {}, duration(test.duration_ms)),
  );
}

/** @param {Run} run */
function instanceCards(run) {
  const games = new Map(run.within(undefined, "game").map((game) => [game.label, game]));
  const cards = [...games.values()].map(({ label, instance }) => {
    const { pass, fail, flaky, skipped } = tally(
      run.tests.filter((test) => test.instance === instance),
    );
    const totals =
      `${pass} passed, ${fail + flaky} failed` + (skipped ? `, ${skipped} skipped` : "");
    return make("div.card.stack", {}, make("h3", {}, label), instance && make("p", {}, totals));
  });
  return cards.length > 0 && make("div.gallery", {}, cards);
}

/** @param {Run} run the three results that say nothing about each other, and the pinned jars */
function evidenceOf(run) {
  const { aspects, jars = [] } = run.results;
  const named = jars.filter((/** @type {{role: string}} */ jar) => jar.role !== "installed");
  if (!aspects || aspects.client.count + aspects.visual.count + named.length === 0) return false;
  /** @param {string} name @param {Record<string, any>} aspect */
  const result = (name, { status, count, reviewer, checked_at: at }) =>
    `${name} (${count}): ${status.replace("_", " ")}${reviewer ? `, by ${reviewer} at ${at}` : ""}`;
  /** @param {Record<string, string>} jar */
  const pin = ({ name, role, note, sha256 }) =>
    `${name} (${[role, note].filter(Boolean).join(", ")}): SHA-256 ${sha256}`;
  const lines = [
    result("Deterministic: tests without a real client", aspects.deterministic),
    result("Client: tests with one", aspects.client),
    result("Visual: pictures", aspects.visual),
    ...named.map(pin),
  ];
  return make("p.card.message", {}, lines.join("\n"));
}

/** @param {Page} page */
function runOverview(page) {
  const { run } = page;
  const { reason, problems, exceptions, unlisted_exceptions: unlisted } = run.results;
  /** @param {Test[]} tests */
  const links = (tests) =>
    tests.length > 0 &&
    make(
      "div",
      {},
      paged(tests, (test) => testLink(page, test), 20),
    );
  const troubles = new Set([!run.isLive && reason, ...problems].filter(Boolean));
  const slowest = run.tests.toSorted((a, b) => (b.duration_ms ?? 0) - (a.duration_ms ?? 0));
  /** @param {RunEvent} event */
  const question = ({ text, choices = "" }) => make("p.card.message", {}, `${text}\n${choices}`);
  return [
    [...troubles].map((message) => failureCard(run, { message, verdict: "error" })),
    section("Failed", links(run.tests.filter(isBad))),
    section("Questions for you", run.within(undefined, "question").map(question)),
    section(
      "Exceptions in the game's log",
      exceptions.length > 0 && make("div", {}, exceptions.map(exceptionEntry)),
      unlisted > 0 && make("p.quiet", {}, `${unlisted} more are only in the log.`),
    ),
    section("Evidence", evidenceOf(run)),
    section("Instances", instanceCards(run)),
    section("Slowest", links(slowest.slice(0, 5))),
    section("Notes", eventLinks(page, run.within(undefined, "note").slice(0, 50))),
  ];
}

/** @param {Page} page @returns {View} */
const overview = (page) => ({
  element: make("div.sheet", {}, page.test ? testOverview(page, page.test) : runOverview(page)),
});
