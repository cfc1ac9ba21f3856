package net.minecraft.server.commands;

import java.util.Locale;
import java.util.regex.Matcher;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.commands.Commands;
import net.minecraft.core.BlockPos;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.network.chat.Component;
import net.minecraft.resources.Identifier;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.ServerTickRateManager;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.LivingEntity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.entity.vehicle.minecart.MinecartChest;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.Vec3;
import org.apache.logging.log4j.LogManager;

public class SomeCommands {
    private static final String XYZ = "(-?[\\d.]+) (-?[\\d.]+) (-?[\\d.]+)";
    private static final String BLOCK = "([\\w:]+)(\\[.*?])?(\\{.*})?";

    private final MinecraftServer server;

    public SomeCommands(MinecraftServer server) {
        this.server = server;
    }

    public void register(Commands commands) {
        commands.register("say (.*)", (_, words) -> log("[Server] " + words.group(1)));
        commands.register("list", (source, _) -> done(source, "There are some players online", 1));
        commands.register("stop", (_, _) -> server.halt());
        commands.register("setblock " + XYZ + " " + BLOCK + "( keep)?", SomeCommands::setblock);
        commands.register("fill " + XYZ + " .* air replace .*", (source, words) ->
                source.getLevel().destroyBlock(cell(words), false) ? 1 : 0);
        commands.register("execute if block " + XYZ + " " + BLOCK, SomeCommands::test);
        commands.register("summon (\\S+) " + XYZ + " ?(.*)", SomeCommands::summon);
        commands.register("kill @e\\[tag=(\\w+)]", SomeCommands::killTagged);
        commands.register("time query gametime", (source, _) -> {
            int time = (int) source.getLevel().getGameTime();
            return done(source, "The time is " + time, time);
        });
        registerForPlayers(commands);
        registerTicks(commands);
        registerModLike(commands);
    }

    private void registerForPlayers(Commands commands) {
        commands.register("tp (\\w+) " + XYZ + ".*", (source, words) -> {
            player(words.group(1)).snapTo(point(words, 2));
            return done(source, "Teleported " + words.group(1), 1);
        });
        commands.register("gamemode (\\w+) (\\w+)", (_, words) -> player(words.group(2))
                .setGameMode(GameType.valueOf(words.group(1).toUpperCase(Locale.ROOT))) ? 1 : 0);
        commands.register("give (\\w+) (\\S+) (\\d+)", (source, words) -> {
            int count = Integer.parseInt(words.group(3));
            player(words.group(1)).getInventory().add(ItemStack.of(words.group(2), count));
            return done(source, "Gave " + count, 1);
        });
        // These two stand for what a mod does.
        commands.register("wear (\\w+)", (source, words) -> {
            player(words.group(1)).getInventory().stacks().stream()
                    .filter(stack -> !stack.isEmpty()).forEach(stack -> stack.damage++);
            return done(source, "Worn", 1);
        });
        commands.register("push (\\w+)", (source, words) -> {
            source.getLevel().entities.stream().filter(entity -> entity.tags.contains(words.group(1)))
                    .forEach(entity -> entity.setDeltaMovement(0, 0.5, 0));
            return done(source, "Pushed", 1);
        });
        commands.register("clear (\\w+) (\\S+)", (source, words) -> {
            Item item = ItemStack.of(words.group(2), 1).getItem();
            player(words.group(1)).getInventory().stacks()
                    .replaceAll(stack -> stack.getItem() == item ? ItemStack.EMPTY : stack);
            return done(source, "Removed the items", 1);
        });
        commands.register("kill (\\w+)", (source, words) -> {
            player(words.group(1)).health = 0;
            return done(source, "Killed " + words.group(1), 1);
        });
        commands.register("kick (\\w+)", (source, words) -> {
            player(words.group(1)).connection.link.channel.close();
            return done(source, "Kicked " + words.group(1), 1);
        });
    }

    private void registerTicks(Commands commands) {
        ServerTickRateManager ticks = server.tickRateManager();
        commands.register("tick (un)?freeze", (source, words) -> {
            ticks.frozen = words.group(1) == null;
            String state = ticks.frozen ? "frozen" : "running normally";
            return done(source, "The game is " + state, ticks.frozen ? 1 : 0);
        });
        commands.register("tick sprint (\\d+)t?", (source, words) -> {
            ticks.sprintTicks = Integer.parseInt(words.group(1));
            return done(source, "The game is sprinting", 1);
        });
        commands.register("tick step (\\d+)t?", (source, words) -> {
            ticks.steps = Integer.parseInt(words.group(1));
            return done(source, "Stepping " + ticks.steps + " tick(s)", 1);
        });
    }

