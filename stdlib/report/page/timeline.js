// Every event in one list, of which only the rows in sight exist.

const ROW_HEIGHT = 26;
const SPARE_ROWS = 10;

/** The filters outlast a change of test. */
const filters = { words: "", side: "", hidden: new Set() };

/** @param {RunEvent} event @param {string[]} words in lower case */
function mentions(event, words) {
  const text =
    `${textOf(event)} ${event.side ?? ""} ${event.kind} ${event.reply ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
}

/** @implements {View} */
class Timeline {
  /** @type {RunEvent[]} those that pass the filters */
  #events = [];
  /** @type {RunEvent | undefined} */
  #chosen;
  #rows = make("div.window");
  #track = make("div.track", {}, this.#rows);
  #list = make(
    "div.events",
    {
      role: "listbox",
      tabindex: 0,
      "aria-label": "Events",
      onscroll: () => this.#renderRows(),
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#steer(event),
    },
    this.#track,
  );
  #tail = new Tail(this.#list);
  #detail = make("aside.stack");
  #count = make("span.quiet.count", { role: "status" });
  #sides = make("select", { "aria-label": "Side" });

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.strip = new Strip(page.run, (event) => this.#choose(event));
    const split = make("div.split", {}, this.#list, this.#detail);
    this.element = make("div.timeline", {}, this.#toolbar(), this.strip.element, split);
    new ResizeObserver(() => this.#renderRows()).observe(this.#list);
  }

  /** Called once the element is on the page. */
  begin() {
    const { run, span, place } = this.page;
    this.refresh();
    const failure = run.within(span, "failure")[0];
    this.#choose(place.event === undefined ? failure : run.events[place.event]);
  }

  #toolbar() {
    const search = make("input", {
      type: "search",
      placeholder: "Search events ( / )",
      "aria-label": "Search events",
      value: filters.words,
    });
    search.oninput = () => {
      filters.words = search.value;
      this.#filter();
    };
    this.#sides.onchange = () => {
      filters.side = this.#sides.value;
      this.#filter();
    };
    const chips = GROUPS.map((group) => {
      const chip = make("button.chip", { "aria-pressed": !filters.hidden.has(group) }, group);
      chip.onclick = () => {
        const wasHidden = filters.hidden.delete(group);
        if (!wasHidden) filters.hidden.add(group);
        chip.setAttribute("aria-pressed", wasHidden);
        this.#filter();
      };
      return chip;
    });
    return make("div.toolbar", {}, search, this.#sides, chips, this.#count);
  }

  /** Takes in new events, and follows them if the list was at its end. */
  refresh() {
    const { run } = this.page;
    const isFollowed = run.isLive && this.#tail.isFollowed && !this.#chosen;
    if (this.#sides.length !== run.sides.size + 1) {
      const options = [...run.sides.keys()].map((side) => make("option", { value: side }, side));
      fill(this.#sides, make("option", { value: "" }, "All sides"), options);
      this.#sides.value = filters.side;
    }
    this.#filter();
    if (isFollowed) this.#tail.follow();
  }

  #filter() {
    const all = this.page.run.within(this.page.span).filter((event) => !UNLISTED.has(event.kind));
    const words = filters.words.toLowerCase().split(/\s+/).filter(Boolean);
    this.#events = all.filter(
      (event) =>
        !filters.hidden.has(groupOf(event)) &&
        (!filters.side || event.side === filters.side) &&
        (words.length === 0 || mentions(event, words)),
    );
    const [count, total] = [this.#events.length, counted(all.length, "event")];
    fill(this.#count, count === all.length ? total : `${count.toLocaleString("en")} of ${total}`);
    this.#track.style.height = `${count * ROW_HEIGHT}px`;
    const end = all.reduce((latest, event) => Math.max(latest, event.t), 0);
    this.strip.show(this.#events, this.#origin, end);
    this.#renderRows();
  }

  get #origin() {
    return this.page.span?.start.t ?? 0;
  }

  #renderRows() {
    const list = this.#list;
    const first = Math.max(Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const count = Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const rows = this.#events.slice(first, first + count).map((event) =>
      eventRow(this.page.run, event, this.#origin, {
        id: `event-${event.index}`,
        role: "option",
        "aria-selected": event === this.#chosen,
        onmousedown: (/** @type {MouseEvent} */ click) => {
          click.preventDefault();
          list.focus();
          this.#choose(event);
        },
      }),
    );
    this.#rows.style.transform = `translateY(${first * ROW_HEIGHT}px)`;
    fill(this.#rows, rows.length > 0 ? rows : make("p.empty", {}, "No event matches."));
  }

  /** @param {RunEvent | undefined} event */
  #choose(event) {
    const list = this.#list;
    this.#chosen = event;
    this.strip.point(event);
    const hint = make("p.empty", {}, "Choose an event to see all of it.");
    fill(this.#detail, event ? eventInFull(this.page.run, event) : hint);
    if (event) {
      const top = countBefore(this.#events, event.index) * ROW_HEIGHT;
      const inSight = clamp(list.scrollTop, top + ROW_HEIGHT - list.clientHeight, top);
      const isFar = Math.abs(inSight - list.scrollTop) > 2 * ROW_HEIGHT;
      list.scrollTop = isFar ? top - list.clientHeight / 2 : inSight;
      list.setAttribute("aria-activedescendant", `event-${event.index}`);
    }
    this.#renderRows();
  }

  /** @param {KeyboardEvent} key */
  #steer(key) {
    const screen = Math.floor(this.#list.clientHeight / ROW_HEIGHT);
    const step = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -screen,
      PageDown: screen,
      Home: -Infinity,
      End: Infinity,
    }[key.key];
    if (!step) return;
    key.preventDefault();
    const from = this.#chosen ? countBefore(this.#events, this.#chosen.index) : -1;
    this.#choose(this.#events[clamp(from + step, 0, this.#events.length - 1)]);
  }
}
