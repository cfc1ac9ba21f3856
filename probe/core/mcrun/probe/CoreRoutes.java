package mcrun.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The routes that are the same in every game. None of them needs the game thread. */
final class CoreRoutes {
    private static final String ACTION_PREFIX = "/action/";
    private static final int MAX_LOG_LINES = 1000;
    private static final int MAX_WAIT_MILLIS = 30_000;

    private final long startedAt = System.currentTimeMillis();
    private final Routes routes;
    private final EventFeed events;
    private final Adapter adapter;

    private CoreRoutes(Probe probe, Adapter adapter) {
        this.routes = probe.routes();
        this.events = probe.events();
        this.adapter = adapter;
    }

    static void register(Probe probe, Adapter adapter) {
        CoreRoutes core = new CoreRoutes(probe, adapter);
        probe.routes().add("/status", request -> core.status());
        probe.routes().add("/events", core::events);
        probe.routes().add("/log/tail", request -> Json.object("lines", core.logs(request, 100)));
        probe.routes().add("/run/dump", core::dump);
    }

    private Object status() {
        List<String> paths = routes.paths();
        List<String> actions = paths.stream()
                .filter(path -> path.startsWith(ACTION_PREFIX))
                .map(path -> path.substring(ACTION_PREFIX.length()))
                .toList();
        return Json.extend(adapter.status(), "actions", actions, "routes", paths);
    }

    private Object events(Request request) throws InterruptedException {
        Params query = request.query();
        int wait = Math.min(query.integer("waitMs", 0, 0, Integer.MAX_VALUE), MAX_WAIT_MILLIS);
        if (!query.has("since")) {
            return Json.object(
                    "cursor", events.cursor(), "dropped", 0, "more", false, "events", List.of());
        }
        // A cursor from the future belongs to another run of the game.
        return events.read(query.whole("since", 0, events.cursor()), wait);
    }

    private Object logs(Request request, int defaultCount) {
        return events.tail("log", request.query().clamped("n", defaultCount, 1, MAX_LOG_LINES));
    }

    private Object dump(Request request) throws IOException {
        Map<String, Object> status = adapter.status();
        String runId = "run-" + startedAt;
        Path file = Path.of(".mcdev", "runs", runId,
                "snapshot-" + System.currentTimeMillis() + ".json").toAbsolutePath();
        Map<String, Object> dump = Json.object("runId", runId, "startedAt", startedAt,
                "tick", status.get("tick"), "gameTime", status.get("gameTime"),
                "frozen", status.get("frozen"), "logs", logs(request, 500), "path", file);
        Files.createDirectories(file.getParent());
        Files.writeString(file, Json.write(dump));
        return dump;
    }
}
