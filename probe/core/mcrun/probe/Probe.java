package mcrun.probe;

import java.time.Duration;

/** What the core offers an adapter. */
public record Probe(Routes routes, EventFeed events, GameThread gameThread) {
    Probe(EventFeed events, Duration deadline) {
        this(new Routes(), events, new GameThread(deadline));
    }
}
