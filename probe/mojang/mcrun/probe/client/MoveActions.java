package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;
import static mcrun.probe.client.Track.apart;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Look;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;

/** Turning and teleporting, and the way to a walk. */
final class MoveActions {
    private static final double ON_THE_SPOT = 0.75;

    private final Client client;
    private final Legs legs;

    MoveActions(Client client) {
        this.client = client;
        legs = new Legs(client);
    }

    void register() {
        client.addPost("/action/move", this::move);
        client.addPost("/action/look", this::look);
        legs.register();
    }

    private Map<String, Object> look(Params body) throws InterruptedException {
        Look given = Inputs.look(body);
        Point at = given == null ? Inputs.point(body, "at") : null;
        Look look = client.now(() -> given == null ? client.toward(at) : given);
        client.inOneTick(() -> client.turn(look));
        return object("yaw", look.yaw(), "pitch", look.pitch());
    }

    private Map<String, Object> move(Params body) throws InterruptedException {
        String mode = !body.has("mode") && body.has("to")
                ? "teleport" : body.choice("mode", "walk", "teleport", "server-teleport");
        if (mode.equals("walk")) {
            return extend(legs.walk(body), "mode", mode);
        }
        Point to = Inputs.point(body, "to");
        Look look = Inputs.look(body);
        Point from = client.now(client::place);
        Map<String, Object> data = mode.equals("teleport") ? leap(from, to, look) : askServer(to);
        return extend(data, "mode", mode, "from", Client.json(from));
    }

    private Map<String, Object> leap(Point from, Point to, Look look) throws InterruptedException {
        client.inOneTick(() -> {
            client.player().call("setPos", to.x(), to.y(), to.z());
            client.player().call("setDeltaMovement", 0.0, 0.0, 0.0);
            Optional.ofNullable(look).ifPresent(client::turn);
        });
        client.now(() -> new Verdict(client).ask()).await();
        return client.now(() -> {
            Point now = client.place();
            boolean isAccepted = apart(now, to) <= ON_THE_SPOT;
            return object("after", object("position", Client.json(now),
                            "onGround", client.player().call("onGround").value()),
                    "serverAccepted", isAccepted, "horizontalError", apart(now, to),
                    "verticalDrift", Math.abs(now.y() - to.y()),
                    "snappedBack", isAccepted ? null : apart(now, from) <= ON_THE_SPOT,
                    "hint", isAccepted
                            ? null : "the server undoes long jumps; use server-teleport");
        });
    }

    private Map<String, Object> askServer(Point to) throws InterruptedException {
        String command = String.format(Locale.ROOT, "tp @s %f %f %f", to.x(), to.y(), to.z());
        client.now(() -> client.player().get("connection").call("sendCommand", command));
        boolean isThere = client.await(Client.ANSWER_MILLIS,
                () -> Track.distance(client.place(), to) <= ON_THE_SPOT);
        Point now = client.now(client::place);
        return object("to", Client.json(to), "serverPosition", Client.json(now),
                "applied", isThere, "horizontalError", apart(now, to),
                "hint", isThere ? null : "the player may not be an operator");
    }
}
