// The page: which test and view are shown, the keys, and where the run comes from.

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} [begin] called once the element is on the page
 * @property {() => void} [refresh] takes in news; a view without it is built anew
 */

/** @typedef {{test?: number, attempt?: number, view?: string, event?: number}} Place */

/** @param {Page} page @returns {View} */
function logsView({ run }) {
  const logs = [...run.logs].map(([path, text], index) =>
    fold(path, () => make("pre.log", { tabindex: 0 }, text), index === 0),
  );
  return { element: make("div.sheet", {}, logs) };
}

/** @param {Page} page @returns {View} */
const picturesView = ({ run, span }) => ({
  element: make("div.sheet", {}, gallery(run, run.within(span, "screenshot"))),
});

/** @type {Record<string, {isOffered: (page: Page) => any, build: (page: Page) => View}>} */
const VIEWS = {
  players: { isOffered: ({ run }) => run.isLive, build: (page) => new Players(page) },
  overview: { isOffered: () => true, build: overview },
  timeline: { isOffered: () => true, build: (page) => new Timeline(page) },
  agents: {
    isOffered: ({ run, span }) => run.within(span, "agent_goal")[0],
    build: (page) => new Agents(page),
  },
  pictures: {
    isOffered: ({ run, span }) => run.within(span, "screenshot")[0],
    build: picturesView,
  },
  map: {
    isOffered: ({ run, span }) => trailsWithin(run, span).size,
    build: (page) => new TrailMap(page),
  },
  logs: { isOffered: ({ run }) => run.logs.size, build: logsView },
};

const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

class Page {
  /** @type {Place} kept in the address, so that links and the back button work */
  place = {};
  /** @type {View | undefined} */
  #view;
  #offered = "";
  #listed = "";
  #built = "";

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.tests = new TestList(this);
    steerTabs(byId("tabs"));
    addEventListener("hashchange", () => this.follow());
    addEventListener("keydown", (event) => this.#steer(event));
    PREFERS_DARK.onchange = () => this.#render();
  }

  /** @returns {Test | undefined} */
  get test() {
    const test = this.run.tests[this.place.test ?? -1];
    return (
      test?.attempts?.[this.place.attempt ?? -1] ??
      test?.attempts?.findLast(isBad) ??
      test?.attempts?.at(-1) ??
      test
    );
  }

  /** @returns {Span | undefined} nothing for the whole run */
  get span() {
    if (!this.test) return undefined;
    const start = { kind: "gap", t: 0, index: 0 };
    return this.test.span ?? { start, end: start, depth: 0, steps: [] };
  }

  /** @param {Place} change */
  linkTo(change) {
    const attempt = "test" in change ? undefined : this.place.attempt;
    const place = { view: this.place.view, test: this.place.test, attempt, ...change };
    const fields = Object.entries(place).filter(([, value]) => value !== undefined);
    return `#${new URLSearchParams(/** @type {any} */ (fields))}`;
  }

  /** @param {Place} change */
  go(change) {
    history.pushState(null, "", this.linkTo(change));
    this.follow();
  }

  /** Shows what the address says, or else the first failure. */
  follow() {
    const fields = new URLSearchParams(location.hash.slice(1));
    /** @param {string} name */
    const number = (name) => (fields.has(name) ? Number(fields.get(name)) : undefined);
    const failed = this.run.tests.findIndex(isBad);
    const first = failed >= 0 && !this.run.isLive ? failed : undefined;
    this.place = {
      test: fields.size > 0 ? number("test") : first,
      attempt: number("attempt"),
      event: number("event"),
      view: fields.get("view") ?? this.#views()[0],
    };
    this.#render();
    byId(`test-${this.place.test}`)?.scrollIntoView({ block: "nearest" });
  }

