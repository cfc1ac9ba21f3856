package mcrun.probe.loaders;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import mcrun.probe.EventFeed;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** Reads the game's log at its source, since not every loader sends it through System.out. */
public final class Log4j {
    /** @param message with its colour codes */
    public record Entry(String level, String logger, String message) {
        public String plainMessage() {
            return COLOUR.matcher(message).replaceAll("");
        }
    }

    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
    /** Forge writes these to a file of its own, by the thousand. */
    private static final List<String> UNSHOWN = List.of("TRACE", "DEBUG");

    private Log4j() {}

    public static void publish(Names names, EventFeed events) {
        publish(names, events, _ -> {});
    }

    /**
     * Standard output stays the source until the first entry shows that this works.
     *
     * @param listener called on the thread that logs
     */
    public static void publish(Names names, EventFeed events, Consumer<Entry> listener) {
        if (!names.has("log")) {
            return;
        }
        // Log4j keeps one appender for each name, and a client's JVM has two feeds.
        String name = "mcrun-" + System.identityHashCode(events);
        Ref appender = names.type("Appender").implement(Map.of(
                "getName", _ -> name,
                "isStarted", _ -> true,
                "ignoreExceptions", _ -> true,
                "append", arguments -> {
                    events.takeOverLog();
                    append(arguments.getFirst(), events, listener);
                    return null;
                }));
        names.type("LogManager").call("getContext", names.loader(), false)
                .call("getRootLogger").call("addAppender", appender);
    }

    private static void append(Ref event, EventFeed events, Consumer<Entry> listener) {
        String level = event.call("getLevel").string();
        if (UNSHOWN.contains(level)) {
            return;
        }
        Entry entry = new Entry(level, event.call("getLoggerName").string(),
                String.valueOf(event.call("getMessage").call("getFormattedMessage")));
        StringWriter text = new StringWriter().append(entry.plainMessage());
        if (event.call("getThrown").value() instanceof Throwable thrown) {
            thrown.printStackTrace(new PrintWriter(text.append('\n')));
        }
        String thread = event.call("getThreadName").string();
        text.toString().lines().forEach(line -> events.publishLog(
                entry.level(), entry.logger(), thread, line));
        listener.accept(entry);
    }
}
