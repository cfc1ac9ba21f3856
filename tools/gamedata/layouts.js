// Lowers ProtoDef to the few kinds of runtime/minecraft/wire/layout.h, which says what the
// parts of a layout mean for each kind.
import { Output, Pool } from "./output.js";

const STATES = ["handshaking", "status", "login", "configuration", "play"];
const DIRECTIONS = ["toClient", "toServer"];

const NATIVES = {
  void: { kind: "void" },
  bool: { kind: "boolean" },
  varint: { kind: "varint" },
  varlong: { kind: "varlong" },
  f32: { kind: "real", size: 4 },
  f64: { kind: "real", size: 8 },
  UUID: { kind: "bytes", size: 16 },
  restBuffer: { kind: "rest" },
  nbt: { kind: "named_nbt" },
  optionalNbt: { kind: "named_nbt" },
  anonymousNbt: { kind: "nbt" },
  anonOptionalNbt: { kind: "nbt" },
  lpVec3: { kind: "vector" },
  steps: { kind: "steps" },
};
for (const size of [1, 2, 4, 8]) {
  NATIVES[`i${size * 8}`] = { kind: "signed", size };
  NATIVES[`u${size * 8}`] = { kind: "unsigned", size };
}

// Compiles the types of one state and direction into a pool that the whole version shares.
// A scope lists the fields that a switch or a count may refer to, innermost record first.
class Compiler {
  #named = new Map();

  constructor(pool, types) {
    this.pool = pool;
    this.types = types;
  }

  compile(type, scope) {
    if (typeof type === "string") return this.compileNamed(type);
    const [kind, options] = type;
    if (kind in LOWERINGS) return this.pool.add(LOWERINGS[kind](this, options, scope));
    // A named type with parameters, such as "$compareTo".
    const text = JSON.stringify(this.types[kind]).replace(/\$(\w+)/g, (_, name) => options[name]);
    return this.compile(JSON.parse(text), scope);
  }

  compileNamed(name) {
    if (name in NATIVES) return this.pool.add(NATIVES[name]);
    if (!(name in this.types)) throw new Error(`unknown type ${name}`);
    if (!this.#named.has(name)) {
      this.#named.set(name, null);
      const index = this.compile(this.types[name], []);
      const promised = this.#named.get(name);
      if (promised !== null) this.pool.items[promised] = this.pool.items[index];
      this.#named.set(name, index);
    } else if (this.#named.get(name) === null) {
      // The type contains itself: promise a place now, and fill it in above.
      this.#named.set(name, this.pool.items.push(null) - 1);
    }
    return this.#named.get(name);
  }

  // The fields of a nameless record count as its parent's.
  find(fields, name) {
    const inner = (field) => (field.name ? [field] : (this.pool.items[field.layout].members ?? []));
    return fields.flatMap(inner).find((field) => field.name === name);
  }

  // C looks for a name from the innermost record outwards, which makes "../" needless.
  refer(path, scope) {
    const steps = path.split("/");
    const [subject, part] = steps.filter((step) => step !== "..");
    const depth = scope.findIndex((fields) => this.find(fields, subject));
    if (depth < 0 || (depth === 0 && steps[0] === "..")) throw new Error(`cannot follow ${path}`);
    const { layout } = this.find(scope[depth], subject);
    return { subject, part, target: this.pool.items[layout] ?? {} };
  }

  // How the length of a list or buffer is known: a varint before it, a constant, or a field.
  length({ count, countType }, scope) {
    if (countType === "varint") return {};
    if (countType) return { countSize: NATIVES[countType].size };
    if (typeof count === "number" && count > 0) return { size: count };
    if (typeof count === "string") return { subject: this.refer(count, scope).subject };
    throw new Error(`unsupported length ${count ?? countType}`);
  }

  member({ name, type }, scope) {
    return { name, layout: this.compile(type, scope) };
  }
}

function caseNumber(key, target) {
  if (key === "true" || key === "false") return Number(key === "true");
  if (target.kind === "string") return 0;
  return target.members?.find((member) => member.name === key)?.number ?? Number(key);
}

