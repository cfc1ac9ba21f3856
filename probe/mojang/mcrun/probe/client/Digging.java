package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;

/** Breaking a block, tick by tick, until the server has agreed that it is gone. */
final class Digging {
    private static final int QUICK_MILLIS = 500;

    private record Dug(
            String before, String after, int ticks, boolean isFinished, boolean isBroken) {}

    private final Client client;

    Digging(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/action/mine", this::mine);
        client.addSlow("/player/mine", request -> {
            Cell cell = Inputs.cell(request.query());
            Dug dug = dig(cell, "up", request.query().clamped("timeoutMs", 6000, 1000, 15_000));
            return extend(describe(cell, dug), "ticks", dug.ticks(), "broken", dug.isBroken());
        });
        client.addSlow("/player/break", request -> {
            Cell cell = Inputs.cell(request.query());
            return describe(cell, dig(cell, "up", QUICK_MILLIS));
        });
    }

    private static Map<String, Object> describe(Cell cell, Dug dug) {
        return object("pos", cell, "before", dug.before(), "after", dug.after());
    }

    private Map<String, Object> mine(Params body) throws InterruptedException {
        Cell cell = Inputs.cell(body, "pos");
        String face = Inputs.face(body);
        int millis = body.clamped("timeoutMs", 5000, 200, 30_000);
        String mode = client.now(() -> {
            client.requireMode("survival", "creative", "adventure");
            return client.mode();
        });
        Dug dug = dig(cell, face, millis);
        String what = dug.before() + " at " + cell;
        if (!dug.isBroken()) {
            throw dug.isFinished()
                    ? new ApiError(Code.REFUSED, "the server did not let the player break " + what)
                    : new ApiError(Code.TIMEOUT, what + " was not broken within " + millis + " ms");
        }
        return object("pos", Client.json(cell), "face", face, "block", dug.before(),
                "broken", true, "mode", mode, "ticks", dug.ticks());
    }

    private Dug dig(Cell cell, String face, int millis) throws InterruptedException {
        String before = client.now(() -> client.solidBlock(cell));
        // The server takes a swing that points elsewhere for a click in the air.
        client.inOneTick(() -> aim(cell, face));
        Verdict verdict = client.now(() -> new Verdict(client));
        List<Integer> ticks = new ArrayList<>();
        boolean isFinished = client.await(millis, () -> {
            if (client.block(cell).equals(before) && !ticks.contains(client.ticks())) {
                strike(ticks.isEmpty() ? "startDestroyBlock" : "continueDestroyBlock", cell, face);
                ticks.add(client.ticks());
            }
            return !client.block(cell).equals(before);
        });
        if (!isFinished) {
            client.now(() -> {
                client.gameMode().set("isDestroying", true);
                return client.gameMode().call("stopDestroyBlock");
            });
        }
        verdict.await();
        String after = client.now(() -> client.block(cell));
        return new Dug(before, after, ticks.size(), isFinished, !after.equals(before));
    }

    private void aim(Cell cell, String face) {
        client.turn(client.toward(HandActions.middle(cell, face)));
    }

    private void strike(String how, Cell cell, String face) {
        aim(cell, face);
        client.gameMode().call(how, client.position(cell), client.type("Direction").constant(face));
        client.swing();
        // Each tick would call the digging off, since no button is held.
        client.gameMode().set("isDestroying", false);
    }
}