  #views() {
    return Object.keys(VIEWS).filter((name) => VIEWS[name].isOffered(this));
  }

  get #viewName() {
    return this.#views().find((name) => name === this.place.view) ?? "overview";
  }

  /** Differs whenever the list of tests would. */
  get #progress() {
    const { run } = this;
    return [run.verdict, run.results.tests.length, run.spans.length].join();
  }

  /** Differs whenever there is more to say about the chosen test, or about the run. */
  get #content() {
    const { run, test, span } = this;
    const pictures = run.within(span, "screenshot").filter(({ path }) => run.pictures.has(path));
    return [test ? [test.verdict, span?.steps.length] : this.#progress, pictures.length].join();
  }

  #render() {
    this.tests.render();
    this.#renderHeading();
    this.#renderTabs();
    this.#built = this.#content;
    this.#view = VIEWS[this.#viewName].build(this);
    fill(byId("panel"), this.#view.element);
    this.#view.begin?.();
  }

  #renderHeading() {
    const { run, test, place } = this;
    const remarks = test
      ? [
          test.file,
          test.instance,
          duration(test.duration_ms),
          test.checks && counted(test.checks, "check"),
          test.worker,
          isBad(test) && test.seed !== undefined && `seed ${test.seed}`,
        ]
      : [
          counted(run.tests.length, "test"),
          run.results.shard && `shard ${run.results.shard}`,
          run.results.evidence,
          run.results.mcrun && `mcrun ${run.results.mcrun}`,
        ];
    const chosen = run.tests[place.test ?? -1];
    const attempts = chosen?.attempts ?? [];
    /** @param {Test} attempt @param {number} index */
    const link = (attempt, index) =>
      make(
        "a.chip",
        { href: this.linkTo({ attempt: index }), "aria-current": attempt === test },
        mark(attempt.verdict),
        ` Attempt ${index + 1}`,
      );
    fill(
      byId("heading"),
      make("h1", {}, test?.name ?? "The whole run", chosen && badge(chosen.verdict)),
      make("p.quiet", {}, remarks.filter(Boolean).join(" · ")),
      attempts.length > 0 && make("div.attempts", {}, attempts.map(link)),
    );
  }

  #renderTabs() {
    const [views, chosen] = [this.#views(), this.#viewName];
    if (this.#offered === `${views} ${chosen}`) return;
    this.#offered = `${views} ${chosen}`;
    const hadFocus = byId("tabs").contains(document.activeElement);
    const tabs = views.map((view) =>
      tab(view[0].toUpperCase() + view.slice(1), view === chosen, () => this.go({ view })),
    );
    fill(byId("tabs"), tabs);
    if (hadFocus) tabs[views.indexOf(chosen)].focus();
  }

  /** Takes in news without disturbing what the user is reading. */
  refresh() {
    const view = this.#view;
    if (this.#listed !== this.#progress) {
      this.#listed = this.#progress;
      this.tests.render();
      this.#renderHeading();
    }
    this.#renderTabs();
    if (view?.refresh) {
      view.refresh();
    } else if (view && this.#built !== this.#content) {
      this.#built = this.#content;
      const { scrollTop } = view.element;
      this.#view = VIEWS[this.#viewName].build(this);
      fill(byId("panel"), this.#view.element);
      this.#view.element.scrollTop = scrollTop;
    }
  }

  switchTheme() {
    const { theme } = document.documentElement.dataset;
    const isDark = theme ? theme === "dark" : PREFERS_DARK.matches;
    document.documentElement.dataset.theme = isDark ? "light" : "dark";
    this.#render();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const isTyping = /** @type {Element} */ (event.target).matches("input[type=search], select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const order = [undefined, ...this.tests.shown];
    const step = { j: 1, k: -1 }[event.key];
    const view = this.#views()[Number(event.key) - 1];
    if (step) {
      this.go({ test: order[clamp(order.indexOf(this.place.test) + step, 0, order.length - 1)] });
    } else if (view) {
      this.go({ view });
    } else if (event.key === "/") {
      event.preventDefault();
      /** @type {any} */ (
        document.querySelector("main [type=search]") ?? document.querySelector("[type=search]")
      ).focus();
    }
  }
}

/** @param {string} parcel */
async function runIn(parcel) {
  const run = new Run();
  await openParcel(parcel, run);
  run.settle();
  return run;
}

/** @param {string} route @returns {Promise<string | undefined>} nothing if the server is gone */
const ask = (route) =>
  fetch(route)
    .then((response) => (response.ok ? response.text() : undefined))
    .catch(() => undefined);

/** Asks for news until the run is over, and then becomes its report. */
async function watch() {
  const run = new Run();
  run.isLive = true;
  const page = new Page(run);
  page.follow();
  const ending = ask("end");
  const following = (async () => {
    /** @type {any} */
    let cursor = {};
    while (run.isLive) {
      const parcel = await ask(`news?${new URLSearchParams(cursor)}`);
      if (!parcel || !run.isLive) return;
      ({ cursor, players: run.players } = /** @type {News} */ (await openParcel(parcel, run)));
      run.settle();
      if (run.isLive) page.refresh();
    }
  })();
  const parcel = await ending;
  run.isLive = false;
  await following;
  if (parcel) {
    await ask("bye");
    page.run = await runIn(parcel);
  } else {
    const reason = `mcrun no longer answers. See ${run.results.evidence}/report.html`;
    Object.assign(run.results, { verdict: "disconnected", reason });
    run.settle();
  }
  page.follow();
}

const enclosed = byId("parcel").textContent?.trim();
if (enclosed) new Page(await runIn(enclosed)).follow();
else await watch();
