package mcrun.sandbox.command;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import mcrun.sandbox.Text;
import net.kyori.adventure.bossbar.BossBar;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.text.Component;
import net.minestom.server.entity.Player;

/** bossbar. */
final class BossBarCommand {
    private static final class Bar {
        final BossBar shown;
        List<Player> players = List.of();
        int value;
        int max = 100;

        Bar(Component name) {
            shown = BossBar.bossBar(name, 0, BossBar.Color.WHITE, BossBar.Overlay.PROGRESS);
        }

        Component label() {
            return Text.bracketed(shown.name());
        }

        void fill(int newValue, int newMax) {
            value = newValue;
            max = newMax;
            shown.progress(Math.min(1f, (float) value / max));
        }

        void showTo(List<Player> audience) {
            players.stream().filter(player -> !audience.contains(player))
                    .forEach(player -> player.hideBossBar(shown));
            audience.forEach(player -> player.showBossBar(shown));
            players = audience;
        }
    }

    private final Map<Key, Bar> bars = new HashMap<>();

    void register(Commands commands) {
        commands.forOperators("bossbar (add <id> <name>|remove <id>"
                + "|set <id> (color|max|name|players|style|value) <value>)", this::parse);
    }

    private Action parse(Input input) {
        String verb = input.oneOf("add", "remove", "set");
        Key id = input.toId(input.word());
        return switch (verb) {
            case "add" -> add(id, input.component());
            case "remove" -> source -> remove(source, id);
            default -> set(id, input);
        };
    }

    private Action add(Key id, Component name) {
        return source -> {
            Bar bar = new Bar(name);
            if (bars.putIfAbsent(id, bar) != null) {
                throw new Refusal("commands.bossbar.create.failed",
                        "A bossbar already exists with the ID '%s'", id);
            }
            source.report(
                    "commands.bossbar.create.success", "Created custom bossbar %s", bar.label());
            return bars.size();
        };
    }

    private int remove(Source source, Key id) {
        Bar bar = find(id);
        bar.showTo(List.of());
        bars.remove(id);
        source.report("commands.bossbar.remove.success", "Removed custom bossbar %s", bar.label());
        return bars.size();
    }

    private Action set(Key id, Input input) {
        String property = input.oneOf("color", "max", "name", "players", "style", "value");
        BiConsumer<Bar, Source> change = change(property, input);
        return source -> {
            Bar bar = find(id);
            change.accept(bar, source);
            source.report("sandbox.bossbar.set", "Custom bossbar %s has changed %s",
                    bar.label(), property);
            return 1;
        };
    }

    private static BiConsumer<Bar, Source> change(String property, Input input) {
        switch (property) {
            case "color" -> {
                BossBar.Color color = input.oneOf(BossBar.Color.class);
                return (bar, _) -> bar.shown.color(color);
            }
            case "style" -> {
                BossBar.Overlay style = input.oneOf(BossBar.Overlay.class);
                return (bar, _) -> bar.shown.overlay(style);
            }
            case "name" -> {
                Component name = input.component();
                return (bar, _) -> bar.shown.name(name);
            }
            case "max" -> {
                int max = input.integer(1);
                return (bar, _) -> bar.fill(bar.value, max);
            }
            case "value" -> {
                int value = input.integer(0);
                return (bar, _) -> bar.fill(value, bar.max);
            }
            default -> {
                Selector who = input.hasMore() ? Selector.parse(input) : null;
                return (bar, source) -> bar.showTo(who == null ? List.of() : who.players(source));
            }
        }
    }

    private Bar find(Key id) {
        if (!bars.containsKey(id)) {
            throw new Refusal("commands.bossbar.unknown", "No bossbar exists with the ID '%s'", id);
        }
        return bars.get(id);
    }
}
