package mcrun.probe.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mcrun.probe.EventFeed;
import mcrun.probe.Probe;
import mcrun.probe.TickTimes;
import mcrun.probe.loaders.Log4j;
import mcrun.probe.names.Ref;

/** What the probe does in every tick. The game has no events, so it looks at what has changed. */
final class Watch {
    private static final Pattern CHAT = Pattern.compile("(?:\\[Not Secure] )?<([^>]+)> (.*)");

    private final Game game;
    private final EventFeed events;
    private final TickTimes times;
    private final FakePlayers fakePlayers;
    /** Whether each of those online is dead. */
    private volatile Map<String, Boolean> last = Map.of();
    private boolean hasComplained;

    Watch(Game game, Probe probe, FakePlayers fakePlayers) {
        this.game = game;
        this.events = probe.events();
        this.times = new TickTimes(probe.routes());
        this.fakePlayers = fakePlayers;
    }

    @SuppressWarnings("unchecked")
    void begin(Ref server) {
        if (game.names().has("each-tick")) {
            List<Runnable> tickables = (List<Runnable>) server.get("tickables").value();
            ((Executor) server.value()).execute(() -> tickables.add(() -> {
                guarded(() -> timeLastTick(server));
                guarded(fakePlayers::tick);
                compareWithLast();
            }));
        }
    }

    void compareWithLast() {
        if (game.names().has("player-events")) {
            guarded(this::publishChanges);
        }
    }

    /** The server logs what players say. A team's prefix and suffix stand around the name. */
    void overhear(Log4j.Entry entry) {
        Matcher chat = CHAT.matcher(entry.plainMessage());
        if (chat.matches()) {
            last.keySet().stream()
                    .filter(chat.group(1)::contains)
                    .reduce((one, other) -> other.length() > one.length() ? other : one)
                    .ifPresent(name ->
                            events.publish("chat", "player", name, "message", chat.group(2)));
        }
    }

    private void publishChanges() {
        Map<String, Boolean> now = new LinkedHashMap<>();
        game.players().forEach(it -> now.put(Game.name(it), it.call("isDeadOrDying").bool()));
        last.keySet().stream()
                .filter(name -> !now.containsKey(name))
                .forEach(name -> events.publish("quit", "player", name));
        now.forEach((name, isDead) -> {
            if (!last.containsKey(name)) {
                events.publish("join", "player", name);
            } else if (isDead && !last.get(name)) {
                events.publish("death", "player", name);
            }
        });
        last = now;
    }

    private void timeLastTick(Ref server) {
        if (game.names().has("/tick/times")) {
            long[] nanos = (long[]) server.call("getTickTimesNanos").value();
            int previous = server.call("getTickCount").integer() - 1;
            times.add(nanos[Math.floorMod(previous, nanos.length)] / 1e6);
        }
    }

    /** What is thrown inside a tick would crash the server. */
    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError fault) {
            if (!hasComplained) {
                hasComplained = true;
                System.err.println("mcrun probe failed inside a tick:");
                fault.printStackTrace();
            }
        }
    }
}
