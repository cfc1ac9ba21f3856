package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import mcrun.probe.ApiError;
import mcrun.probe.Request;
import mcrun.probe.minestom.Feedback.Line;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandManager;
import net.minestom.server.command.CommandParser.Result.KnownCommand;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandData;
import net.minestom.server.command.builder.CommandResult;
import net.minestom.server.command.builder.CommandResult.Type;

/** POST /command: runs a command as the console, and judges how it went. */
final class CommandRoute {
    /** Vanilla ends every syntax error with this marker. */
    private static final String SYNTAX_ERROR = "command.context.here";
    private static final String NO_ENTITY = "argument.entity.notfound.entity";
    private static final String ENCHANT = "commands.enchant.failed";

    /** Vanilla's refusals that mean that things are already as the command wants them. */
    private static final Set<String> ALREADY_SO = Set.of(
            "clear.failed.multiple",
            "clear.failed.single",
            "commands.deop.failed",
            "commands.difficulty.failure",
            "commands.fill.failed",
            "commands.forceload.added.failure",
            "commands.forceload.removed.failure",
            "commands.op.failed",
            "commands.setblock.failed");

    private CommandRoute() {}

    static void register(GameRoutes routes) {
        routes.addPost("/command", CommandRoute::run);
    }

    private static Object run(Request request) throws ReflectiveOperationException {
        String given = request.body().string("cmd");
        String command = given.strip().replaceFirst("^/", "");
        if (command.isBlank()) {
            throw ApiError.badRequest("cmd is empty");
        }
        Feedback console = new Feedback();
        boolean usageOnly = reachesOnlyUsage(command, console);
        CommandResult execution = MinecraftServer.getCommandManager().execute(console, command);
        List<Line> lines = console.finish();

        Integer reported = reportedResult(execution.getCommandData());
        String outcome =
                usageOnly ? "invalid" : outcome(command, execution.getType(), reported, lines);
        int result = reported != null ? reported : outcome.equals("ok") ? 1 : 0;
        return object("cmd", given, "outcome", outcome, "result", result,
                "output", lines.stream().map(Line::text).collect(Collectors.joining("\n")));
    }

    private static Integer reportedResult(CommandData data) {
        return data != null && data.get("result") instanceof Integer result ? result : null;
    }

    private static String outcome(String command, Type type, Integer reported, List<Line> lines) {
        List<Line> errors = lines.stream().filter(Line::isError).toList();
        if (type == Type.UNKNOWN || type == Type.INVALID_SYNTAX
                || lines.stream().anyMatch(line -> line.keys().contains(SYNTAX_ERROR))) {
            return "invalid";
        }
        if (type != Type.SUCCESS || !errors.stream().allMatch(line -> isAlreadySo(command, line))) {
            return "failed";
        }
        boolean idle = lines.isEmpty() ? Integer.valueOf(0).equals(reported) : errors.equals(lines);
        return idle ? "unchanged" : "ok";
    }

    /** Finding nobody suits a kill, but a teleport of nobody has failed. */
    private static boolean isAlreadySo(String command, Line error) {
        return error.keys().stream().anyMatch(ALREADY_SO::contains)
                || error.text().startsWith("Nothing changed") && !error.keys().contains(ENCHANT)
                || error.keys().contains(NO_ENTITY) && command.matches("(execute .* run )?kill .*");
    }

    /**
     * When no syntax fits the arguments, Minestom runs the command's default executor, which
     * usually prints its usage, and calls that a success.
     */
    private static boolean reachesOnlyUsage(String line, Feedback console)
            throws ReflectiveOperationException {
        CommandManager manager = MinecraftServer.getCommandManager();
        String[] words = line.split(" ");
        if (!(manager.parseCommand(console, line) instanceof KnownCommand.Valid valid)) {
            return false;
        }
        Method accessor = valid.getClass().getDeclaredMethod("executor");
        accessor.setAccessible(true);
        Object chosen = accessor.invoke(valid);

        Command command = manager.getCommand(words[0]);
        for (int depth = 1; command != null && depth < words.length; depth++) {
            Command subcommand = subcommand(command, words[depth]);
            if (chosen == command.getDefaultExecutor()) {
                return isFallback(command, subcommand, chosen);
            }
            command = subcommand;
        }
        return false;
    }

    /** A command with neither syntaxes nor subcommands reads its arguments itself. */
    private static boolean isFallback(Command command, Command subcommand, Object executor) {
        boolean declaresArguments =
                !command.getSyntaxes().isEmpty() || !command.getSubcommands().isEmpty();
        boolean shared = subcommand != null && subcommand.getDefaultExecutor() == executor
                || command.getSyntaxes().stream().anyMatch(it -> it.getExecutor() == executor);
        return declaresArguments && !shared;
    }

    private static Command subcommand(Command command, String name) {
        return command.getSubcommands().stream()
                .filter(candidate -> Command.isValidName(candidate, name))
                .findFirst()
                .orElse(null);
    }
}
