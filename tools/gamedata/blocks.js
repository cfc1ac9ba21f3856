// The blocks of one version, as runtime/minecraft/data/blocks.c reads them.
//
// minecraft-data has the states and collision shapes of each release. Friction, colour and the
// visible shape are only in Minestom's data, so every version borrows those by block name.
import { blockColors } from "./colors.js";
import { oldCollision } from "./legacy.js";
import { Output, Pool } from "./output.js";
import { minecraftData } from "./sources.js";

const RENAMED = { grass: "short_grass", chain: "iron_chain" };
const FULL_CUBE = [[0, 0, 0, 1, 1, 1]];

// From "[AABB[0.0, 0.0, 0.0] -> [1.0, 0.5, 1.0], ...]".
function parseShape(text) {
  const boxes = text.split("AABB").slice(1);
  return boxes.map((box) => box.match(/-?[\d.]+(E-?\d+)?/g).map(Number));
}

// Every state as {property: value}, in the order of state ids: the last property varies fastest.
function statesOf(properties) {
  return properties.reduce(
    (states, [name, values]) =>
      states.flatMap((state) => values.map((v) => ({ ...state, [name]: v }))),
    [{}],
  );
}

// Minestom's facts about a state. Properties that the two versions do not share are passed over.
function minestomState(block, state) {
  const pairs = Object.entries(block.properties ?? {}).map(
    ([name, values]) => `${name}=${values.includes(state[name]) ? state[name] : values.at(-1)}`,
  );
  return { ...block, ...block.states[`[${pairs.join(",")}]`] };
}

export function blocksFromMinestom(minestomBlocks) {
  return Object.entries(minestomBlocks).map(([key, block]) => {
    const properties = Object.entries(block.properties ?? {});
    const states = statesOf(properties).map((state) => minestomState(block, state));
    if (states.some((state, index) => state.stateId !== states[0].stateId + index)) {
      throw new Error(`the states of ${key} are out of order`);
    }
    return {
      name: key.replace("minecraft:", ""),
      firstState: states[0].stateId,
      properties,
      collisions: states.map((state) => parseShape(state.collisionShape)),
    };
  });
}

export function blocksFromMinecraftData(release, protocol) {
  const { blocks, shapes } = minecraftData(release, "blockCollisionShapes");
  return minecraftData(release, "blocks").map(({ name, minStateId, states }) => {
    const properties = states.map((state) => [state.name, state.values ?? ["true", "false"]]);
    return {
      name,
      firstState: minStateId,
      properties,
      collisions: statesOf(properties).map(
        (state, i) =>
          oldCollision(protocol, name, state) ?? shapes[blocks[name][i] ?? blocks[name]],
      ),
    };
  });
}

export function packBlocks(blocks, minestomBlocks, mapColors) {
  const shapes = new Pool();
  const states = [];
  const out = new Output();

  out.list(
    blocks.toSorted((a, b) => a.firstState - b.firstState),
    (block) => {
      const facts = minestomBlocks[`minecraft:${RENAMED[block.name] ?? block.name}`];
      if (!facts) throw new Error(`Minestom has no block ${block.name}: add it to RENAMED`);
      if (block.firstState !== states.length)
        throw new Error(`states are missing before ${block.name}`);
      const colors = blockColors(
        block.name,
        mapColors.find((c) => c.id === facts.mapColorId)?.color,
      );

      statesOf(block.properties).forEach((state, index) => {
        const isFilled = facts.liquid || block.name === "powder_snow";
        const outline = isFilled ? FULL_CUBE : parseShape(minestomState(facts, state).shape);
        states.push([shapes.add(block.collisions[index]), shapes.add(colors[0] ? outline : [])]);
      });

      out.text(`minecraft:${block.name}`);
      out.float(facts.friction);
      out.float(facts.speedFactor ?? 1);
      out.float(facts.jumpFactor ?? 1);
      colors.forEach((color) => out.varint(color));
      out.varint(block.collisions.length);
      out.list(block.properties, ([name, values]) => {
        out.text(name);
        out.list(values, (value) => out.text(value));
      });
    },
  );

  out.varint(shapes.items.flat().length);
  out.list(shapes.items, (boxes) =>
    out.list(boxes, (box) => box.forEach((edge) => out.float(edge))),
  );
  for (const state of states) state.forEach((shape) => out.varint(shape));
  return out.finish();
}
