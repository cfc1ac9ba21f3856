package mcrun.probe;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;

/** The entry point of {@code -javaagent}. Whatever goes wrong here, the game starts. */
public final class Agent {
    private static final int DEFAULT_DEADLINE_MILLIS = 10_000;
    private static final String SERVER_PORT = "MCRUN_PROBE_PORT";
    private static final String CLIENT_PORT = "MCRUN_PROBE_CLIENT_PORT";

    private Agent() {}

    /** A client's JVM gets a probe for each side, if it is given a port for each. */
    public static void premain(String arguments, Instrumentation instrumentation) {
        try {
            String token = System.getenv("MCRUN_PROBE_TOKEN");
            if (token == null || token.isBlank()) {
                throw new IllegalArgumentException("MCRUN_PROBE_TOKEN is not set");
            }
            Threads.use(instrumentation);
            boolean isClient = System.getenv(CLIENT_PORT) != null;
            if (isClient) {
                start("client", setting(CLIENT_PORT, 0, 65535), token);
            }
            if (!isClient || System.getenv(SERVER_PORT) != null) {
                start("server", setting(SERVER_PORT, 0, 65535), token);
            }
        } catch (IllegalArgumentException e) {
            stayOff(e.getMessage());
        }
    }

    private static void start(String side, int port, String token) {
        int deadline =
                setting("MCRUN_PROBE_DEADLINE_MS", DEFAULT_DEADLINE_MILLIS, Integer.MAX_VALUE);
        EventFeed events = new EventFeed();
        LogCapture.install(events);

        // HttpServer's threads are daemons only if the thread that starts it is one.
        Thread thread = new Thread(
                () -> run(new Probe(events, Duration.ofMillis(deadline)), side, port, token),
                "mcrun-probe");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run(Probe probe, String side, int port, String token) {
        ProbeServer server;
        try {
            // A build tool's own JVMs get the agent too, and must leave the port to the game.
            if (System.getenv("MCRUN_PROBE_LATE") != null) {
                Adapters.awaitThread(side);
            }
            server = new ProbeServer(probe.routes(), port, token);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            stayOff("cannot listen on 127.0.0.1:" + port + ": " + e);
            return;
        }
        try {
            server.warmUp();
            CoreRoutes.register(probe, Adapters.awaitGame(probe, side));
            server.open();
            System.out.println("mcrun probe listening on 127.0.0.1:" + server.port());
        } catch (Exception | LinkageError e) {
            server.close();
            stayOff("cannot attach to the game: " + (e instanceof ApiError ? e.getMessage() : e));
        }
    }

    private static int setting(String name, int fallback, int maximum) {
        String text = System.getenv(name);
        if (text == null || text.isEmpty()) {
            return fallback;
        }
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) > maximum) {
            throw new IllegalArgumentException(name + " must be a number up to " + maximum);
        }
        return Integer.parseInt(text);
    }

    private static void stayOff(String reason) {
        System.err.println("mcrun probe is off: " + reason);
    }
}
