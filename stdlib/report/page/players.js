// The live page's own view: what a player sees, the ground around it, and the steps as they come.

const PLAYER_TABS = 8;
const STREAM_LENGTH = 100;
const FRAME_MS = 200;
const TILE = { blocks: 64, staleMs: 3000, most: 49 };

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} route
 * @param {Record<string, any>} query
 * @returns {Promise<Blob | undefined>} nothing if the server has no picture now
 */
async function fetchPicture(route, query) {
  try {
    const response = await fetch(`${route}?${new URLSearchParams(query)}`);
    return response.status === 200 ? await response.blob() : undefined;
  } catch {
    return undefined;
  }
}

/** @implements {View} */
class Players {
  /** @type {string | undefined} */
  #side;
  #tabs = steerTabs(make("div.tabs", { role: "tablist", "aria-label": "Players" }));
  #listed = "";
  #frame = make("img", { alt: "What the player sees" });
  #screen = make("div.screen");
  #caption = make("p.quiet");
  #stream = make("div.rows.stream", { role: "log", tabindex: 0, "aria-label": "Steps" });
  /** @type {Map<string, {at: number, patch?: Patch}>} */
  #tiles = new Map();
  #tail = new Tail(this.#stream);
  #hasFrame = false;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.chart = new Chart(page.run, () => {
      const { x = 0, z = 0 } = this.#position;
      Object.assign(this.chart.camera, { x, z });
    });
    const view = make("div.stack", {}, this.#screen, this.#caption);
    const split = make("div.watch", {}, view, this.chart.element, this.#stream);
    this.element = make("div.players", {}, this.#tabs, split);
  }

  /** @returns {Partial<RunEvent>} */
  get #position() {
    return this.page.run.trails.get(this.#side ?? "")?.at(-1) ?? {};
  }

  async begin() {
    this.refresh();
    const { run } = this.page;
    while (this.element.isConnected && run.isLive) {
      if (!document.hidden && run.players.includes(this.#side ?? "")) {
        await this.#fetchFrame();
        await this.#fetchTile();
      }
      await pause(FRAME_MS);
    }
  }

  /** @param {string} side */
  #choose(side) {
    [this.#side, this.#hasFrame, this.chart.isSteered] = [side, false, false];
    this.refresh();
  }

  async #fetchFrame() {
    const side = this.#side;
    const blob = await fetchPicture("frame", { side });
    if (!blob || side !== this.#side) return;
    const previous = this.#frame.src;
    this.#frame.src = URL.createObjectURL(blob);
    URL.revokeObjectURL(previous);
    this.#hasFrame = true;
    this.#renderScreen();
  }

  /** The tiles in sight, nearest to the middle first. */
  #tilesInSight() {
    const { chart } = this;
    const reach = Math.floor(Math.sqrt(TILE.most) / 2);
    const from = chart.blockAt(0, 0);
    const to = chart.blockAt(chart.canvas.clientWidth, chart.canvas.clientHeight);
    /** @param {"x" | "z"} axis */
    const corners = (axis) => {
      const middle = Math.floor(chart.camera[axis] / TILE.blocks);
      return Array.from(
        { length: 2 * reach + 1 },
        (_, n) => (middle + n - reach) * TILE.blocks,
      ).filter((corner) => corner + TILE.blocks > from[axis] && corner < to[axis]);
    };
    return corners("x").flatMap((x) => corners("z").map((z) => ({ x, z })));
  }

  /** Fetches the one that is most out of date. */
  async #fetchTile() {
    const dimension = this.#position.dimension;
    /** @param {{x: number, z: number}} corner */
    const keyOf = ({ x, z }) => `${dimension} ${x} ${z}`;
    /** @param {{x: number, z: number}} corner */
    const fetchedAt = (corner) => this.#tiles.get(keyOf(corner))?.at ?? 0;
    const [corner] = this.#tilesInSight().sort((a, b) => fetchedAt(a) - fetchedAt(b));
    if (!dimension || !corner || Date.now() - fetchedAt(corner) < TILE.staleMs) return;
    const blob = await fetchPicture("tile", { side: this.#side, ...corner });
    const patch = blob && {
      ...corner,
      blocks: TILE.blocks,
      dimension,
      image: await createImageBitmap(blob),
    };
    const known = this.#tiles.get(keyOf(corner))?.patch;
    this.#tiles.set(keyOf(corner), { at: Date.now(), patch: patch ?? known });
    this.chart.patches = [...this.#tiles.values()].flatMap((tile) => tile.patch ?? []);
    this.chart.draw();
  }

  #renderTabs() {
    const { run } = this.page;
    const sides = [...new Set([...run.players, this.#side ?? []].flat())];
    const listed = JSON.stringify([sides, this.#side]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const rest = make(
      "select",
      { "aria-label": "More players", onchange: () => this.#choose(rest.value) },
      make("option", { disabled: "" }, `${sides.length - PLAYER_TABS} more`),
      sides.slice(PLAYER_TABS).map((side) => make("option", { value: side }, side)),
    );
    rest.selectedIndex = Math.max(sides.indexOf(this.#side ?? "") - PLAYER_TABS + 1, 0);
    /** @param {string} side */
    const tabOf = (side) =>
      tab(sideLabel(run, side), side === this.#side, () => this.#choose(side));
    fill(this.#tabs, sides.slice(0, PLAYER_TABS).map(tabOf), sides[PLAYER_TABS] && rest);
  }

  /** A real client is not asked for pictures, so it shows the last that the test took. */
  #renderScreen() {
    const { run } = this.page;
    const shot = run
      .within(undefined, "screenshot")
      .findLast(({ side, role }) => side === this.#side && !role);
    const src = run.pictures.get(shot?.path);
    const waiting = this.#side ? "No picture of this player yet." : "No player has joined yet.";
    const still = () =>
      src ? make("img", { src, alt: shot?.name }) : make("p.empty", {}, waiting);
    if (!this.#hasFrame) fill(this.#screen, still());
    else if (!this.#frame.isConnected) fill(this.#screen, this.#frame);
    const { x, y, z, dimension } = this.#position;
    const remarks = [
      x !== undefined && `${x}, ${y}, ${z}`,
      dimension,
      this.#hasFrame ? "drawn by mcrun" : src && `its last screenshot, ${shot?.name}`,
      this.#side && !run.players.includes(this.#side) && "has left",
    ];
    fill(this.#caption, remarks.filter(Boolean).join(" · "));
  }

  #renderStream() {
    const { run } = this.page;
    const stream = this.#stream;
    if (!this.#tail.isFollowed) return;
    /** What tests do and this player hears, without the polling of waits. @param {RunEvent} event */
    const isTold = (event) =>
      (groupOf(event) === "Steps" &&
        (!AGENT_KINDS.includes(event.kind) || event.side === this.#side)) ||
      event.method === "POST" ||
      (event.kind === "chat" && event.side === this.#side) ||
      (!UNLISTED.has(event.kind) && severityOf(event) === "bad");
    const recent = run.events
      .slice(-100 * STREAM_LENGTH)
      .filter(isTold)
      .slice(-STREAM_LENGTH);
    fill(
      stream,
      recent.map((event) => eventRow(run, event, 0, {})),
    );
    this.#tail.follow();
  }

  refresh() {
    const { run } = this.page;
    this.#side ??= run.players.includes("client") ? "client" : run.players[0];
    this.#renderTabs();
    this.#renderScreen();
    this.#renderStream();
    this.chart.trails = trailsWithin(
      run,
      run.spans.findLast((span) => !span.end?.dropped),
    );
    this.chart.dimension = this.#position.dimension;
    this.chart.draw();
  }
}
