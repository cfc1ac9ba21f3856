// Where players went, from above: north is up. It pans and zooms by mouse, touch and keyboard.

/**
 * @typedef {object} Patch a picture of the ground
 * @property {CanvasImageSource} image
 * @property {number} x of its north-west corner
 * @property {number} z
 * @property {number} blocks along an edge
 * @property {string} dimension
 */

const ZOOM = { least: 0.00001, most: 64, fitted: 24, step: 1.4 };
const MOST_NAMES = 12;
const PAN_PIXELS = 60;

class Chart {
  canvas = make("canvas", {
    tabindex: 0,
    role: "img",
    "aria-label": "Map. Arrow keys pan, plus and minus zoom, 0 resets.",
  });
  #readout = make("span.readout");
  /** The block in the middle, and pixels to a block. */
  camera = { x: 0, z: 0, zoom: 8 };
  /** Until the user moves the camera, `aim` does. */
  isSteered = false;
  /** @type {Map<string, RunEvent[]>} */
  trails = new Map();
  /** @type {Patch[]} */
  patches = [];
  /** @type {string | undefined} */
  dimension;

  /** @param {Run} run @param {() => void} aim */
  constructor(run, aim) {
    this.run = run;
    this.aim = aim;
    /** @param {string} sign @param {string} label @param {() => void} onclick */
    const button = (sign, label, onclick) =>
      make("button", { onclick, title: label, "aria-label": label }, sign);
    const buttons = make(
      "div.zoom",
      {},
      button("+", "Zoom in", () => this.#zoom(ZOOM.step)),
      button("−", "Zoom out", () => this.#zoom(1 / ZOOM.step)),
      button("◎", "Reset the view", () => this.#reset()),
    );
    this.element = make("div.chart", {}, this.canvas, buttons, this.#readout);
    this.#listen();
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  #listen() {
    const { canvas } = this;
    canvas.onpointerdown = (/** @type {PointerEvent} */ event) =>
      canvas.setPointerCapture(event.pointerId);
    canvas.onpointermove = (/** @type {PointerEvent} */ event) => {
      if (event.buttons === 1) this.#pan(-event.movementX, -event.movementY);
      else this.#say(this.blockAt(event.offsetX, event.offsetY));
    };
    canvas.onwheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.#zoom(ZOOM.step ** clamp(-event.deltaY / 100, -1, 1), event.offsetX, event.offsetY);
    };
    canvas.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const action = {
        ArrowLeft: () => this.#pan(-PAN_PIXELS, 0),
        ArrowRight: () => this.#pan(PAN_PIXELS, 0),
        ArrowUp: () => this.#pan(0, -PAN_PIXELS),
        ArrowDown: () => this.#pan(0, PAN_PIXELS),
        "+": () => this.#zoom(ZOOM.step),
        "=": () => this.#zoom(ZOOM.step),
        "-": () => this.#zoom(1 / ZOOM.step),
        0: () => this.#reset(),
      }[event.key];
      if (!action || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
  }

  /** @param {number} left @param {number} top in pixels */
  blockAt(left, top) {
    const { x, z, zoom } = this.camera;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return { x: x + (left - width / 2) / zoom, z: z + (top - height / 2) / zoom };
  }

  /** @param {number} right @param {number} down in pixels */
  #pan(right, down) {
    this.camera.x += right / this.camera.zoom;
    this.camera.z += down / this.camera.zoom;
    this.isSteered = true;
    this.draw();
  }

  /** Keeps the block under a pixel where it is. @param {number} factor */
  #zoom(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    const before = this.blockAt(left, top);
    const zoom = (this.camera.zoom = clamp(this.camera.zoom * factor, ZOOM.least, ZOOM.most));
    const after = this.blockAt(left, top);
    this.#pan((before.x - after.x) * zoom, (before.z - after.z) * zoom);
  }

  #reset() {
    this.isSteered = false;
    this.draw();
  }

  /** @param {{x: number, z: number}} block */
  #say({ x, z }) {
    const across = Math.round(this.canvas.clientWidth / this.camera.zoom);
    fill(
      this.#readout,
      `x ${Math.floor(x)}  z ${Math.floor(z)} · ${counted(across, "block")} across`,
    );
  }

  /** Points the camera so that all these are in sight. @param {RunEvent[]} points */
  fit(points) {
    let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
    for (const { x, z } of points) {
      [west, east] = [Math.min(west, x), Math.max(east, x)];
      [north, south] = [Math.min(north, z), Math.max(south, z)];
    }
    if (points.length === 0) return;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const room = Math.min(width / (east - west), height / (south - north)) * 0.7;
    const zoom = clamp(room, ZOOM.least, ZOOM.fitted);
    this.camera = { x: (west + east) / 2, z: (north + south) / 2, zoom };
  }

