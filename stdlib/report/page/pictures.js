// Screenshots, comparisons and recordings.

const COMPARED = ["expected", "actual", "diff"];

/** @param {string} url @param {string} name */
function enlarge(url, name) {
  const dialog = make(
    "dialog",
    { onclick: () => dialog.close(), onclose: () => dialog.remove(), "aria-label": name },
    make("img", { src: url, alt: name }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Run} run @param {RunEvent} shot @param {string} [caption] */
function picture(run, shot, caption = shot.name) {
  const url = run.pictures.get(shot.path);
  const image = url
    ? make(
        "button.picture",
        { onclick: () => enlarge(url, caption) },
        make("img", { src: url, alt: caption, loading: "lazy" }),
      )
    : make("p.empty", {}, `Not in this page: see ${shot.path}`);
  const remarks = [shot.side, shot.rendered && "drawn by mcrun", shot.note].filter(Boolean);
  const label = make("figcaption", {}, caption, make("span.quiet", {}, remarks.join(" · ")));
  return make("figure", {}, image, label);
}

/**
 * The actual picture over the expected one, with a slider that wipes between them.
 * @param {string} expected
 * @param {string} actual
 */
function wipe(expected, actual) {
  const above = make("img", { src: actual, alt: "actual" });
  const slider = make("input", { type: "range", "aria-label": "Expected left, actual right" });
  slider.oninput = () => (above.style.clipPath = `inset(0 0 0 ${slider.value}%)`);
  slider.oninput();
  return make("div.wipe", {}, make("img", { src: expected, alt: "expected" }), above, slider);
}

/** @param {Run} run @param {RunEvent[]} shots */
function comparison(run, shots) {
  const [expected, actual] = COMPARED.map((role) =>
    run.pictures.get(shots.find((shot) => shot.role === role)?.path),
  );
  return make(
    "div.card.wide.stack",
    {},
    make("h3", {}, shots[0].name),
    make(
      "div.gallery",
      {},
      shots.map((shot) => picture(run, shot, shot.role)),
    ),
    expected && actual && fold("Slide between expected and actual", () => wipe(expected, actual)),
  );
}

/** @param {Run} run @param {RunEvent[]} frames */
function flipBook(run, frames) {
  const shown = make("div");
  const last = frames.length - 1;
  const slider = make("input", { type: "range", max: last, value: 0, "aria-label": "Frame" });
  slider.oninput = () => {
    const caption = `${frames[slider.value].name} (${slider.valueAsNumber + 1} of ${last + 1})`;
    fill(shown, picture(run, frames[slider.value], caption));
  };
  slider.oninput();
  return make("div.stack", {}, shown, slider);
}

/** @param {RunEvent} shot @param {RunEvent} before */
function belongsWith(shot, before) {
  if (shot.role === "frame") return before.role === "frame" && before.name === shot.name;
  const rank = COMPARED.indexOf(before.role);
  return shot.name === before.name && rank >= 0 && COMPARED.indexOf(shot.role) > rank;
}

/** @param {Run} run @param {RunEvent[]} shots */
function gallery(run, shots) {
  /** @type {RunEvent[][]} */
  const sets = [];
  // The ground is shown on the map.
  for (const shot of shots.filter(({ role }) => role !== "ground")) {
    const set = sets.at(-1);
    if (set && belongsWith(shot, set[set.length - 1])) set.push(shot);
    else sets.push([shot]);
  }
  /** A comparison is only kept when it failed, so it comes first. @param {RunEvent[]} set */
  const isComparison = (set) => COMPARED.includes(set[0].role);
  sets.sort((a, b) => Number(isComparison(b)) - Number(isComparison(a)));
  /** @param {RunEvent[]} set */
  const render = (set) => {
    if (set[0].role === "frame") return flipBook(run, set);
    return isComparison(set) ? comparison(run, set) : picture(run, set[0]);
  };
  return sets.length > 0 && make("div.gallery", {}, paged(sets, render, 60));
}
