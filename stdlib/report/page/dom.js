// Building blocks. Text reaches the page only through `make`, as text nodes.

/** @typedef {Node | string | number | false | null | undefined | unknown[]} Child */

/**
 * @param {string} selector a tag and its classes, as in "p.quiet"
 * @param {Record<string, any>} [attributes] functions are listeners, under "on" and their event
 * @param {...Child} children
 * @returns {any}
 */
function make(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (value !== undefined) {
      element.setAttribute(name, value);
    }
  }
  return fill(element, children);
}

/**
 * Replaces what an element holds.
 * @param {Element} element
 * @param {...Child} children
 */
function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of /** @type {any[]} */ (children).flat(Infinity)) {
    if (child || child === 0) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name of a custom property, which a canvas cannot resolve by itself */
function themeColour(name) {
  const swatch = byId("swatch");
  swatch.style.color = `var(${name})`;
  return getComputedStyle(swatch).color;
}

const pageFont = () => getComputedStyle(document.body).fontFamily;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {number | undefined} ms */
function duration(ms) {
  if (ms === undefined) return "";
  if (ms < 10) return `${ms.toFixed(1)} ms`;
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60000)} min ${Math.floor((ms % 60000) / 1000)} s`;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text indented if it is JSON. Numbers stay as they were written. */
function indented(text) {
  if (!/^\s*[[{]/.test(text)) return text;
  const { rawJSON } = /** @type {any} */ (JSON);
  /** @type {(key: string, value: any, context?: {source: string}) => any} */
  const keep = (_, value, context) =>
    typeof value === "number" && rawJSON && context ? rawJSON(context.source) : value;
  try {
    return JSON.stringify(JSON.parse(text, keep), null, 2);
  } catch {
    return text;
  }
}

/** @type {Record<string, string>} by tone */
const MARKS = { pass: "✓", skipped: "–", flaky: "!", running: "", fail: "✕" };

/** @param {string} verdict @returns {string} which is "fail" for most ways of going wrong */
const toneOf = (verdict) => (Object.hasOwn(MARKS, verdict) ? verdict : "fail");

/** @param {{verdict: string}} outcome */
const isBad = ({ verdict }) => ["fail", "flaky"].includes(toneOf(verdict));

/** @param {string} verdict */
function mark(verdict) {
  const tone = toneOf(verdict);
  return make(`span.mark.${tone}`, { role: "img", "aria-label": verdict }, MARKS[tone]);
}

/** @param {string} title @param {...Child} content nothing is shown without any */
function section(title, ...content) {
  const body = make("div.stack", {}, content);
  return body.firstChild && make("section", {}, make("h2", {}, title), body);
}

/** @param {[string, Child][]} pairs those without a value are left out */
function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return make(
    "dl.facts",
    {},
    given.map(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
}

/**
 * A part that is built when it is first opened.
 * @param {Child} summary
 * @param {() => Child} build
 * @param {boolean} [isOpen]
 */
function fold(summary, build, isOpen = false) {
  const body = make("div.stack");
  const ensure = () => body.firstChild || fill(body, build());
  if (isOpen) ensure();
  const attributes = { ontoggle: ensure, open: isOpen ? "" : undefined };
  return make("details", attributes, make("summary", {}, summary), body);
}

/**
 * A long list, a page at a time.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Child} render
 * @param {number} size
 * @returns {Child}
 */
function paged(items, render, size) {
  const rest = items.slice(size);
  const more = make(
    "button.more",
    { onclick: () => more.replaceWith(...make("div", {}, paged(rest, render, size)).childNodes) },
    `Show more (${rest.length.toLocaleString("en")} left)`,
  );
  return [items.slice(0, size).map(render), rest.length > 0 && more];
}

/**
 * Makes the arrow keys work a row of tabs, of which only the chosen one is a tab stop.
 * @param {HTMLElement} list
 */
function steerTabs(list) {
  list.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const tabs = /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[role=tab]")]);
    const index = tabs.indexOf(/** @type {HTMLElement} */ (event.target));
    if (!step || index < 0) return;
    tabs[(index + step + tabs.length) % tabs.length].click();
    /** @type {HTMLElement} */ (list.querySelector("[aria-selected=true]")).focus();
  });
  return list;
}

/** @param {Child} label @param {boolean} isChosen @param {() => void} onclick */
const tab = (label, isChosen, onclick) =>
  make(
    "button",
    { role: "tab", "aria-selected": isChosen, tabindex: isChosen ? 0 : -1, onclick },
    label,
  );

/**
 * Sizes a canvas to its box and clears it.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D} which counts in CSS pixels
 */
function blankContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `11px ${pageFont()}`;
  return context;
}

/** Keeps a growing list at its end, unless the user has scrolled away from there. */
class Tail {
  #left = 0;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.list = list;
  }

  /** To be asked before the list grows. */
  get isFollowed() {
    const { scrollTop, clientHeight, scrollHeight } = this.list;
    return scrollTop >= this.#left - 1 || scrollTop + clientHeight >= scrollHeight - 1;
  }

  follow() {
    this.list.scrollTop = this.list.scrollHeight;
    this.#left = this.list.scrollTop;
  }
}
