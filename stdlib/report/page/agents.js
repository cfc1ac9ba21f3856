// What each model-driven player was after, thought and did.

const ENDINGS = {
  finished: "finished",
  steps: "ran out of steps",
  tokens: "ran out of tokens",
  stalled: "called no more tools",
};
const AGENT_KINDS = ["agent_goal", "agent_thought", "agent_call", "agent_result", "agent_end"];

/** @param {RunEvent} event */
const endingOf = ({ ended, steps, tokens, text }) =>
  `${ENDINGS[/** @type {keyof ENDINGS} */ (ended)] ?? ended} after ${counted(steps, "step")}` +
  ` and ${counted(tokens, "token")}${text ? `: ${text}` : ""}`;

/** @param {Page} page @param {RunEvent} event */
function deed(page, event) {
  const href = page.linkTo({ view: "timeline", event: event.index });
  const remark = event.model ?? duration(event.duration_ms);
  return make(
    `div.deed.${event.kind.replace("_", "-")}.${severityOf(event)}`,
    {},
    make("a.quiet", { href }, KINDS[event.kind][1]),
    make("span.message", {}, textOf(event)),
    make("span.took", {}, remark),
  );
}

/** @implements {View} */
class Agents {
  element = make("div.sheet.agents");
  /** @type {Map<string, HTMLElement>} by side */
  #cards = new Map();
  #shown = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  begin() {
    this.refresh();
  }

  /** @param {string} side */
  #cardOf(side) {
    const known = this.#cards.get(side);
    if (known) return known;
    const card = make("section.card", {}, make("h3", {}, sideLabel(this.page.run, side)));
    this.#cards.set(side, card);
    this.element.append(card);
    return card;
  }

  refresh() {
    const { run, span } = this.page;
    const events = AGENT_KINDS.flatMap((kind) => run.within(span, kind));
    for (const event of events.sort((a, b) => a.index - b.index).slice(this.#shown)) {
      this.#cardOf(event.side).append(deed(this.page, event));
    }
    this.#shown = events.length;
  }
}
