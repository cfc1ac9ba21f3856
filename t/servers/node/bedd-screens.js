// The screens of the stand-in client, and Be.D.D.'s `ui` op on them in its JSON format.
const CLIENT = { w: 1280, h: 720 };
const CHAT_LIMIT = 512;
const CONTROLS = ["button", "toggle", "item", "slider", "text_input"];

module.exports = (game, say) => {
  const stack = [];
  let refs = 0;

  const node = (role, name, text, [x, y, w, h], more) => ({
    ref: `e${++refs}`,
    role,
    name,
    text,
    value: null,
    checked: null,
    enabled: true,
    bounds: { x, y, w, h },
    children: [],
    ...more,
  });
  const button = (text, row, click, more) =>
    node("button", "button", text, [440, 100 + 50 * row, 400, 40], { click, ...more });

  const layouts = {
    start_screen: () => [button("Play", 0, () => screens.push("/play/all?tab=worlds"))],
    hud_screen: () => [node("item", "hotbar_slot", "", [500, 660, 40, 40])],
    disconnect_screen: () => [node("text", "reason", "Disconnected", [0, 0, 300, 20])],
    chat_screen: () => [node("text_input", "text_box", "", [0, 680, 1200, 40], { value: "" })],
    "/play/all?tab=worlds": () => [button("Create new world", 0)],
    pause_screen: () => [
      node("group", "buttons", "", [440, 100, 400, 300], {
        children: [
          button("Resume Game", 0, () => stack.pop()),
          button("Marketplace", 1, null, { enabled: false }),
          button("Covered", 2, null, { isCovered: true }),
          button("§aSettings", 3, () => screens.push("/play/all?tab=worlds")),
          node("toggle", "mute_toggle", "", [440, 300, 40, 40], {
            checked: false,
            click: (toggle) => (toggle.checked = !toggle.checked),
          }),
        ],
      }),
    ],
  };

  const front = () => stack.at(-1);
  const flat = (parent) => [parent, ...parent.children.flatMap(flat)];
  const box = () => front() && flat(front().root).find((each) => each.role === "text_input");

  function describe(each, screen) {
    const { ref, role, name, text, value, bounds, enabled, checked } = each;
    const actions = CONTROLS.includes(role) ? ["click"] : [];
    if (role === "text_input") actions.push("setText");
    const state = { visible: true, enabled, hovered: each === screens.hovered, checked };
    const children = each.children.map((child) => child.ref);
    return { ref, role, name, text, value, state, bounds, actions, children, surface: screen.id };
  }

  function read({ maxNodes = 1000 }) {
    const active = front();
    const isReady = Date.now() >= active.readyAt;
    const nodes = isReady ? flat(active.root) : [{ ...active.root, children: [] }];
    const header = ({ id, name, route }) => ({
      id,
      kind: game.quirks.kind ?? (route ? "oreui" : "jsonui"),
      screen: name,
      route,
      ready: id === active.id && !isReady ? false : undefined,
      pageError: route && game.quirks.pageError,
    });
    return {
      nodes: Object.fromEntries(nodes.map((each) => [each.ref, describe(each, active)])),
      roots: [active.root.ref],
      screens: stack.map(header),
      active: active.id,
      client: CLIENT,
      truncated: nodes.length > maxNodes,
    };
  }

  function click({ ref }) {
    const target = flat(front().root).find((each) => each.ref === ref);
    if (!target) return game.fail("stale_ref", `'${ref}' is gone`, { candidates: [] });
    if (target.isCovered) return game.fail("occluded", `'${ref}' is covered at its target point`);
    if (target.enabled) target.click?.(target);
    return { action: "click", ref, changed: Boolean(target.click), screen: front().name };
  }

  const screens = {
    CLIENT,
    top: () => front()?.name ?? "",
    // A screen is in front a little before its controls can be read.
    push(layout) {
      const route = layout.startsWith("/") ? layout : undefined;
      const name = route ? "hbui_screen" : layout;
      const children = layouts[layout]();
      const root = node("group", name, "", [0, 0, CLIENT.w, CLIENT.h], { children });
      stack.push({ id: `scene-${refs.toString(16)}`, name, route, root, readyAt: Date.now() + 30 });
    },
    show(layout) {
      stack.length = 0;
      screens.push(layout);
    },
    key(name) {
      const isPlaying = screens.top() === "hud_screen";
      if (name === "ESC" && isPlaying) screens.push("pause_screen");
      else if (name === "ESC" && stack.length > 1) stack.pop();
      else if (name === "T" && isPlaying && !game.quirks.rebound) screens.push("chat_screen");
      else if (name === "ENTER" && box()?.value) {
        say(box().value);
        box().value = "";
        if (!game.quirks.chatStays) stack.pop();
      }
    },
    type(text) {
      if (box()) box().value = (box().value + text).slice(0, CHAT_LIMIT);
    },
    hover(x, y) {
      const holds = ({ bounds: b }) => x >= b.x && x < b.x + b.w && y >= b.y && y < b.y + b.h;
      screens.hovered = flat(front().root).findLast(holds);
    },
    op(request) {
      if (!front()) return game.fail("not_ready", "no UI to read yet");
      if (request.action === "click") return click(request);
      return request.format === "json"
        ? read(request)
        : { view: `screen ${front().name}\n`, screen: front().name, truncated: false };
    },
  };
  return screens;
};
