// The strip above the timeline: a lane for each side, with a tick wherever something happened.

const LANE_HEIGHT = 16;
const MOST_LANES = 6;
const LABEL_WIDTH = 84;
const AXIS_HEIGHT = 18;

/** @param {number} least @returns {number} the next of 1, 2, 5, 10, 20... */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

class Strip {
  canvas = make("canvas.strip", { "aria-hidden": true });
  #cursor = make("div.cursor");
  element = make("div.strip-box", {}, this.canvas, this.#cursor);
  /** @type {RunEvent[]} */
  #events = [];
  #from = 0;
  #length = 1;
  /** @type {RunEvent | undefined} */
  #chosen;

  /** @param {Run} run @param {(event: RunEvent) => void} choose */
  constructor(run, choose) {
    this.run = run;
    /** @param {PointerEvent} pointer */
    const scrub = (pointer) => {
      if (pointer.buttons !== 1 || this.#events.length === 0) return;
      /** @param {RunEvent} event */
      const distance = (event) => Math.abs(this.#xOf(event.t) - pointer.offsetX);
      choose(this.#events.reduce((a, b) => (distance(b) < distance(a) ? b : a)));
    };
    this.canvas.onpointerdown = this.canvas.onpointermove = scrub;
    new ResizeObserver(() => this.#draw()).observe(this.canvas);
  }

  #width = 0;

  /** @param {number} t */
  #xOf(t) {
    return LABEL_WIDTH + ((t - this.#from) / this.#length) * (this.#width - LABEL_WIDTH - 12);
  }

  /** @param {RunEvent[]} events @param {number} from @param {number} to */
  show(events, from, to) {
    [this.#events, this.#from, this.#length] = [events, from, Math.max(to - from, 0.001)];
    const sides = new Set(events.map((event) => event.side).filter(Boolean));
    const named = [...this.run.sides.keys()].filter((side) => sides.has(side));
    this.lanes = ["test", ...named.slice(0, MOST_LANES), ...(named[MOST_LANES] ? ["others"] : [])];
    this.canvas.style.height = `${this.lanes.length * LANE_HEIGHT + AXIS_HEIGHT + 6}px`;
    this.#draw();
  }

  /** @param {RunEvent | undefined} event */
  point(event) {
    this.#chosen = event;
    this.#cursor.hidden = !event;
    if (event) this.#cursor.style.left = `${this.#xOf(event.t)}px`;
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawAxis(context) {
    const step = roundStep((this.#length * 90) / Math.max(this.#width - LABEL_WIDTH, 90));
    for (let tick = 0; tick * step <= this.#length; tick++) {
      const [ms, x] = [tick * step, Math.round(this.#xOf(this.#from + tick * step))];
      context.fillStyle = themeColour("--line");
      context.fillRect(x, 4, 1, this.canvas.clientHeight);
      context.fillStyle = themeColour("--quiet");
      const label = step < 100 ? `${+ms.toFixed(4)} ms` : `${+(ms / 1000).toFixed(1)} s`;
      context.fillText(label, x + 4, 13);
    }
  }

  #draw() {
    this.#width = this.canvas.clientWidth;
    if (!this.#width || !this.lanes) return;
    const { lanes } = this;
    const context = blankContext(this.canvas);
    const [quiet, bad] = [themeColour("--quiet"), themeColour("--fail")];
    this.#drawAxis(context);
    for (const [lane, name] of lanes.entries()) {
      context.fillText(name, 12, AXIS_HEIGHT + lane * LANE_HEIGHT + 12, LABEL_WIDTH - 18);
    }
    // However many events share a pixel, it is painted once; trouble is painted last.
    const painted = new Set();
    const troubles = this.#events.filter((event) => severityOf(event) === "bad");
    for (const events of [this.#events, troubles]) {
      painted.clear();
      for (const event of events) {
        const own = event.side ? lanes.indexOf(event.side, 1) : 0;
        const lane = own < 0 ? lanes.length - 1 : own;
        const end = Math.round(this.#xOf(event.t));
        const took = event.kind === "request" ? (event.duration_ms ?? 0) : 0;
        const start = Math.max(Math.round(this.#xOf(event.t - took)), LABEL_WIDTH);
        const key = (start * 10000 + end) * 10 + lane;
        if (painted.has(key)) continue;
        painted.add(key);
        const colour = event.side ? this.run.colourOf(event.side) : quiet;
        context.fillStyle = events === troubles ? bad : colour;
        context.globalAlpha = end - start > 4 ? 0.45 : 1;
        context.fillRect(start - 1, AXIS_HEIGHT + lane * LANE_HEIGHT + 3, end - start + 2, 10);
      }
    }
    this.point(this.#chosen);
  }
}
