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

function namesIn(mapper) {
  const entries = Object.entries(mapper[1].mappings).sort(([a], [b]) => a - b);
  return entries.map(([, name]) => name);
}

function container(fields) {
  return ["container", Object.entries(fields).map(([name, type]) => ({ name, type }))];
}

function take(fields, name) {
  return fields.splice(fields.indexOf(find(fields, name)), 1)[0];
}

// Both move the ids of the later packets.
function insertPacket({ types }, id, name, fields) {
  const [ids, bodies] = types.packet[1].map((field) => field.type);
  renumber(ids, namesIn(ids).toSpliced(id, 0, name));
  bodies[1].fields[name] = container(fields);
}

function removePacket({ types }, name) {
  const ids = types.packet[1][0].type;
  renumber(
    ids,
    namesIn(ids).filter((other) => other !== name),
  );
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

  // Names that only 1.8 has for what has not changed since.
  const [action] = fieldsOf(layouts, "play", "toServer", "client_command");
  action.name = "actionId";

  // These two follow the packet classes of Minestom.
  const { flags } = fieldsOf(layouts, "play", "toClient", "player_info")[0].type[1];
  if (flags?.includes("update_hat")) flags.splice(-2, 2, "update_list_order", "update_hat");
  // The payload is NBT behind its length.
  const click = layouts.types.packet_common_custom_click_action?.[1];
  click?.splice(1, 1, { name: "payload", type: ["buffer", { countType: "varint" }] });
}