const LOWERINGS = {
  pstring: () => ({ kind: "string" }),
  buffer: (c, options, scope) => ({ kind: "bytes", ...c.length(options, scope) }),
  option: (c, type, scope) => ({ kind: "option", element: c.compile(type, scope) }),

  array(c, options, scope) {
    // Light data is thousands of bytes, which would otherwise each become a value.
    if (options.type === "u8") return LOWERINGS.buffer(c, options, scope);
    return { kind: "list", element: c.compile(options.type, scope), ...c.length(options, scope) };
  },

  container(c, fields, scope) {
    const members = [];
    for (const field of fields) members.push(c.member(field, [members, ...scope]));
    return { kind: "record", members };
  },

  switch(c, options, scope) {
    const { subject, part, target } = c.refer(options.compareTo, scope);
    const members = Object.entries(options.fields)
      .map(([name, type]) => ({
        ...c.member({ name, type }, scope),
        number: caseNumber(name, target),
      }))
      // minecraft-data keeps cases for names that have left their enum.
      .filter((member) => !Number.isNaN(member.number));
    const element = c.compile(options.default ?? "void", scope);
    return { kind: "switch", subject, part, members, element };
  },

  mapper: (c, { type, mappings }) => ({
    kind: "enum",
    element: c.compile(type),
    members: Object.entries(mappings).map(([number, name]) => ({ name, number: Number(number) })),
  }),

  bitfield: (c, parts) => ({
    kind: "bits",
    size: parts.reduce((bits, part) => bits + part.size, 0) / 8,
    members: parts.map(({ name, size, signed }) => ({ name, number: signed ? -size : size })),
  }),

  bitflags(c, { type, flags }) {
    const spare = NATIVES[type].size * 8 - flags.length;
    const parts = flags.map((name) => ({ name, size: 1 })).reverse();
    return LOWERINGS.bitfield(c, spare > 0 ? [{ name: "unused", size: spare }, ...parts] : parts);
  },

  entityMetadataLoop: (c, { type, endVal }, scope) => ({
    kind: "list_until_byte",
    size: endVal,
    element: c.compile(type, scope),
  }),

  topBitSetTerminatedArray: (c, { type }, scope) => ({
    kind: "list_while_top_bit",
    element: c.compile(type, scope),
  }),

  // These are our own, as is the native "steps".
  disputed: (c, [usual, other], scope) => ({
    kind: "disputed",
    element: c.compile(usual, scope),
    members: [c.member({ type: other }, scope)],
  }),
  last: (c, type, scope) => ({ kind: "last", element: c.compile(type, scope) }),
  renumbered: (c, { type, numbers }) => ({
    kind: "renumbered",
    element: c.compile(type),
    members: numbers.map((number) => ({ number })),
  }),

  registryEntryHolder: (c, { baseName, otherwise }, scope) => ({
    kind: "holder",
    members: [{ name: baseName }, c.member(otherwise, scope)],
  }),

  registryEntryHolderSet: (c, { base, otherwise }, scope) => ({
    kind: "holder_set",
    members: [c.member(base, scope), c.member(otherwise, scope)],
  }),
};

function compilePackets(pool, layouts, state, direction) {
  const own = layouts[state]?.[direction].types;
  if (!own) return [];
  const compiler = new Compiler(pool, { ...layouts.types, ...own });
  const [ids, bodies] = own.packet[1].map((field) => field.type[1]);
  return (
    Object.entries(ids.mappings)
      .map(([id, name]) => ({
        name,
        id: Number(id),
        layout: compiler.compile(bodies.fields[name], []),
      }))
      // The ping of clients before 1.7 is not framed like a packet.
      .filter((packet) => packet.name !== "legacy_server_list_ping")
      .sort((a, b) => a.id - b.id)
  );
}

export function packLayouts(layouts) {
  const pool = new Pool();
  const tables = STATES.flatMap((state) =>
    DIRECTIONS.map((direction) => compilePackets(pool, layouts, state, direction)),
  );

  const out = new Output();
  out.varint(pool.items.reduce((count, layout) => count + (layout.members?.length ?? 0), 0));
  out.list(pool.items, (layout) => {
    out.text(layout.kind);
    out.varint(layout.size ?? 0);
    out.varint(layout.countSize ?? 0);
    out.varint(layout.element ?? 0);
    out.text(layout.subject ?? "");
    out.text(layout.part ?? "");
    out.list(layout.members ?? [], (member) => {
      out.text(member.name ?? "");
      out.varint(member.number ?? 0);
      out.varint(member.layout ?? 0);
    });
  });
  for (const packets of tables) {
    out.list(packets, (packet) => {
      if (packets[packet.id] !== packet)
        throw new Error(`a packet id is missing before ${packet.name}`);
      out.text(packet.name);
      out.varint(packet.layout);
    });
  }
  return out.finish();
}