  draw() {
    if (!this.canvas.clientWidth || !this.canvas.clientHeight) return;
    if (!this.isSteered) this.aim();
    const context = blankContext(this.canvas);
    const corner = this.blockAt(0, 0);
    const { zoom } = this.camera;
    /** @type {(point: any) => [number, number]} */
    const pixelOf = ({ x, z }) => [(x - corner.x) * zoom, (z - corner.z) * zoom];
    context.imageSmoothingEnabled = false;
    for (const patch of this.patches.filter(({ dimension }) => dimension === this.dimension)) {
      const [left, top] = pixelOf(patch).map(Math.floor);
      const edge = Math.ceil(patch.blocks * zoom) + 1;
      context.drawImage(patch.image, left, top, edge, edge);
    }
    const [paper, ink] = [themeColour("--paper"), themeColour("--ink")];
    /** @type {(text: string, left: number, top: number) => void} */
    const label = (text, left, top) => {
      Object.assign(context, {
        strokeStyle: paper,
        fillStyle: ink,
        lineWidth: 3,
        lineJoin: "round",
      });
      context.strokeText(text, left, top);
      context.fillText(text, left, top);
    };
    this.#drawGrid(context, label);
    for (const [side, trail] of this.trails) {
      this.#drawTrail(context, trail, pixelOf, this.run.colourOf(side));
    }
    context.font = `600 12px ${pageFont()}`;
    for (const [side, trail] of this.trails) {
      const last = trail.at(-1);
      if (!last || last.dimension !== this.dimension) continue;
      const [left, top] = pixelOf(last);
      drawMarker(context, left, top, last.yaw, this.run.colourOf(side));
      if (this.trails.size <= MOST_NAMES) label(side, left + 12, top - 8);
    }
    this.#say(this.camera);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {(text: string, left: number, top: number) => void} label
   */
  #drawGrid(context, label) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { zoom } = this.camera;
    const corner = this.blockAt(0, 0);
    // Powers of two, so that lines fall on the edges of chunks.
    const step = 2 ** Math.max(Math.ceil(Math.log2(80 / zoom)), 0);
    for (const axis of /** @type {const} */ (["x", "z"])) {
      const extent = axis === "x" ? width : height;
      let block = Math.ceil(corner[axis] / step) * step;
      for (let at; (at = Math.round((block - corner[axis]) * zoom)) < extent; block += step) {
        context.fillStyle = "#80808040";
        if (axis === "x") context.fillRect(at, 0, 1, height);
        else context.fillRect(0, at, width, 1);
        if (at < 40) continue;
        label(`${axis} ${block}`, axis === "x" ? at + 4 : 6, axis === "x" ? 14 : at - 4);
      }
    }
  }

  /**
   * Walking is a line; being put somewhere else is dashes.
   * @param {CanvasRenderingContext2D} context
   * @param {RunEvent[]} trail
   * @param {(point: any) => [number, number]} pixelOf
   * @param {string} colour
   */
  #drawTrail(context, trail, pixelOf, colour) {
    const [walked, jumped, stops] = [new Path2D(), new Path2D(), new Path2D()];
    const { clientWidth: width, clientHeight: height } = this.canvas;
    for (const [index, point] of trail.entries()) {
      const before = trail[index - 1];
      if (point.dimension !== this.dimension) continue;
      const [left, top] = pixelOf(point);
      const isJoined = !point.first && before?.dimension === this.dimension;
      if (isJoined) {
        const [fromLeft, fromTop] = pixelOf(before);
        // Dashes are laid out along all of a line, even one that runs for miles out of sight.
        const isHuge = Math.hypot(left - fromLeft, top - fromTop) > 20 * (width + height);
        const path = point.jump && !isHuge ? jumped : walked;
        path.moveTo(fromLeft, fromTop);
        path.lineTo(left, top);
      }
      if (point.jump || !isJoined) {
        stops.moveTo(left + 3.5, top);
        stops.arc(left, top, 3.5, 0, 2 * Math.PI);
      }
    }
    Object.assign(context, { lineCap: "round", strokeStyle: "#ffffffb0", lineWidth: 5 });
    if (this.patches.length > 0) context.stroke(walked);
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 2.5 });
    context.stroke(walked);
    context.fill(stops);
    context.setLineDash([3, 7]);
    context.stroke(jumped);
    context.setLineDash([]);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} left
 * @param {number} top
 * @param {number | undefined} yaw in degrees; 0 faces south
 * @param {string} colour
 */
function drawMarker(context, left, top, yaw, colour) {
  const shape = new Path2D(yaw === undefined ? "M0 7L7 0L0 -7L-7 0Z" : "M0 10L7 -7L0 -3L-7 -7Z");
  context.save();
  context.translate(left, top);
  context.rotate(((yaw ?? 0) * Math.PI) / 180);
  Object.assign(context, { fillStyle: colour, strokeStyle: "white", lineWidth: 3 });
  context.stroke(shape);
  context.fill(shape);
  context.restore();
}

/** @param {Run} run @param {Span | undefined} span */
function trailsWithin(run, span) {
  const [first, last] = run.rangeOf(span);
  /** @type {Map<string, RunEvent[]>} */
  const trails = new Map();
  for (const [side, all] of run.trails) {
    const [from, to] = [countBefore(all, first), countBefore(all, last + 1)];
    if (to > from) trails.set(side, all.slice(from, to));
  }
  return trails;
}
