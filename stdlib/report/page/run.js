// The run: its results as mcrun judged them, and its events, sorted into tests, steps and trails.

/** @typedef {{kind: string, t: number, index: number, [field: string]: any}} RunEvent */

/**
 * @typedef {object} Span a stretch of the timeline
 * @property {RunEvent} start
 * @property {RunEvent} [end] missing while it lasts
 * @property {number} depth
 * @property {Span[]} steps
 */

/**
 * @typedef {object} Test an entry of results.json, with its place on the timeline
 * @property {string} name
 * @property {string} file
 * @property {string} verdict
 * @property {string} [instance]
 * @property {string} [reason]
 * @property {number} [duration_ms]
 * @property {number} [checks]
 * @property {number} [seed]
 * @property {string} [worker] the job or shard that ran it
 * @property {Test[]} [attempts] if there were several; then they have the spans
 * @property {Record<string, any>[]} failures
 * @property {Record<string, any>[]} context
 * @property {Span} [span]
 */

const SIDE_COLOURS = ["#3b82f6", "#e8710a", "#a855f7", "#0d9488", "#db2777", "#65a30d", "#b45309"];

/** @template K, V @param {Map<K, V[]>} lists @param {K} key @returns {V[]} */
const listIn = (lists, key) => lists.get(key) ?? /** @type {V[]} */ (lists.set(key, []).get(key));

/**
 * One attempt, as if it were a test.
 * @param {Test} test
 * @param {Test} outcome what results.json says of the attempt
 * @param {number} number
 * @returns {Test}
 */
function attemptOf({ name, file, instance, worker, seed, failures, context }, outcome, number) {
  /** @param {Record<string, any>} entry */
  const isOwn = ({ attempt = 1 }) => attempt === number;
  const own = { failures: failures.filter(isOwn), context: context.filter(isOwn) };
  return { ...outcome, name, file, instance, worker, seed, ...own };
}

class Run {
  /** @type {Record<string, any>} results.json */
  results = { tests: [], instances: [], exceptions: [], problems: [] };
  /** @type {RunEvent[]} */
  events = [];
  /** @type {Span[]} one for each test_start */
  spans = [];
  /** @type {Map<string, RunEvent[]>} of every kind that is not a flood */
  byKind = new Map();
  /** @type {Map<string, RunEvent[]>} positions, by side */
  trails = new Map();
  /** @type {Map<string, Map<number, string>>} the lines that were recorded, by file */
  sources = new Map();
  /** @type {Map<string, string>} URLs, by path */
  pictures = new Map();
  /** @type {Map<string, string>} by path */
  logs = new Map();
  /** @type {Map<string, string>} colours, in the order in which the sides appeared */
  sides = new Map([["server", "#8b93a1"]]);
  /** @type {Test[]} */
  tests = [];
  /** @type {string[]} those in the game now, on the live page */
  players = [];
  isLive = false;
  /** @type {Span[]} */
  #openSteps = [];

  /** @param {RunEvent} event */
  add(event) {
    event.index = this.events.length;
    event.t ??= this.events.at(-1)?.t ?? 0;
    this.events.push(event);
    if (event.side && !this.sides.has(event.side)) {
      this.sides.set(event.side, SIDE_COLOURS[(this.sides.size - 1) % SIDE_COLOURS.length]);
    }
    if (event.kind === "position") listIn(this.trails, event.side).push(event);
    else listIn(this.byKind, event.kind).push(event);
    if (event.kind === "source") this.#addSource(event);
    else this.#addToSpans(event);
  }

  /** @param {RunEvent} event */
  #addSource({ file, line, text }) {
    const lines = this.sources.get(file) ?? new Map();
    this.sources.set(file, lines);
    for (const [offset, content] of text.split("\n").entries()) lines.set(line + offset, content);
  }

  /** @param {RunEvent} event */
  #addToSpans(event) {
    const test = this.spans.at(-1);
    if (event.kind === "test_start") {
      this.spans.push({ start: event, depth: 0, steps: [] });
      this.#openSteps = [];
    } else if (event.kind === "test_end" && test) {
      test.end ??= event;
    } else if (event.kind === "step_start" && test) {
      const step = { start: event, depth: this.#openSteps.length, steps: [] };
      test.steps.push(step);
      this.#openSteps.push(step);
    } else if (event.kind === "step_end") {
      // Steps in tasks need not end in the order in which they began.
      const index = this.#openSteps.findLastIndex((step) => step.start.id === event.id);
      if (index >= 0) this.#openSteps.splice(index, 1)[0].end = event;
    }
  }

  /** Gives each test its span: tests of one name and file take theirs in order. */
  settle() {
    /** @type {Map<string, Span[]>} */
    const waiting = new Map();
    /** @param {Record<string, any>} test */
    const spansOf = (test) => listIn(waiting, `${test.file}\n${test.name}`);
    for (const span of this.spans.toReversed()) {
      if (!span.end?.dropped) spansOf(span.start).push(span);
    }
    this.tests = this.results.tests.map((/** @type {Test} */ test) => {
      const attempts = test.attempts?.map((attempt, index) => ({
        ...attemptOf(test, attempt, index + 1),
        span: spansOf(test).pop(),
      }));
      return attempts ? { ...test, attempts } : { ...test, span: spansOf(test).pop() };
    });
    const span = this.spans.at(-1);
    if (span && !span.end && spansOf(span.start).includes(span)) {
      const { name, file } = span.start;
      const verdict = this.isLive ? "running" : "unfinished";
      const failures = this.within(span, "failure");
      this.tests.push({ name, file, verdict, failures, context: [], span });
    }
  }

  /** @returns {string} */
  get verdict() {
    return this.isLive ? "running" : this.results.verdict;
  }

  /**
   * @param {Span} [span] the whole run by default
   * @returns {[number, number]} the indexes of its first and last event
   */
  rangeOf(span) {
    return [span?.start.index ?? 0, span?.end?.index ?? this.events.length - 1];
  }

  /** @param {Span | undefined} span @param {string} [kind] */
  within(span, kind) {
    const [first, last] = this.rangeOf(span);
    const events = kind ? (this.byKind.get(kind) ?? []) : this.events;
    return events.slice(countBefore(events, first), countBefore(events, last + 1));
  }

  /** @param {string} side */
  colourOf(side) {
    return this.sides.get(side) ?? "transparent";
  }
}

/**
 * @param {RunEvent[]} events in order
 * @param {number} index
 * @returns {number} how many come before the event with that index
 */
function countBefore(events, index) {
  let [low, high] = [0, events.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (events[middle].index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}
