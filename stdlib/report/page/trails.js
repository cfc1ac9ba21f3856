// The report's map: the trails of a test, with a slider that turns time back.

/** @implements {View} */
class TrailMap {
  #dimensions = make("select", { "aria-label": "Dimension", onchange: () => this.#show() });
  #slider = make("input", {
    type: "range",
    max: 1,
    step: 0.002,
    value: 1,
    "aria-label": "Time",
    oninput: () => this.#show(),
  });
  #clock = make("span.quiet.count");
  #legend = make("div.legend");
  /** @type {Map<string, RunEvent[]>} */
  #trails = new Map();
  /** @type {RunEvent[]} */
  #points = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.chart = new Chart(page.run, () =>
      this.chart.fit(this.#points.filter(({ dimension }) => dimension === this.chart.dimension)),
    );
    const toolbar = make("div.toolbar", {}, this.#dimensions, this.#slider, this.#clock);
    this.element = make("div.map", {}, toolbar, this.chart.element, this.#legend);
  }

  begin() {
    const { run, span } = this.page;
    for (const { index, x, z, blocks, dimension } of run.within(span, "terrain")) {
      const src = run.pictures.get(run.events[index - 1].path);
      const onload = () => {
        this.chart.patches.push({ image, x, z, blocks, dimension });
        this.chart.draw();
      };
      const image = src && make("img", { src, onload });
    }
    this.refresh();
  }

  refresh() {
    this.#trails = trailsWithin(this.page.run, this.page.span);
    this.#points = [...this.#trails.values()].flat();
    const names = new Set(this.#points.map((point) => point.dimension));
    if (names.size !== this.#dimensions.length) {
      const chosen = this.#dimensions.value || this.#points.at(-1)?.dimension;
      const options = [...names].map((name) => make("option", {}, name));
      fill(this.#dimensions, options);
      this.#dimensions.value = chosen;
    }
    this.#show();
  }

  #show() {
    const { run, span } = this.page;
    const [began, ended] = run.rangeOf(span).map((index) => run.events[index].t);
    const elapsed = (ended - began) * this.#slider.value;
    const isAtEnd = this.#slider.value === "1";
    const trails = [...this.#trails].map(([side, trail]) => {
      const past = isAtEnd ? trail : trail.filter(({ t }) => t <= began + elapsed);
      return /** @type {[string, RunEvent[]]} */ ([side, past]);
    });
    /** @param {[string, RunEvent[]]} entry */
    const whereabouts = ([side, trail]) => {
      const last = trail.at(-1);
      const place = last ? `${last.x}, ${last.y}, ${last.z}` : "not here yet";
      return make("span", {}, sideLabel(run, side), make("span.quiet", {}, place));
    };
    const unnamed = trails.length - MOST_NAMES;
    fill(
      this.#legend,
      trails.slice(0, MOST_NAMES).map(whereabouts),
      unnamed > 0 && make("span.quiet", {}, `and ${unnamed} more`),
    );
    fill(this.#clock, duration(elapsed));
    this.chart.trails = new Map(trails);
    this.chart.dimension = this.#dimensions.value;
    this.chart.draw();
  }
}
