package mcrun.sandbox.command;

import java.util.HashMap;
import java.util.Map;
import mcrun.sandbox.Blocks;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.instance.block.Block;

/** A block as commands write it, {@code id[property=value]{data}}, to place or to look for. */
record BlockSpec(Block block, Map<String, String> statedProperties) {
    static BlockSpec parse(Input input) {
        String word = input.word();
        int dataStart = word.contains("{") ? word.indexOf('{') : word.length();
        String state = word.substring(0, dataStart);
        int propertiesStart = state.contains("[") ? state.indexOf('[') : state.length();

        Key id = input.toId(state.substring(0, propertiesStart));
        Block block = Block.fromKey(id);
        if (block == null) {
            throw input.error("argument.block.id.invalid", "Unknown block type '%s'", id);
        }
        Map<String, String> properties = properties(input, block, state.substring(propertiesStart));
        block = block.withProperties(properties);
        if (dataStart < word.length()) {
            CompoundBinaryTag data = input.toCompound(word.substring(dataStart));
            block = Blocks.holdsData(block) ? block.withNbt(data) : block;
        }
        return new BlockSpec(block, properties);
    }

    /** Properties and data that were not stated may be anything. */
    boolean matches(Block other) {
        return other.compare(block)
                && other.properties().entrySet().containsAll(statedProperties.entrySet())
                && contains(other.nbtOrEmpty(), block.nbtOrEmpty());
    }

    private static boolean contains(BinaryTag actual, BinaryTag wanted) {
        if (actual instanceof CompoundBinaryTag whole && wanted instanceof CompoundBinaryTag part) {
            return part.keySet().stream().allMatch(key -> contains(whole.get(key), part.get(key)));
        }
        return wanted.equals(actual);
    }

    private static Map<String, String> properties(Input input, Block block, String list) {
        Map<String, String> properties = new HashMap<>();
        if (list.isEmpty() || list.equals("[]")) {
            return properties;
        }
        if (!list.endsWith("]")) {
            throw input.error("argument.block.property.unclosed",
                    "Expected closing ] for block state properties");
        }
        for (String pair : list.substring(1, list.length() - 1).split(",")) {
            String[] sides = pair.split("=", 2);
            String name = sides[0].strip();
            String value = sides.length == 2 ? sides[1].strip() : "";
            if (!block.properties().containsKey(name)) {
                throw input.error("argument.block.property.unknown",
                        "Block %s does not have property '%s'", block.name(), name);
            }
            if (block.possibleStates().stream().noneMatch(s -> value.equals(s.getProperty(name)))) {
                throw input.error("argument.block.property.invalid",
                        "Block %s does not accept '%s' for %s property", block.name(), value, name);
            }
            properties.put(name, value);
        }
        return properties;
    }
}
