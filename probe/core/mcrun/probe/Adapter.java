package mcrun.probe;

import java.util.Map;

/** The part of the probe that knows one kind of game. */
public interface Adapter {
    /**
     * Returns once the game can be used. Registers routes, publishes the game's events from now
     * on, and has the game's main thread serve {@link GameThread}.
     */
    void attach(Probe probe, Thread main) throws InterruptedException, ReflectiveOperationException;

    /** The game's part of /status. It must not wait for the game thread. */
    Map<String, Object> status();
}
