package mcrun.sandbox.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mcrun.sandbox.Blocks;
import mcrun.sandbox.Worlds;
import mcrun.sandbox.menu.Menus;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.NumberBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Entity;
import net.minestom.server.instance.block.Block;

/** data get, and the storage that {@code execute store} writes. */
final class DataCommand {
    private static final Pattern STEP =
            Pattern.compile("\\G(?:(?:^|\\.)(?:([\\w:-]+)|\"([^\"]*)\")|\\[(-?\\d{1,9})])");

    /** Whose data it is, as the reply words that. */
    private record Holder(CompoundBinaryTag data, String key, String english, Object... names) {}

    private final Map<Key, CompoundBinaryTag> storage = new HashMap<>();

    void register(Commands commands) {
        commands.forOperators(
                "data get (block <pos>|entity <target>|storage <id>) [<path>]", this::parse);
    }

    void store(Key id, String name, BinaryTag value) {
        storage.put(id, stored(id).put(name, value));
    }

    private CompoundBinaryTag stored(Key id) {
        return storage.getOrDefault(id, CompoundBinaryTag.empty());
    }

    private Action parse(Input input) {
        input.oneOf("get");
        Function<Source, Holder> target = switch (input.oneOf("block", "entity", "storage")) {
            case "block" -> block(Coordinates.ofBlock(input));
            case "entity" -> entity(Selector.parseSingle(input));
            default -> storage(input.toId(input.word()));
        };
        String path = input.hasMore() ? input.word() : "";
        List<Object> steps = steps(input, path);
        return source -> {
            Holder holder = target.apply(source);
            BinaryTag found = follow(holder.data(), steps);
            if (found == null) {
                throw new Refusal(
                        "arguments.nbtpath.nothing_found", "Found no elements matching %s", path);
            }
            List<Object> arguments = new ArrayList<>(List.of(holder.names()));
            arguments.add(Snbt.of(found));
            source.reply(holder.key(), holder.english(), arguments.toArray());
            return steps.isEmpty() ? 1 : measure(found);
        };
    }

    private static Function<Source, Holder> block(Coordinates where) {
        return source -> {
            BlockVec at = where.block(source);
            Block block =
                    Menus.withContents(source.world(), at, Worlds.blockAt(source.world(), at));
            if (!Blocks.holdsData(block)) {
                throw new Refusal(
                        "commands.data.block.invalid", "The target block is not a block entity");
            }
            CompoundBinaryTag data = block.nbtOrEmpty().putString("id", Blocks.dataType(block))
                    .putInt("x", at.blockX()).putInt("y", at.blockY()).putInt("z", at.blockZ());
            return new Holder(data, "commands.data.block.query",
                    "%s, %s, %s has the following block data: %s",
                    at.blockX(), at.blockY(), at.blockZ());
        };
    }

    private static Function<Source, Holder> entity(Selector target) {
        return source -> {
            Entity entity = target.entities(source).getFirst();
            return new Holder(EntityData.of(entity), "commands.data.entity.query",
                    "%s has the following entity data: %s", entity);
        };
    }

    private Function<Source, Holder> storage(Key id) {
        return _ -> new Holder(stored(id), "commands.data.storage.query",
                "Storage %s has the following contents: %s", id);
    }

    /** Names and indexes; the sandbox has no filters. */
    private static List<Object> steps(Input input, String path) {
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int end = 0;
        while (step.find()) {
            steps.add(step.group(3) != null ? Integer.valueOf(step.group(3))
                    : step.group(step.group(1) != null ? 1 : 2));
            end = step.end();
        }
        if (end < path.length()) {
            throw input.error("arguments.nbtpath.node.invalid", "Invalid NBT path element");
        }
        return steps;
    }

    /** Null if nothing is there. */
    private static BinaryTag follow(BinaryTag tag, List<Object> steps) {
        for (Object step : steps) {
            if (tag instanceof CompoundBinaryTag compound && step instanceof String name) {
                tag = compound.get(name);
            } else if (tag instanceof ListBinaryTag list && step instanceof Integer index
                    && index < list.size() && index >= -list.size()) {
                tag = list.get(Math.floorMod(index, list.size()));
            } else {
                return null;
            }
        }
        return tag;
    }

    private static int measure(BinaryTag tag) {
        return switch (tag) {
            case NumberBinaryTag number -> (int) Math.floor(number.doubleValue());
            case StringBinaryTag string -> string.value().length();
            case ListBinaryTag list -> list.size();
            case CompoundBinaryTag compound -> compound.size();
            default -> 1;
        };
    }
}
