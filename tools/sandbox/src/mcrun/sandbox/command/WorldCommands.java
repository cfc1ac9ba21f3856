package mcrun.sandbox.command;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import mcrun.sandbox.Rules;
import mcrun.sandbox.Rules.Rule;
import mcrun.sandbox.Worlds;
import mcrun.sandbox.command.Coordinates.Axis;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.Weather;

/** time, weather, gamerule and forceload. */
final class WorldCommands {
    private static final int MAX_FORCED_AT_ONCE = 256;
    private static final Map<String, Integer> TIMES_OF_DAY =
            Map.of("day", 1000, "noon", 6000, "night", 13000, "midnight", 18000);

    private record Column(int x, int z) {
        @Override
        public String toString() {
            return "[" + x + ", " + z + "]";
        }
    }

    private final Map<Instance, Set<Column>> forced = new HashMap<>();
    private final Instance overworld;
    private final Rules rules;

    WorldCommands(Worlds worlds, Rules rules) {
        this.overworld = worlds.overworld();
        this.rules = rules;
        worlds.all().forEach(world -> forced.put(world, new LinkedHashSet<>()));
    }

    void register(Commands commands) {
        commands.forOperators("time (add|set) <time> | query (day|daytime|gametime)", this::time);
        commands.forOperators("weather (clear|rain|thunder)", this::weather);
        commands.forOperators("gamerule <rule> [<value>]", this::gamerule);
        commands.forOperators(
                "forceload (add|remove) <from> [<to>] | remove all | query", this::forceload);
    }

    private Action time(Input input) {
        String verb = input.oneOf("add", "set", "query");
        if (verb.equals("query")) {
            return queryTime(input.oneOf("day", "daytime", "gametime"));
        }
        int ticks = verb.equals("set") && TIMES_OF_DAY.containsKey(input.peek())
                ? TIMES_OF_DAY.get(input.word())
                : input.ticks();
        return source -> {
            overworld.setTime(verb.equals("add") ? overworld.getTime() + ticks : ticks);
            int daytime = (int) (overworld.getTime() % Worlds.DAY);
            source.report("commands.time.set", "Set the time to %s",
                    verb.equals("add") ? daytime : ticks);
            return daytime;
        };
    }

    private Action queryTime(String clock) {
        return source -> {
            long time = switch (clock) {
                case "day" -> overworld.getTime() / Worlds.DAY;
                case "daytime" -> overworld.getTime() % Worlds.DAY;
                default -> overworld.getWorldAge();
            };
            source.reply("commands.time.query", "The time is %s", time);
            return (int) time;
        };
    }

    private Action weather(Input input) {
        String kind = input.oneOf("clear", "rain", "thunder");
        Weather weather = switch (kind) {
            case "clear" -> Weather.CLEAR;
            case "rain" -> Weather.RAIN;
            default -> Weather.THUNDER;
        };
        return source -> {
            overworld.setWeather(weather, 1);
            source.report("commands.weather.set." + kind,
                    "Set the weather to " + (kind.equals("thunder") ? "rain & thunder" : kind));
            return 1;
        };
    }

    private Action gamerule(Input input) {
        Rule rule = input.oneOf(Rule.class);
        String id = rule.name().toLowerCase(Locale.ROOT);
        String value = input.hasMore() ? input.oneOf("true", "false") : null;
        return source -> {
            if (value == null) {
                source.reply("commands.gamerule.query",
                        "Gamerule %s is currently set to: %s", id, rules.get(rule));
            } else {
                rules.set(rule, Boolean.parseBoolean(value));
                source.report("commands.gamerule.set", "Gamerule %s is now set to: %s", id, value);
            }
            return rules.get(rule) ? 1 : 0;
        };
    }

    private Action forceload(Input input) {
        String verb = input.oneOf("add", "remove", "query");
        if (verb.equals("query")) {
            return this::listForced;
        }
        if (verb.equals("remove") && input.remaining() == 1) {
            input.oneOf("all");
            return this::releaseAll;
        }
        Function<Source, Column> from = column(input);
        Function<Source, Column> to = input.hasMore() ? column(input) : from;
        return source -> verb.equals("add")
                ? force(source, from.apply(source), to.apply(source))
                : release(source, from.apply(source), to.apply(source));
    }

    private static Function<Source, Column> column(Input input) {
        Axis x = Axis.ofBlock(input, input.word());
        Axis z = Axis.ofBlock(input, input.word());
        return source -> new Column((int) Math.floor(x.from(source.position().x())) >> 4,
                (int) Math.floor(z.from(source.position().z())) >> 4);
    }

    private int force(Source source, Column from, Column to) {
        List<Column> added =
                area(from, to).stream().filter(forced.get(source.world())::add).toList();
        added.forEach(column -> source.world().loadChunk(column.x(), column.z()).join());
        String world = source.world().getDimensionName();
        if (added.isEmpty()) {
            throw new Refusal(
                    "commands.forceload.added.failure", "No chunks were marked for force loading");
        } else if (added.size() == 1) {
            source.report("commands.forceload.added.single",
                    "Marked chunk %s in %s to be force loaded", added.getFirst(), world);
        } else {
            source.report("commands.forceload.added.multiple",
                    "Marked %s chunks in %s from %s to %s to be force loaded",
                    added.size(), world, from, to);
        }
        return added.size();
    }

    private int release(Source source, Column from, Column to) {
        List<Column> removed =
                area(from, to).stream().filter(forced.get(source.world())::remove).toList();
        String world = source.world().getDimensionName();
        if (removed.isEmpty()) {
            throw new Refusal("commands.forceload.removed.failure",
                    "No chunks were removed from force loading");
        } else if (removed.size() == 1) {
            source.report("commands.forceload.removed.single",
                    "Unmarked chunk %s in %s for force loading", removed.getFirst(), world);
        } else {
            source.report("commands.forceload.removed.multiple",
                    "Unmarked %s chunks in %s from %s to %s for force loading",
                    removed.size(), world, from, to);
        }
        return removed.size();
    }

    private int releaseAll(Source source) {
        forced.get(source.world()).clear();
        source.report("commands.forceload.removed.all",
                "Unmarked all force loaded chunks in %s", source.world().getDimensionName());
        return 0;
    }

    private int listForced(Source source) {
        List<String> columns = forced.get(source.world()).stream().map(Column::toString).toList();
        String world = source.world().getDimensionName();
        if (columns.isEmpty()) {
            source.reply("commands.forceload.added.none",
                    "No force loaded chunks were found in %s", world);
        } else {
            source.reply("commands.forceload.list.multiple",
                    "%s force loaded chunks were found in %s at: %s",
                    columns.size(), world, String.join(", ", columns));
        }
        return columns.size();
    }

    private static List<Column> area(Column a, Column b) {
        long size = (Math.abs(a.x() - b.x()) + 1L) * (Math.abs(a.z() - b.z()) + 1L);
        if (size > MAX_FORCED_AT_ONCE) {
            throw new Refusal("commands.forceload.toobig",
                    "Too many chunks in the specified area (maximum %s, specified %s)",
                    MAX_FORCED_AT_ONCE, size);
        }
        List<Column> columns = new ArrayList<>();
        for (int x = Math.min(a.x(), b.x()); x <= Math.max(a.x(), b.x()); x++) {
            for (int z = Math.min(a.z(), b.z()); z <= Math.max(a.z(), b.z()); z++) {
                columns.add(new Column(x, z));
            }
        }
        return columns;
    }
}
