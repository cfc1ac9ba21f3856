package mcrun.sandbox.command;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mcrun.sandbox.Data;
import mcrun.sandbox.Text;
import mcrun.sandbox.Worlds;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Result;

/** A command line, read one argument at a time. Its errors point at the last one read. */
public final class Input {
    private static final Pattern DECIMAL = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)");
    private static final Map<Character, Integer> TICKS_PER_UNIT =
            Map.of('t', 1, 's', 20, 'd', Worlds.DAY);
    private static final int CONTEXT_LENGTH = 10;

    private final String line;
    private final Source source;
    private Supplier<Stream<String>> suggestions = Stream::empty;
    private int start;
    private int next;

    Input(String line, Source source) {
        this.line = line;
        this.source = source;
    }

    Source source() {
        return source;
    }

    public boolean hasMore() {
        return next < line.length();
    }

    /** The next argument. Spaces inside brackets and quotes belong to it. */
    public String word() {
        begin();
        int end = endOfPiece(line, start, ' ');
        next = end + 1;
        return line.substring(start, end);
    }

    /** The next argument, left unread. Empty if there is none. */
    String peek() {
        return hasMore() ? line.substring(next, endOfPiece(line, next, ' ')) : "";
    }

    /** Reads the next argument only if it is this keyword. */
    public boolean skip(String keyword) {
        return peek().equals(keyword) && word().equals(keyword);
    }

    /** Everything that is left, as it was typed. */
    String rest() {
        begin();
        next = line.length();
        return line.substring(start);
    }

    /** How many arguments are left. */
    int remaining() {
        int count = 0;
        for (int at = next; at < line.length(); at = endOfPiece(line, at, ' ') + 1) {
            count++;
        }
        return count;
    }

    /** The next argument, which must be one of {@code choices}. */
    public String oneOf(String... choices) {
        suggest(() -> Stream.of(choices));
        String word = word();
        if (!List.of(choices).contains(word)) {
            throw incorrectArgument();
        }
        return word;
    }

    <E extends Enum<E>> E oneOf(Class<E> choices) {
        String[] names = Stream.of(choices.getEnumConstants())
                .map(choice -> choice.name().toLowerCase(Locale.ROOT)).toArray(String[]::new);
        return Enum.valueOf(choices, oneOf(names).toUpperCase(Locale.ROOT));
    }

    public int integer(int minimum) {
        int value = toInteger(word());
        if (value < minimum) {
            throw error("argument.integer.low",
                    "Integer must not be less than %s, found %s", minimum, value);
        }
        return value;
    }

    int integer(int minimum, int maximum) {
        int value = integer(minimum);
        if (value > maximum) {
            throw error("argument.integer.big",
                    "Integer must not be more than %s, found %s", maximum, value);
        }
        return value;
    }

    float decimal() {
        return (float) toDouble(word());
    }

    float decimal(float minimum, float maximum) {
        float value = decimal();
        if (value < minimum) {
            throw error("argument.float.low",
                    "Float must not be less than %s, found %s", minimum, value);
        }
        if (value > maximum) {
            throw error("argument.float.big",
                    "Float must not be more than %s, found %s", maximum, value);
        }
        return value;
    }

    /** A span of time, which may have a unit. */
    int ticks() {
        return ticks(0);
    }

    int ticks(int minimum) {
        String word = word();
        Integer unit = word.isEmpty() ? null : TICKS_PER_UNIT.get(word.charAt(word.length() - 1));
        double ticks = unit == null
                ? toDouble(word)
                : toDouble(word.substring(0, word.length() - 1)) * unit;
        if (ticks < minimum) {
            throw error("argument.time.tick_count_too_low",
                    "The tick count must not be less than %s, found %s",
                    minimum, Math.round(ticks));
        }
        return (int) Math.min(Math.round(ticks), Integer.MAX_VALUE);
    }

    int toInteger(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException _) {
            throw error("parsing.int.invalid", "Invalid integer '%s'", text);
        }
    }

    double toDouble(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw error("parsing.double.invalid", "Invalid double '%s'", text);
        }
        return Double.parseDouble(text);
    }

    Key toId(String text) {
        if (!Key.parseable(text)) {
            throw error("argument.id.invalid", "Invalid ID");
        }
        return Key.key(text);
    }

    BinaryTag toTag(String text) {
        try {
            return MinestomAdventure.tagStringIO().asTag(text);
        } catch (IOException | RuntimeException _) {
            throw error("argument.nbt.expected.value", "Expected value");
        }
    }

    CompoundBinaryTag toCompound(String text) {
        if (toTag(text) instanceof CompoundBinaryTag compound) {
            return compound;
        }
        throw error("argument.nbt.expected.compound", "Expected compound tag");
    }

    Component component() {
        return toComponent(toTag(word()));
    }

    Component toComponent(BinaryTag tag) {
        return decode(Codec.COMPONENT, tag,
                "argument.component.invalid", "Invalid chat component: %s");
    }

    <T> T decode(Codec<T> codec, BinaryTag tag) {
        return decode(codec, tag,
                "argument.resource_or_id.failed_to_parse", "Failed to parse structure: %s");
    }

    private <T> T decode(Codec<T> codec, BinaryTag tag, String key, String english) {
        return switch (Data.decode(codec, tag)) {
            case Result.Ok(T value) -> value;
            case Result.Error(String reason) -> throw error(key, english, reason);
        };
    }

    /** The next argument as an id in a registry, where {@code lookup} gives null for none. */
    <T> T resource(String registry, Function<Key, T> lookup) {
        Key id = toId(word());
        T found = lookup.apply(id);
        if (found == null) {
            throw error("argument.resource.not_found",
                    "Can't find element '%s' of type '%s'", id, "minecraft:" + registry);
        }
        return found;
    }

    /** Names what the next argument may be, for tab completion if the line ends in it. */
    void suggest(Supplier<Stream<String>> choices) {
        if (hasMore() && endOfPiece(line, next, ' ') == line.length()) {
            suggestions = choices;
        }
    }

    Stream<String> suggestions() {
        return suggestions.get();
    }

    void expectEnd() {
        if (hasMore()) {
            start = next;
            throw incorrectArgument();
        }
    }

    Refusal unknownCommand() {
        return error(
                "command.unknown.command", "Unknown or incomplete command. See below for error");
    }

    Refusal incorrectArgument() {
        return error("command.unknown.argument", "Incorrect argument for command");
    }

    /** A syntax error: the reason, and a second line that shows the place. */
    Refusal error(String key, String english, Object... arguments) {
        String before = start > CONTEXT_LENGTH
                ? "..." + line.substring(start - CONTEXT_LENGTH, start)
                : line.substring(0, start);
        Component place = Component.text(before, NamedTextColor.GRAY)
                .append(Component.text(line.substring(start), NamedTextColor.RED))
                .append(Text.of("command.context.here", "<--[HERE]").color(NamedTextColor.RED));
        return new Refusal(List.of(Text.of(key, english, arguments), place));
    }

    /** The index of the first separator outside brackets and quotes, or the end of the text. */
    static int endOfPiece(String text, int from, char separator) {
        int depth = 0;
        char quote = 0;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                if (c == '\\') {
                    i++;
                } else if (c == quote) {
                    quote = 0;
                }
            } else if (c == separator && depth == 0) {
                return i;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '[' || c == '{') {
                depth++;
            } else if (c == ']' || c == '}') {
                depth--;
            }
        }
        return text.length();
    }

    private void begin() {
        start = Math.min(next, line.length());
        if (!hasMore()) {
            throw unknownCommand();
        }
    }
}