// Before 1.13 trades come on a plugin channel, laid out as ViaVersion reads them. A server sends
// nothing during the handshake, which leaves that table free for them.
export function overlayChannels(layouts) {
  const trade = container({
    inputItem1: "slot",
    outputItem: "slot",
    inputItem2: ["option", "slot"],
    tradeDisabled: "bool",
    nbTradeUses: "i32",
    maximumNbTradeUses: "i32",
  });
  const trades = ["array", { countType: "u8", type: trade }];
  insertPacket(layouts.handshaking.toClient, 0, "MC|TrList", { windowId: "i32", trades });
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

function renumberPackets26dot3({ configuration, play }) {
  const effects = { effects: ["array", { countType: "varint", type: "string" }] };
  insertPacket(configuration.toClient, 10, "post_effects", effects);
  insertPacket(play.toClient, 37, "add_transient_block", { location: "position", type: "varint" });
  insertPacket(play.toClient, 83, "post_effects", effects);
  insertPacket(play.toClient, 123, "swing_animation", {
    entityId: "varint",
    hand: "varint",
    animation: "varint",
    duration: "varint",
  });
  const place = { x: "f64", y: "f64", z: "f64", yaw: "f32", pitch: "f32" };
  removePacket(play.toServer, "teleport_confirm");
  insertPacket(play.toServer, 0, "accept_teleportation", { teleportId: "varint", ...place });
  removePacket(play.toServer, "arm_animation");
  // The game now calls it "punch".
  insertPacket(play.toServer, 46, "arm_animation", {});
}

function changeSentPackets26dot3(layouts) {
  const fields = (packet) => fieldsOf(layouts, "play", "toServer", packet);
  fields("update_sign").push(take(fields("update_sign"), "isFrontText"));
  // A new action, turning while digging, has taken number 1.
  const numbers = [0, 2, 3, 4, 5, 6, 7, 8, 1];
  find(fields("block_dig"), "status").type = ["renumbered", { type: "varint", numbers }];
}

function changeEntities26dot3(layouts) {
  const fields = (packet) => fieldsOf(layouts, "play", "toClient", packet);
  for (const move of [fields("rel_entity_move"), fields("entity_move_look")]) {
    take(move, "onGround");
    move.splice(1, 3, { anon: true, type: "steps" });
  }
  insertBefore(fields("entity_look"), "yaw", take(fields("entity_look"), "onGround"));

  const point = { x: "f64", y: "f64", z: "f64" };
  const paths = {
    linear: container(point),
    stepped: ["last", container({ ...point, ticks: "varint" })],
  };
  fields("sync_entity_position").splice(
    1,
    6,
    { name: "path", type: ["mapper", { type: "varint", mappings: { ...Object.keys(paths) } }] },
    { anon: true, type: ["switch", { compareTo: "path", fields: paths }] },
  );

  // The swings have moved to a packet of their own.
  const numbers = [-1, -1, 0, -1, 1, 2];
  find(fields("animation"), "animation").type = ["renumbered", { type: "u8", numbers }];

  const entry = layouts.types.entityMetadataEntry[1];
  renumber(find(entry, "type").type, [...namesIn(find(entry, "type").type), "dye_color"]);
  find(entry, "value").type[1].fields.dye_color = "varint";
}

function changeWorld26dot3(layouts) {
  const fields = (packet) => fieldsOf(layouts, "play", "toClient", packet);
  const { SpawnInfo, SlotDisplay } = layouts.play.toClient.types;
  // Zero for none, else the game mode plus one.
  find(SpawnInfo[1], "previousGamemode").type = "varint";
  SlotDisplay[1][1].type[1].fields.tag = "IDSet";

  for (const field of [...fields("map_chunk"), ...fields("update_light")]) {
    if (field.name.endsWith("Mask")) field.type = "ByteArray";
  }
  find(fields("player_chat"), "filterTypeMask").type[1].fields[2] = "ByteArray";
  fields("explosion").push({ name: "playSound", type: "bool" });

  const particles = fields("world_particles");
  particles.unshift(take(particles, "particle"));
  take(particles, "amount");
  particles.push(
    ...container({
      velocityOffsetY: "f32",
      velocityOffsetZ: "f32",
      amount: "varint",
      randomization: "varint",
    })[1],
  );
  const kinds = find(layouts.types.Particle[1], "type").type;
  const leaves = ["red", "orange", "yellow"].map((color) => `${color}_poplar_leaves`);
  renumber(kinds, namesIn(kinds).toSpliced(43, 0, ...leaves));

  const entry = find(fields("advancements"), "advancementMapping").type[1].type[1];
  const advancement = find(entry, "value").type[1];
  const display = find(advancement, "displayData").type[1][1];
  advancement.push(take(display, "xCord"), take(display, "yCord"));
}

function changeComponents26dot3({ types }) {
  const layouts = find(types.SlotComponent[1], "data").type[1].fields;
  const numberOrName = (type) =>
    container({
      isValue: "bool",
      value: ["switch", { compareTo: "isValue", fields: { true: type, false: "string" } }],
    });
  const fuel = container({ amount: numberOrName("i32"), speedMultiplier: numberOrName("f32") });
  const lines = ["array", { count: 4, type: "anonymousNbt" }];
  const sign = container({
    messages: lines,
    filteredMessages: ["option", lines],
    color: "varint",
    hasGlowingText: "bool",
  });
  const added = [
    [
      40,
      { attack_animation: layouts.swing_animation, interact_animation: layouts.swing_animation },
    ],
    [43, { block_transformer: "varint", villager_food: "varint" }],
    [84, { compostable: numberOrName("i32"), cooking_fuel: fuel, brewing_fuel: fuel }],
    [87, { mob_visibility: container({ entities: "IDSet", multiplier: "f32" }) }],
    [117, { provides_pottery_pattern: "varint", sign_text_front: sign, sign_text_back: sign }],
    [120, { waxed: "void", "cushion/color": "varint" }],
  ];
  const removed = ["swing_animation", "map_color"];
  const names = namesIn(types.SlotComponentType).filter((name) => !removed.includes(name));
  for (const [id, components] of added) {
    names.splice(id, 0, ...Object.keys(components));
    Object.assign(layouts, components);
  }
  renumber(types.SlotComponentType, names);

  const sherd = ["option", "ItemStackTemplate"];
  layouts.pot_decorations = container({ back: sherd, left: sherd, right: sherd, front: sherd });
  types.ArmorTrimMaterial = container({ paletteId: "string", description: "anonymousNbt" });
  insertBefore(types.InstrumentData[1], "description", { name: "damage", type: "varint" });
  const effects = types.ItemConsumeEffect[1][1].type[1].fields;
  effects.teleport_randomly[1].push({ name: "directionalParticles", type: "bool" });
}

// None of the new kinds of argument has properties.
function changeCommands26dot3({ types }) {
  const argument = find(types.command_node[1], "extraNodeData").type[1].fields[2];
  const parsers = find(argument[1], "parser").type;
  const last = `context_float_provider context_int_provider slot_source dialog feature
    swing_animation uuid`.split(/\s+/);
  renumber(parsers, [...namesIn(parsers).slice(0, 55), ...last.map((name) => `minecraft:${name}`)]);
}

// No server of 26.3 could be run. NOTICE says where these facts were read.
export function overlay26dot3(layouts, minestom) {
  overlay26dot2(layouts, minestom);
  renumberPackets26dot3(layouts);
  changeSentPackets26dot3(layouts);
  changeEntities26dot3(layouts);
  changeWorld26dot3(layouts);
  changeComponents26dot3(layouts);
  changeCommands26dot3(layouts);
}
