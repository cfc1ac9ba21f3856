package mcrun.sandbox.command;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import mcrun.sandbox.Scores;
import mcrun.sandbox.Scores.Objective;
import mcrun.sandbox.Scores.Score;
import mcrun.sandbox.Scores.Slot;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;

/** scoreboard. */
final class ScoreboardCommand {
    private static final Score UNSET = new Score(0, null);

    private final Scores scores = new Scores();

    void register(Commands commands) {
        scores.install();
        commands.forOperators("scoreboard (objectives (add <objective> dummy [<title>]"
                + "|remove <objective>|setdisplay <slot> [<objective>])"
                + "|players ((set|add|remove) <targets> <objective> <score>"
                + "|get <target> <objective>|list <target>|reset <targets> [<objective>]"
                + "|display name <targets> <objective> [<text>]))",
                input -> input.oneOf("objectives", "players").equals("objectives")
                        ? objectives(input)
                        : players(input));
    }

    private Action objectives(Input input) {
        return switch (input.oneOf("add", "remove", "setdisplay")) {
            case "add" -> add(input);
            case "remove" -> remove(input.word());
            default -> display(input.oneOf(Slot.class), input.hasMore() ? input.word() : null);
        };
    }

    private Action add(Input input) {
        String name = input.word();
        input.oneOf("dummy");
        Component title = input.hasMore() ? input.component() : Component.text(name);
        return source -> {
            if (scores.objective(name) != null) {
                throw new Refusal("commands.scoreboard.objectives.add.duplicate",
                        "An objective already exists by that name");
            }
            scores.add(name, title);
            source.report("commands.scoreboard.objectives.add.success",
                    "Created new objective %s", Text.bracketed(title));
            return scores.objectives().size();
        };
    }

    private Action remove(String name) {
        return source -> {
            Objective objective = find(name);
            scores.remove(objective);
            source.report("commands.scoreboard.objectives.remove.success",
                    "Removed objective %s", Text.bracketed(objective.title()));
            return scores.objectives().size();
        };
    }

    private Action display(Slot slot, String name) {
        String slotName = slot.name().toLowerCase(Locale.ROOT);
        return source -> {
            Objective objective = name == null ? null : find(name);
            if (!scores.display(slot, objective)) {
                throw objective == null
                        ? new Refusal("commands.scoreboard.objectives.display.alreadyEmpty",
                                "Nothing changed. That display slot is already empty")
                        : new Refusal("commands.scoreboard.objectives.display.alreadySet",
                                "Nothing changed. That display slot is already showing that "
                                        + "objective");
            }
            if (objective == null) {
                source.report("commands.scoreboard.objectives.display.cleared",
                        "Cleared any objectives in display slot %s", slotName);
            } else {
                source.report("commands.scoreboard.objectives.display.set",
                        "Set display slot %s to show objective %s", slotName, objective.title());
            }
            return 1;
        };
    }

    private Action players(Input input) {
        String verb = input.oneOf("add", "display", "get", "list", "remove", "reset", "set");
        if (verb.equals("display")) {
            input.oneOf("name");
        }
        Function<Source, List<String>> holders = Selector.parseHolders(input);
        if (verb.equals("list")) {
            return source -> list(source, holders.apply(source).getFirst());
        }
        if (verb.equals("reset")) {
            return reset(holders, input.hasMore() ? input.word() : null);
        }
        String name = input.word();
        if (verb.equals("get")) {
            return source -> get(source, holders.apply(source).getFirst(), find(name));
        }
        UnaryOperator<Score> change = change(verb, input);
        return source -> {
            Objective objective = find(name);
            List<String> changed = holders.apply(source);
            for (String holder : changed) {
                Score score = change.apply(objective.scores().getOrDefault(holder, UNSET));
                scores.set(objective, holder, score);
                source.report("commands.scoreboard.players.set.success.single",
                        "Set %s for %s to %s",
                        Text.bracketed(objective.title()), holder, score.value());
            }
            return changed.size();
        };
    }

    private static UnaryOperator<Score> change(String verb, Input input) {
        if (verb.equals("display")) {
            Component label = input.hasMore() ? input.component() : null;
            return old -> new Score(old.value(), label);
        }
        int amount = input.integer(verb.equals("set") ? Integer.MIN_VALUE : 0);
        return old -> new Score(switch (verb) {
            case "add" -> old.value() + amount;
            case "remove" -> old.value() - amount;
            default -> amount;
        }, old.label());
    }

    private static int get(Source source, String holder, Objective objective) {
        Score score = objective.scores().get(holder);
        if (score == null) {
            throw new Refusal("commands.scoreboard.players.get.null",
                    "Can't get value of %s for %s; none is set", objective.name(), holder);
        }
        source.reply("commands.scoreboard.players.get.success",
                "%s has %s %s", holder, score.value(), Text.bracketed(objective.title()));
        return score.value();
    }

    private int list(Source source, String holder) {
        List<Objective> scored = scores.objectives().stream()
                .filter(objective -> objective.scores().containsKey(holder)).toList();
        if (scored.isEmpty()) {
            source.reply("commands.scoreboard.players.list.entity.empty",
                    "%s has no scores to show", holder);
        } else {
            source.reply("commands.scoreboard.players.list.entity.success",
                    "%s has %s score(s):", holder, scored.size());
        }
        for (Objective objective : scored) {
            source.reply("commands.scoreboard.players.list.entity.entry", "%s: %s",
                    Text.bracketed(objective.title()), objective.scores().get(holder).value());
        }
        return scored.size();
    }

    private Action reset(Function<Source, List<String>> holders, String name) {
        return source -> {
            Collection<Objective> objectives =
                    name == null ? scores.objectives() : List.of(find(name));
            List<String> cleared = holders.apply(source);
            for (String holder : cleared) {
                objectives.forEach(objective -> scores.reset(objective, holder));
                source.report("sandbox.scoreboard.reset", "Reset scores for %s", holder);
            }
            return cleared.size();
        };
    }

    private Objective find(String name) {
        Objective objective = scores.objective(name);
        if (objective == null) {
            throw new Refusal(
                    "arguments.objective.notFound", "Unknown scoreboard objective '%s'", name);
        }
        return objective;
    }
}
