package mcrun.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes standard output or error through, and publishes each line before the write returns. */
final class LogCapture extends OutputStream {
    /** A longer line is published in pieces. */
    private static final int MAX_LINE_BYTES = 8192;

    /** Apart, so that the game's start does not wait for the patterns to compile. */
    private static final class Formats {
        static final String LEVEL = "(?<level>TRACE|DEBUG|INFO|WARN|ERROR|FATAL)";
        static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
        static final List<Pattern> PREFIXES = List.of(
                // Vanilla, and the mod loaders, which add the logger.
                Pattern.compile("\\[[\\d:.]+] \\[(?<thread>[^]]*)/" + LEVEL
                        + "](?: [\\[(](?<logger>[^])]*)[])])?:? "),
                // The defaults of slf4j-simple and Logback.
                Pattern.compile("(?:[\\d:.]+ )?\\[(?<thread>[^]]*)] " + LEVEL
                        + " +(?<logger>\\S+) --? "));
    }

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final PrintStream original;
    private final String defaultLevel;
    private final EventFeed events;

    private LogCapture(PrintStream original, String defaultLevel, EventFeed events) {
        this.original = original;
        this.defaultLevel = defaultLevel;
        this.events = events;
    }

    static void install(EventFeed events) {
        System.setOut(new PrintStream(new LogCapture(System.out, "INFO", events), true, UTF_8));
        System.setErr(new PrintStream(new LogCapture(System.err, "ERROR", events), true, UTF_8));
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        // The feed first: whoever reads a line from the process may ask for it next.
        for (int i = offset; i < offset + length && !events.isLogTakenOver(); i++) {
            if (bytes[i] == '\n') {
                publishLine();
                continue;
            }
            // Up to three more bytes may be needed to finish a character.
            boolean insideCharacter = (bytes[i] & 0xc0) == 0x80;
            if (line.size() >= MAX_LINE_BYTES + (insideCharacter ? 3 : 0)) {
                publishLine();
            }
            line.write(bytes[i]);
        }
        original.write(bytes, offset, length);
    }

    @Override
    public void flush() {
        original.flush();
    }

    private void publishLine() {
        String text = Formats.COLOUR.matcher(line.toString(UTF_8)).replaceAll("");
        line.reset();
        if (text.endsWith("\r")) {
            text = text.substring(0, text.length() - 1);
        }
        for (Pattern format : Formats.PREFIXES) {
            Matcher prefix = format.matcher(text);
            if (prefix.lookingAt()) {
                events.publish("log", "level", prefix.group("level"),
                        "logger", prefix.group("logger"), "thread", prefix.group("thread"),
                        "message", text.substring(prefix.end()));
                return;
            }
        }
        events.publish("log", "level", defaultLevel,
                "thread", Thread.currentThread().getName(), "message", text);
    }
}
