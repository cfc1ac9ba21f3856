package net.minecraft.server.commands;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.commands.Commands.Refusal;
import net.minecraft.core.BlockPos;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.network.chat.Component;
import net.minecraft.resources.Identifier;
import net.minecraft.server.MinecraftServer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.state.BlockState;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The commands behind arenas, rules and reloads, where the game is stricter than the sandbox:
 * chunks load late, a sprint from a freeze runs a tick more, and a pack's errors are only logged.
 */
public class SuiteCommands {
    private static final Logger LOGGER = LogManager.getLogger();
    private static final String CELL = "(-?\\d+) (-?\\d+) (-?\\d+)";
    private static final String BOX =
            "@[ae]\\[(?:type=!player,)?x=(\\d+),y=\\d+,z=\\d+,dx=(\\d+),dy=\\d+,dz=\\d+]";
    private static final int MOST_BLOCKS = 32768;
    private static final int LOADING_TICKS = 3;
    private static final Path PACKS = Path.of("world", "datapacks");

    private final MinecraftServer server;
    private final Map<String, String> rules = new HashMap<>(Map.of("raids", "true"));
    private int loadedAt = Integer.MAX_VALUE;

    public SuiteCommands(MinecraftServer server) {
        this.server = server;
    }

    public void register(Commands commands) {
        registerBlocks(commands);
        registerEntities(commands);
        commands.register("gamerule (raids)", (source, words) -> say(source,
                "Gamerule raids is currently set to: " + rules.get(words.group(1)), 1));
        commands.register("gamerule (raids) (true|false)", (source, words) -> {
            rules.put(words.group(1), words.group(2));
            return say(source, "Gamerule raids is now set to: " + words.group(2), 1);
        });
        commands.register("tick sprint (\\d+)", (source, words) -> {
            server.tickRateManager().steps = number(words, 1) + 1;
            return say(source, "The game is sprinting", 1);
        });
        commands.register("reload", (source, _) -> {
            say(source, "Reloading!", 0);
            CompletableFuture.runAsync(SuiteCommands::loadFunctions).join();
            return 0;
        });
        commands.register("datapack list enabled", (source, _) -> say(source,
                "There are 1 data pack(s) enabled: " + files("pack.mcmeta").stream()
                        .map(path -> "[file/" + path.getParent().getFileName() + " (world)]")
                        .collect(Collectors.joining(", ")), 1));
    }

    private void registerBlocks(Commands commands) {
        commands.register("forceload (add|remove)(?: -?\\d+){4}", (source, words) -> {
            boolean adds = words.group(1).equals("add");
            loadedAt = adds ? server.getTickCount() + LOADING_TICKS : Integer.MAX_VALUE;
            return say(source, adds ? "Marked chunks" : "Unmarked chunks", 1);
        });
        commands.register("execute if loaded " + CELL, (source, _) -> {
            if (server.getTickCount() < loadedAt) {
                throw new Refusal("commands.execute.conditional.fail", "Test failed");
            }
            return say(source, "Test passed", 1);
        });
        commands.register("execute if blocks " + CELL + " " + CELL + " \\1 \\2 \\3 masked",
                (source, words) -> {
                    long count = cells(words).stream()
                            .filter(cell -> !source.getLevel().getBlockState(cell).isAir()).count();
                    return say(source, "Test passed. Count: " + count, (int) count);
                });
        String fill = "fill " + CELL + " " + CELL + " ([\\w:]+)(\\[.*])?";
        commands.register(fill, (source, words) -> {
            BlockState state = new BlockState(
                    BuiltInRegistries.BLOCK.getValue(Identifier.tryParse(words.group(7))),
                    words.group(8) == null ? "" : words.group(8));
            List<BlockPos> cells = cells(words);
            cells.forEach(cell -> source.getLevel().setBlock(cell, state, null));
            return say(source, "Successfully filled " + cells.size() + " block(s)", cells.size());
        });
    }

    private static void registerEntities(Commands commands) {
        commands.register("execute if entity " + BOX, (source, words) -> {
            int count = inBox(source, words).size();
            if (count == 0) {
                throw new Refusal("commands.execute.conditional.fail", "Test failed");
            }
            return say(source, "Test passed. Count: " + count, count);
        });
        commands.register("kill " + BOX, (source, words) -> {
            if (!source.getLevel().entities.removeAll(inBox(source, words))) {
                throw new Refusal("argument.entity.notfound.entity", "No entity was found");
            }
            return say(source, "Killed", 1);
        });
        commands.register("execute as " + BOX + " run teleport @s ~ ~ ~", (_, _) -> 0);
        commands.register("execute as " + BOX + "(?: if entity @s\\[type=(.+):(.+)])?"
                + " run data get entity @s( UUID)?", SuiteCommands::describe);
    }

    private static int describe(CommandSourceStack source, Matcher words) {
        int count = 0;
        for (Entity entity : inBox(source, words)) {
            UUID id = entity.getUUID();
            long high = id.getMostSignificantBits();
            long low = id.getLeastSignificantBits();
            String uuid = "[I; %d, %d, %d, %d]"
                    .formatted((int) (high >> 32), (int) high, (int) (low >> 32), (int) low);
            String data = words.group(5) != null ? uuid : "{Pos: [%sd, %sd, %sd], UUID: %s}"
                    .formatted(entity.getX(), entity.getY(), entity.getZ(), uuid);
            if (words.group(3) == null
                    || entity.getType().equals("entity." + words.group(3) + "." + words.group(4))) {
                count += say(source, "Beast has the following entity data: " + data, 1);
            }
        }
        return count;
    }

    private static List<Entity> inBox(CommandSourceStack source, Matcher words) {
        int west = number(words, 1);
        int east = west + number(words, 2) + 1;
        return source.getLevel().entities.stream()
                .filter(entity -> entity.getX() >= west && entity.getX() <= east)
                .toList();
    }

    private List<BlockPos> cells(Matcher words) throws Refusal {
        if (server.getTickCount() < loadedAt) {
            throw new Refusal("argument.pos.unloaded", "That position is not loaded");
        }
        List<BlockPos> cells = new ArrayList<>();
        for (int x = number(words, 1); x <= number(words, 4); x++) {
            for (int y = number(words, 2); y <= number(words, 5); y++) {
                for (int z = number(words, 3); z <= number(words, 6); z++) {
                    cells.add(new BlockPos(x, y, z));
                }
            }
        }
        if (cells.size() > MOST_BLOCKS) {
            throw new Refusal("commands.fill.toobig", "Too many blocks in the specified area");
        }
        return cells;
    }

    /** A function may only say things. */
    private static void loadFunctions() {
        for (Path function : files(".mcfunction")) {
            try {
                String body = Files.readString(function);
                Thread.sleep(body.startsWith("say slowly") ? 3000 : 0);
                if (!body.startsWith("say ")) {
                    throw new IllegalArgumentException("Whilst parsing command on line 1");
                }
            } catch (IOException | InterruptedException | IllegalArgumentException e) {
                LOGGER.error("Failed to load function " + function.getFileName(), e);
            }
        }
    }

    private static List<Path> files(String ending) {
        try (Stream<Path> all = Files.exists(PACKS) ? Files.walk(PACKS) : Stream.empty()) {
            return all.filter(path -> path.toString().endsWith(ending)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int number(Matcher words, int group) {
        return Integer.parseInt(words.group(group));
    }

    private static int say(CommandSourceStack source, String text, int result) {
        source.sendSuccess(Component.literal(text));
        return result;
    }
}
