package mcrun.sandbox.command;

import java.util.Locale;
import mcrun.sandbox.Ticks;

/** tick. */
final class TickCommand {
    private static final float FASTEST_RATE = 10000;

    private final Ticks ticks;

    TickCommand(Ticks ticks) {
        this.ticks = ticks;
    }

    void register(Commands commands) {
        commands.forOperators(
                "tick (query|freeze|unfreeze|rate <rate>|step [<time>|stop]|sprint (<time>|stop))",
                this::parse);
    }

    private Action parse(Input input) {
        return switch (input.oneOf("freeze", "query", "rate", "sprint", "step", "unfreeze")) {
            case "freeze" -> source -> freeze(source, true);
            case "unfreeze" -> source -> freeze(source, false);
            case "rate" -> rate(input.decimal(1, FASTEST_RATE));
            case "step" -> input.skip("stop")
                    ? this::stopStepping
                    : step(input.hasMore() ? input.ticks(1) : 1);
            case "sprint" -> input.skip("stop") ? this::stopSprinting : sprint(input.ticks(1));
            default -> this::query;
        };
    }

    private void tellStatus(Source source) {
        if (ticks.isSprinting()) {
            source.reply("commands.tick.status.sprinting", "The game is sprinting");
        } else if (ticks.isFrozen()) {
            source.reply("commands.tick.status.frozen", "The game is frozen");
        } else {
            source.reply("commands.tick.status.running", "The game is running normally");
        }
    }

    private int query(Source source) {
        tellStatus(source);
        source.reply("commands.tick.query.rate.running",
                "Target tick rate: %s per second.\nAverage time per tick: %sms (Target: %sms)",
                tenths(ticks.rate()), tenths(ticks.lastMillis()), tenths(1000 / ticks.rate()));
        return (int) ticks.rate();
    }

    private int freeze(Source source, boolean on) {
        ticks.freeze(on);
        tellStatus(source);
        return on ? 1 : 0;
    }

    private Action rate(float rate) {
        return source -> {
            ticks.setRate(rate);
            source.report("commands.tick.rate.success",
                    "Set the target tick rate to %s per second", tenths(rate));
            return (int) rate;
        };
    }

    private Action step(int count) {
        return source -> {
            if (!ticks.isFrozen()) {
                throw new Refusal("commands.tick.step.fail",
                        "Unable to step the game - the game must be frozen first");
            }
            ticks.step(count);
            source.report("commands.tick.step.success", "Stepping %s tick(s)", count);
            return 1;
        };
    }

    private int stopStepping(Source source) {
        if (!ticks.step(0)) {
            throw new Refusal("commands.tick.step.stop.fail", "No tick step in progress");
        }
        source.report("commands.tick.step.stop.success", "Interrupted the current tick step");
        return 1;
    }

    private Action sprint(int count) {
        return source -> {
            ticks.sprint(count);
            tellStatus(source);
            return 1;
        };
    }

    private int stopSprinting(Source source) {
        if (!ticks.sprint(0)) {
            throw new Refusal("commands.tick.sprint.stop.fail", "No tick sprint in progress");
        }
        source.report("commands.tick.sprint.stop.success", "Interrupted the current tick sprint");
        return 1;
    }

    private static String tenths(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
