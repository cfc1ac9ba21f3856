// Our changes to the layouts of minecraft-data, in its own notation (ProtoDef).

function fieldsOf(layouts, state, direction, packet) {
  return layouts[state][direction].types[`packet_${packet}`][1];
}

function find(fields, name) {
  const field = fields.find((field) => field.name === name);
  if (!field) throw new Error(`the base layout has no field ${name}`);
  return field;
}

function insertBefore(fields, name, field) {
  fields.splice(fields.indexOf(find(fields, name)), 0, field);
}

// Makes a mapper number these names from zero.
function renumber(mapper, names) {
  mapper[1].mappings = { ...names };
}

function namesOf(registry) {
  const entries = Object.entries(registry).sort(([, a], [, b]) => a.id - b.id);
  return entries.map(([key]) => key.replace("minecraft:", ""));
}

// Applies to every version.
export function correct(layouts) {
  // The game numbers the parameters of an inline chat type in this order.
  const parameter = layouts.play.toClient.types.ChatTypeParameterType;
  if (parameter) renumber(parameter, ["sender", "target", "content"]);
}

// 26.2 keeps the packet ids of 26.1. The layouts are those of Minestom's packet classes.
export function overlay26dot2(layouts, minestom) {
  fieldsOf(layouts, "login", "toClient", "success").push({ name: "sessionId", type: "UUID" });

  const login = fieldsOf(layouts, "play", "toClient", "login");
  insertBefore(login, "enforcesSecureChat", { name: "onlineMode", type: "bool" });

  const teamModes = fieldsOf(layouts, "play", "toClient", "teams").find((field) => field.anon);
  for (const settings of Object.values(teamModes.type[1].fields)) {
    const old = settings[1];
    settings[1] = [
      ...["name", "prefix", "suffix", "nameTagVisibility", "collisionRule"].map((n) =>
        find(old, n),
      ),
      { name: "formatting", type: ["option", "varint"] },
      find(old, "flags"),
    ];
  }

  const { SlotComponent, SlotComponentType, Particle } = layouts.types;
  const components = Object.values(SlotComponentType[1].mappings);
  renumber(SlotComponentType, components.toSpliced(78, 0, "sulfur_cube_content"));
  find(SlotComponent[1], "data").type[1].fields.sulfur_cube_content = "ItemStackTemplate";

  const water = { name: "waterBlocks", type: "i32" };
  const burst = { name: "burstImpulseBase", type: "f32" };
  renumber(find(Particle[1], "type").type, namesOf(minestom("particle_type")));
  Object.assign(find(Particle[1], "data").type[1].fields, {
    geyser: ["container", [water]],
    geyser_plume: ["container", [water]],
    geyser_base: ["container", [water, burst]],
    geyser_poof: ["container", [water, burst]],
  });

  const attributes = fieldsOf(layouts, "play", "toClient", "entity_update_attributes");
  const attribute = find(attributes, "properties").type[1].type[1];
  renumber(find(attribute, "key").type, namesOf(minestom("attribute")));
}
