package mcrun.probe;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges a command by what it said and what the game reported of it. */
public final class Outcome {
    /** One message, with the translation keys that occur in it. */
    public record Line(String text, boolean isError, List<String> keys) {}

    /** How the game says that the command ended. */
    public enum End { RAN, REFUSED, UNPARSED, UNTOLD }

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

    private Outcome() {}

    /** The body's {@code cmd}, without its slash. */
    public static String command(Params body) {
        String command = body.string("cmd").strip().replaceFirst("^/", "");
        if (command.isBlank()) {
            throw ApiError.badRequest("cmd is empty");
        }
        return command;
    }

    /** @param reported the command's result, or null if it gave none */
    public static Map<String, Object> reply(
            Params body, End end, Integer reported, List<Line> lines) {
        String outcome = judge(command(body), end, reported, lines);
        int result = reported != null ? reported : outcome.equals("ok") ? 1 : 0;
        return Json.object("cmd", body.string("cmd"), "outcome", outcome, "result", result,
                "output", lines.stream().map(Line::text).collect(Collectors.joining("\n")));
    }

    private static String judge(String command, End end, Integer reported, List<Line> lines) {
        List<Line> errors = lines.stream().filter(Line::isError).toList();
        if (end == End.UNPARSED
                || lines.stream().anyMatch(line -> line.keys().contains(SYNTAX_ERROR))) {
            return "invalid";
        }
        if (end == End.REFUSED || !errors.stream().allMatch(line -> isAlreadySo(command, line))) {
            return "failed";
        }
        if (lines.isEmpty() ? Integer.valueOf(0).equals(reported) : errors.equals(lines)) {
            return "unchanged";
        }
        return end == End.UNTOLD ? "unknown" : "ok";
    }

    /** Finding nobody suits a kill, but a teleport of nobody has failed. */
    private static boolean isAlreadySo(String command, Line error) {
        return error.keys().stream().anyMatch(ALREADY_SO::contains)
                || error.text().startsWith("Nothing changed") && !error.keys().contains(ENCHANT)
                || error.keys().contains(NO_ENTITY) && command.matches("(execute .* run )?kill .*");
    }
}