    /** What mods and plugins do. */
    private void registerModLike(Commands commands) {
        commands.register("chat (\\w+) (.*)",
                (_, words) -> log("[Not Secure] <" + words.group(1) + "> " + words.group(2)));
        commands.register("lag (\\d+)", (_, words) ->
                server.lagMillis = Integer.parseInt(words.group(1)));
        commands.register("refuse", (source, _) -> {
            source.sendFailure(Component.literal("Not today"));
            return 0;
        });
        commands.register("fail silently", (_, _) -> {
            throw new Commands.Refusal(null, "");
        });
        commands.register("warn", (_, _) -> {
            LogManager.getLogger("mod").debug("unshown");
            LogManager.getLogger("mod").warn("Trouble", new IllegalStateException("deep down"));
            return 1;
        });
        commands.register("plugin (red )?(.*)", (_, words) ->
                log((words.group(1) == null ? "" : "\u001b[91m") + words.group(2) + "\u001b[0m"));
    }

    private static int setblock(CommandSourceStack source, Matcher words) throws Commands.Refusal {
        BlockState old = source.getLevel().getBlockState(cell(words));
        boolean isKept = words.group(7) != null && !old.isAir();
        if (isKept || old.equals(state(words)) && words.group(6) == null) {
            throw new Commands.Refusal("commands.setblock.failed", "Could not set the block");
        }
        source.getLevel().setBlock(cell(words), state(words), words.group(6));
        BlockPos at = cell(words);
        return done(source, "Changed the block at %d, %d, %d".formatted(at.x(), at.y(), at.z()), 1);
    }

    private static int test(CommandSourceStack source, Matcher words) throws Commands.Refusal {
        BlockState found = source.getLevel().getBlockState(cell(words));
        if (words.group(5) == null ? found.getBlock() != state(words).getBlock()
                : !found.equals(state(words))) {
            throw new Commands.Refusal("commands.execute.conditional.fail", "Test failed");
        }
        return done(source, "Test passed", 1);
    }

    private static int summon(CommandSourceStack source, Matcher words) {
        ServerLevel level = source.getLevel();
        CompoundTag data = new CompoundTag(words.group(5));
        String type = Identifier.tryParse(words.group(1)).path();
        Entity entity = switch (type) {
            case "item" -> new ItemEntity(level, ItemStack.of(data));
            case "chest_minecart" -> new MinecartChest(level, data);
            default -> new LivingEntity(type, level);
        };
        entity.tags = data.find("Tags:\\[(.*?)]").orElse("");
        level.add(entity, point(words, 2));
        return done(source, "Summoned new " + type, 1);
    }

    private static int killTagged(CommandSourceStack source, Matcher words)
            throws Commands.Refusal {
        if (!source.getLevel().entities.removeIf(entity -> entity.tags.contains(words.group(1)))) {
            throw new Commands.Refusal("argument.entity.notfound.entity", "No entity was found");
        }
        return done(source, "Killed", 1);
    }

    private ServerPlayer player(String name) throws Commands.Refusal {
        return server.getPlayerList().getPlayers().stream()
                .filter(player -> player.getScoreboardName().equals(name))
                .findFirst()
                .orElseThrow(() -> new Commands.Refusal(
                        "argument.entity.notfound.player", "No player was found"));
    }

    private static Vec3 point(Matcher words, int first) {
        return new Vec3(Double.parseDouble(words.group(first)),
                Double.parseDouble(words.group(first + 1)),
                Double.parseDouble(words.group(first + 2)));
    }

    private static BlockPos cell(Matcher words) {
        Vec3 point = point(words, 1);
        return new BlockPos((int) point.x(), (int) point.y(), (int) point.z());
    }

    private static BlockState state(Matcher words) {
        Block block = BuiltInRegistries.BLOCK.getValue(Identifier.tryParse(words.group(4)));
        return words.group(5) == null
                ? block.defaultBlockState()
                : new BlockState(block, words.group(5));
    }

    private static int done(CommandSourceStack source, String text, int result) {
        source.sendSuccess(Component.literal(text));
        return result;
    }

    private static int log(String line) {
        LogManager.getLogger(MinecraftServer.class).info(line);
        return 1;
    }
}
