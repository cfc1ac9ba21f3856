package mcrun.sandbox.command;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import mcrun.sandbox.Items;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** gamemode, give and clear. */
final class PlayerCommands {
    private static final int MAX_STACKS_GIVEN = 100;

    private PlayerCommands() {}

    static void register(Commands commands) {
        commands.forOperators("gamemode <gamemode> [<target>]", PlayerCommands::gamemode);
        commands.forOperators("give <targets> <item> [<count>]", PlayerCommands::give);
        commands.forOperators("clear [<targets>] [<item>] [<maxCount>]", PlayerCommands::clear);
    }

    static GameMode gameMode(Input input, String name) {
        for (GameMode mode : GameMode.values()) {
            if (mode.name().toLowerCase(Locale.ROOT).equals(name)) {
                return mode;
            }
        }
        throw input.error("argument.gamemode.invalid", "Unknown game mode: %s", name);
    }

    /** Like vanilla, says nothing about a player who has the mode already. */
    private static Action gamemode(Input input) {
        input.suggest(() -> Stream.of("adventure", "creative", "spectator", "survival"));
        String id = input.word();
        GameMode mode = gameMode(input, id);
        Component title =
                Text.of("gameMode." + id, mode.name().charAt(0) + id.substring(1) + " Mode");
        Selector targets = Selector.parseOrSelf(input);
        return source -> {
            List<Player> changed = targets.players(source).stream()
                    .filter(player -> player.getGameMode() != mode).toList();
            for (Player player : changed) {
                player.setGameMode(mode);
                if (player == source.entity()) {
                    source.report(
                            "commands.gamemode.success.self", "Set own game mode to %s", title);
                } else {
                    player.sendMessage(Text.of(
                            "gameMode.changed", "Your game mode has been updated to %s", title));
                    source.report("commands.gamemode.success.other",
                            "Set %s's game mode to %s", player, title);
                }
            }
            return changed.size();
        };
    }

    private static Action give(Input input) {
        Selector targets = Selector.parse(input);
        ItemStack item = item(input);
        int count = input.hasMore() ? input.integer(1) : 1;
        return source -> {
            List<Player> players = targets.players(source);
            int most = item.maxStackSize() * MAX_STACKS_GIVEN;
            if (count > most) {
                throw new Refusal("commands.give.failed.toomanyitems",
                        "Can't give more than %s of %s", most, item);
            }
            players.forEach(player -> give(player, item, count));
            return source.reportOn(
                    players, "commands.give.success", "Gave %s %s to %s", count, item);
        };
    }

    private static void give(Player player, ItemStack item, int count) {
        for (int left = count; left > 0; left -= item.maxStackSize()) {
            Items.give(player, item.withAmount(Math.min(left, item.maxStackSize())));
        }
    }

    private static Action clear(Input input) {
        Selector targets = Selector.parseOrSelf(input);
        Material kind = input.hasMore() ? item(input).material() : null;
        int most = input.hasMore() ? input.integer(0) : Integer.MAX_VALUE;
        return source -> {
            List<Player> players = targets.players(source);
            int count = players.stream().mapToInt(player -> take(player, kind, most)).sum();
            boolean single = players.size() == 1;
            String form = single ? "single" : "multiple";
            String whom = single ? "player %s" : "%s players";
            Object who = single ? players.getFirst() : players.size();
            if (count == 0) {
                throw new Refusal("clear.failed." + form, "No items were found on " + whom, who);
            } else if (most == 0) {
                source.report("commands.clear.test." + form,
                        "Found %s matching item(s) on " + whom, count, who);
            } else {
                source.report("commands.clear.success." + form,
                        "Removed %s item(s) from " + whom, count, who);
            }
            return count;
        };
    }

    /** Takes up to {@code most} items of a kind, or of any if null. At most 0 only counts them. */
    private static int take(Player player, Material kind, int most) {
        PlayerInventory inventory = player.getInventory();
        int count = 0;
        for (int slot = 0; slot < inventory.getSize(); slot++) {
            ItemStack stack = inventory.getItemStack(slot);
            if (stack.isAir() || kind != null && stack.material() != kind) {
                continue;
            }
            if (most == 0) {
                count += stack.amount();
            } else {
                int taken = Math.min(stack.amount(), most - count);
                inventory.setItemStack(slot, stack.consume(taken));
                count += taken;
            }
        }
        return count;
    }

    private static ItemStack item(Input input) {
        input.suggest(() -> Material.values().stream().map(Material::name));
        String word = input.word();
        var id = input.toId(word.split("\\[", 2)[0]);
        if (Material.fromKey(id) == null) {
            throw input.error("argument.item.id.invalid", "Unknown item '%s'", id);
        }
        try {
            return ArgumentType.ItemStack("item").parse(input.source().sender(), word);
        } catch (RuntimeException e) {
            throw input.error("arguments.item.malformed", "Malformed item: '%s'", e.getMessage());
        }
    }
}
