package mcrun.sandbox.command;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import mcrun.sandbox.Text;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.format.NamedTextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.registry.RegistryTranscoder;

/** A command line, read one argument at a time. Its errors point at the last one read. */
public final class Input {
    private static final Pattern DECIMAL = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)");
    private static final int CONTEXT_LENGTH = 10;

    private final String line;
    private final Source source;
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
        String word = word();
        if (!List.of(choices).contains(word)) {
            throw incorrectArgument();
        }
        return word;
    }

    <E extends Enum<E>> E oneOf(Class<E> choices) {
        String word = word();
        for (E choice : choices.getEnumConstants()) {
            if (choice.name().toLowerCase(Locale.ROOT).equals(word)) {
                return choice;
            }
        }
        throw incorrectArgument();
    }

    int integer(int minimum) {
        int value = toInteger(word());
        if (value < minimum) {
            throw error("argument.integer.low",
                    "Integer must not be less than %s, found %s", minimum, value);
        }
        return value;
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

    Component toComponent(BinaryTag tag) {
        var coder = new RegistryTranscoder<>(Transcoder.NBT, MinecraftServer.getRegistries());
        try {
            return Codec.COMPONENT.decode(coder, tag).orElseThrow();
        } catch (RuntimeException e) {
            throw error("argument.component.invalid", "Invalid chat component: %s", e.getMessage());
        }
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
