// The bar at the top, and the list of tests.

/** @param {Test[]} tests */
function tally(tests) {
  /** @type {Record<string, number>} */
  const counts = { fail: 0, flaky: 0, pass: 0, skipped: 0, running: 0 };
  for (const test of tests) counts[toneOf(test.verdict)]++;
  return counts;
}

const VERDICT_WORDS = { pass: "Passed", fail: "Failed", not_run: "Not run" };
const TALLY_WORDS = { fail: "failed", flaky: "flaky", pass: "passed", skipped: "skipped" };

/** @param {string} verdict */
const badge = (verdict) =>
  make(`span.badge.${toneOf(verdict)}`, {}, /** @type {any} */ (VERDICT_WORDS)[verdict] ?? verdict);

class TestList {
  #search = make("input", {
    type: "search",
    placeholder: "Filter tests",
    "aria-label": "Filter tests",
    oninput: () => this.render(),
  });
  #list = make("div.list");
  /** @type {string | undefined} one of TALLY_WORDS */
  #only;
  /** @type {number[]} the tests that pass the filters */
  shown = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    fill(byId("tests"), this.#search, this.#list);
  }

  /** @param {string} tone @param {number} count @param {string} word */
  #chip(tone, count, word) {
    const onclick = () => {
      this.#only = this.#only === tone ? undefined : tone;
      this.render();
      byId(`only-${tone}`).focus();
    };
    const attributes = { id: `only-${tone}`, "aria-pressed": this.#only === tone, onclick };
    return make(`button.chip.${tone}`, attributes, make("b", {}, count), ` ${word}`);
  }

  #renderTop() {
    const { run } = this.page;
    const { started_at: began, duration_ms: took, instances } = run.results;
    const counts = tally(run.tests);
    const when =
      began && new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    document.title = `mcrun: ${run.verdict}`;
    fill(
      byId("top"),
      make("span.brand", {}, "mcrun"),
      badge(run.verdict),
      Object.entries(TALLY_WORDS).map(
        ([tone, word]) => counts[tone] > 0 && this.#chip(tone, counts[tone], word),
      ),
      make("span.about", {}, [...instances, when, duration(took)].filter(Boolean).join(" · ")),
      make(
        "button.chip",
        {
          id: "theme",
          onclick: () => this.page.switchTheme(),
          "aria-label": "Switch between light and dark",
          title: "Light or dark",
        },
        "◐",
      ),
    );
  }

  /** @param {Test} test */
  #passes(test) {
    const only = this.#only;
    const words = `${test.name} ${test.file} ${test.instance ?? ""}`.toLowerCase();
    const isOfKind = !only || toneOf(test.verdict) === only;
    return isOfKind && words.includes(this.#search.value.toLowerCase());
  }

  /** @param {number | undefined} index @param {...Child} content */
  #entry(index, ...content) {
    const { page } = this;
    const current = page.place.test === index ? "page" : undefined;
    const href = page.linkTo({ test: index });
    return make("a", { id: `test-${index}`, href, "aria-current": current }, content);
  }

  render() {
    const { run } = this.page;
    const focused = document.activeElement?.id;
    this.shown = [...run.tests.keys()].filter((index) => this.#passes(run.tests[index]));
    let lastHeading = "";
    const entries = this.shown.map((index) => {
      const test = run.tests[index];
      const heading = run.results.instances[1] ? `${test.file} [${test.instance}]` : test.file;
      const isNew = heading !== lastHeading;
      lastHeading = heading;
      return [
        isNew && make("h2", { title: heading }, heading),
        this.#entry(
          index,
          mark(test.verdict),
          make("span.name", {}, test.name),
          make("span.took", {}, duration(test.duration_ms)),
        ),
      ];
    });
    const whole = [mark(run.verdict), make("span.name", {}, "The whole run")];
    const none = run.tests.length > 0 && entries.length === 0;
    fill(
      this.#list,
      this.#entry(undefined, whole),
      entries,
      none && make("p.empty", {}, "No test matches."),
    );
    this.#renderTop();
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }
}
