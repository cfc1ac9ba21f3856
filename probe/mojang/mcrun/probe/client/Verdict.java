package mcrun.probe.client;

import java.util.Map;
import java.util.concurrent.Callable;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.names.Ref;

/**
 * The client shows what it expects of a click at once, and takes it back if the server disagrees.
 * The server numbers such clicks off, and only then is the client's world the truth.
 */
final class Verdict {
    /** Below every world, so that keeping it in doubt changes nothing. */
    private static final Cell NOWHERE = new Cell(0, -2047, 0);

    private final Client client;
    private final Ref level;
    private final Ref predictions;
    private final int sequence;

    /** For the render thread, before the deed. */
    Verdict(Client client) {
        this.client = client;
        level = client.level();
        predictions = level.get("blockStatePredictionHandler");
        sequence = predictions.call("currentSequence").integer();
    }

    /** For the render thread, right after the deed, which may have predicted nothing itself. */
    Verdict expect() {
        if (predictions.call("currentSequence").integer() != sequence) {
            predictions.call("retainKnownServerState",
                    client.position(NOWHERE), client.state(NOWHERE), client.player());
        }
        return this;
    }

    /** For the render thread, after a deed without a number: sends one that does nothing. */
    Verdict ask() {
        predictions.call("startPredicting").call("close");
        client.send(client.type("ServerboundPlayerActionPacket").create(
                client.type("PlayerAction").constant("ABORT_DESTROY_BLOCK"),
                client.position(NOWHERE),
                client.type("Direction").constant("DOWN"), predictions.call("currentSequence")));
        return expect();
    }

    void await() throws InterruptedException {
        client.require("get the server's answer", this::isIn);
    }

    /**
     * Returns when the server has dealt with all that the client has sent, and the client with its
     * answers. The server heeds no player that is dead or still loading the terrain.
     */
    static void settle(Client client) throws InterruptedException {
        Callable<Boolean> hasArrived = () -> client.isInWorld()
                ? !client.screen().is("LevelLoadingScreen")
                : client.screen().is("DisconnectedScreen") || client.screen().is("TitleScreen");
        client.require("load the terrain", hasArrived);
        Verdict verdict = client.now(() -> client.isInWorld() ? new Verdict(client).ask() : null);
        client.require("get the server's answer", () -> verdict == null || verdict.isIn()
                || client.player().call("isDeadOrDying").bool());
        client.require("load the terrain", hasArrived);
    }

    private boolean isIn() {
        return !level.equals(client.minecraft.get("level"))
                || ((Map<?, ?>) predictions.get("serverVerifiedStates").value()).isEmpty();
    }
}
