package mcrun.sandbox;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import net.minestom.server.MinecraftServer;
import org.slf4j.event.Level;

/** Writes lines to standard output in the format of the vanilla server. */
public final class Log {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss");

    private Log() {}

    public static void info(String message) {
        write(Level.INFO, message, null);
    }

    public static void warn(String message) {
        write(Level.WARN, message, null);
    }

    static void error(String message) {
        write(Level.ERROR, message, null);
    }

    public static void error(String message, Throwable cause) {
        write(Level.ERROR, message, cause);
    }

    static void write(Level level, String message, Throwable cause) {
        StringWriter text = new StringWriter();
        text.write("[" + CLOCK.format(LocalTime.now()) + "] [" + threadName() + "/" + level + "]: "
                + message + "\n");
        if (cause != null) {
            cause.printStackTrace(new PrintWriter(text));
        }
        // Bytes, so that the output is UTF-8 whatever the locale.
        System.out.writeBytes(text.toString().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }

    /** Minestom's tick threads take turns at the work of vanilla's one. */
    private static String threadName() {
        String name = Thread.currentThread().getName();
        if (name.startsWith(MinecraftServer.THREAD_NAME_TICK)) {
            return "Server thread";
        }
        return name.isEmpty() ? "Worker" : name;
    }
}
