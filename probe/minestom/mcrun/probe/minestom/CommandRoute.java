package mcrun.probe.minestom;

import java.lang.reflect.Method;
import mcrun.probe.Outcome;
import mcrun.probe.Outcome.End;
import mcrun.probe.Request;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandManager;
import net.minestom.server.command.CommandParser.Result.KnownCommand;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandData;
import net.minestom.server.command.builder.CommandResult;

/** POST /command: runs a command as the console, and judges how it went. */
final class CommandRoute {
    private CommandRoute() {}

    static void register(GameRoutes routes) {
        routes.addPost("/command", CommandRoute::run);
    }

    private static Object run(Request request) throws ReflectiveOperationException {
        String command = Outcome.command(request.body());
        Feedback console = new Feedback();
        boolean usageOnly = reachesOnlyUsage(command, console);
        CommandResult execution = MinecraftServer.getCommandManager().execute(console, command);
        End end = usageOnly ? End.UNPARSED : switch (execution.getType()) {
            case SUCCESS -> End.RAN;
            case UNKNOWN, INVALID_SYNTAX -> End.UNPARSED;
            default -> End.REFUSED;
        };
        return Outcome.reply(request.body(), end,
                reportedResult(execution.getCommandData()), console.finish());
    }

    private static Integer reportedResult(CommandData data) {
        return data != null && data.get("result") instanceof Integer result ? result : null;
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
