package mcrun.probe;

import java.util.Map;

/** The part of the probe that knows one kind of game. */
public interface Adapter {
    /**
     * Called once the game accepts players. Registers routes, publishes the game's events from
     * now on, and has the game thread serve {@link GameThread}.
     */
    void attach(Probe probe);

    /** The game's part of /status. It must not wait for the game thread. */
    Map<String, Object> status();
}
