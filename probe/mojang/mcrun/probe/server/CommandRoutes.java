package mcrun.probe.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import mcrun.probe.Outcome;
import mcrun.probe.Outcome.End;
import mcrun.probe.Outcome.Line;
import mcrun.probe.Params;
import mcrun.probe.loaders.Log4j;
import mcrun.probe.names.Ref;

/** Runs a command as the console or as a player, and hears from the game how it went. */
final class CommandRoutes {
    private static final int RED = 0xFF5555;
    private static final Pattern STARTS_RED = Pattern.compile("(\u001b\\[0?m)*\u001b\\[[39]1m");

    private final Game game;
    private final boolean hasPlugins;
    /** What the server's thread logs while it runs a command. */
    private final ThreadLocal<List<Line>> logged = new ThreadLocal<>();

    CommandRoutes(GameRoutes routes) {
        game = routes.game;
        hasPlugins = game.names().has("CommandSource.getBukkitSender");
        routes.addPost("/command", request -> run(request.body(), game.server()));
        routes.addAction("command", body -> {
            Outcome.command(body);
            return player -> run(body, player);
        });
    }

    void overhear(Log4j.Entry entry) {
        if (logged.get() != null) {
            boolean isError = entry.level().equals("ERROR")
                    || STARTS_RED.matcher(entry.message()).lookingAt();
            logged.get().add(new Line(entry.plainMessage(), isError, List.of()));
        }
    }

    private Map<String, Object> run(Params body, Ref sender) {
        String command = Outcome.command(body);
        Ref usual = sender.call("createCommandSourceStack");
        Hearing hearing = new Hearing(usual);
        Ref source = usual.call("withCallback", hearing.asCallback());
        source.set("source", hearing.asSource());
        List<Line> log = new ArrayList<>();
        logged.set(log);
        try {
            game.server().call("getCommands").call("performPrefixedCommand", source, command);
        } finally {
            logged.remove();
            hearing.isOver = true;
        }
        if (hearing.lines.isEmpty() && hearing.failures > 0 && hearing.successes == 0) {
            return Outcome.reply(body, End.REFUSED, 0, hearing.lines);
        }
        // A plugin answers its sender directly, and Paper calls whatever it does a success. A
        // plugin may also reword or silence the error for a command that never ran.
        if (hasPlugins && (hearing.lines.isEmpty() || hearing.successes + hearing.failures == 0)) {
            return Outcome.reply(body, End.UNTOLD, hearing.successes > 0 ? hearing.result : null,
                    hearing.lines.isEmpty() ? log : hearing.lines);
        }
        return Outcome.reply(body, End.RAN, hearing.result, hearing.lines);
    }

    /** Stands between one command and its sender, who still gets every message. */
    private final class Hearing {
        private final Ref usual;
        private final List<Line> lines = new ArrayList<>();
        private int successes;
        private int failures;
        private int result;
        private volatile boolean isOver;

        Hearing(Ref usual) {
            this.usual = usual;
        }

        Ref asSource() {
            Ref sender = usual.get("source");
            return game.type("CommandSource").implement(sender, Map.of(
                    // The game rule send_command_feedback must not hide how a command went.
                    "acceptsSuccess", _ -> true,
                    "acceptsFailure", _ -> true,
                    // The game would else log the feedback once more, as a notice to operators.
                    "shouldInformAdmins", _ -> false,
                    "sendSystemMessage", arguments -> {
                        hear(arguments.getFirst());
                        return sender.call("sendSystemMessage", arguments.getFirst());
                    }));
        }

        /** The game calls it once for each branch of an {@code execute}. */
        Ref asCallback() {
            return game.type("CommandResultCallback").lambda(arguments -> {
                if (arguments.get(0).bool()) {
                    successes++;
                    result += arguments.get(1).integer();
                } else {
                    failures++;
                }
                return null;
            });
        }

        private void hear(Ref message) {
            if (!isOver) {
                boolean isRed = message.call("getStyle").call("getColor").optional()
                        .filter(colour -> colour.call("getValue").integer() == RED)
                        .isPresent();
                lines.add(new Line(message.call("getString").string(), isRed, keys(message)));
            }
        }
    }

    private static List<String> keys(Ref message) {
        List<String> keys = new ArrayList<>();
        Ref contents = message.call("getContents");
        if (contents.is("TranslatableContents")) {
            keys.add(contents.call("getKey").string());
        }
        message.call("getSiblings").list().forEach(sibling -> keys.addAll(keys(sibling)));
        return keys;
    }
}
