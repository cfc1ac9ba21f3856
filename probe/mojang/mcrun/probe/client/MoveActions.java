package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Look;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Walking, turning and teleporting. */
final class MoveActions {
    private static final double ON_THE_SPOT = 0.75;
    private static final double A_STEP = 0.05;

    private final Client client;

    MoveActions(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/action/move", this::move);
        client.addPost("/action/look", this::look);
    }

    private Map<String, Object> look(Params body) throws InterruptedException {
        Look given = Inputs.look(body);
        Point at = given == null ? Inputs.point(body, "at") : null;
        Look look = client.now(() -> given == null ? client.toward(at) : given);
        inOneTick(() -> client.turn(look));
        return object("yaw", look.yaw(), "pitch", look.pitch());
    }

    /** The player's own tick tells the server. A second packet in one tick would get it kicked. */
    private void inOneTick(Runnable change) throws InterruptedException {
        int tick = client.now(() -> {
            change.run();
            return client.ticks();
        });
        client.require("run a tick; is it paused?", () -> client.ticks() != tick);
    }

    private Map<String, Object> move(Params body) throws InterruptedException {
        String mode = !body.has("mode") && body.has("to")
                ? "teleport" : body.choice("mode", "walk", "teleport", "server-teleport");
        Point to = body.has("to") || !mode.equals("walk") ? Inputs.point(body, "to") : null;
        Look look = Inputs.look(body);
        for (String manner : List.of("findPath", "sprint", "sneak", "untilTeleported")) {
            if (body.bool(manner, false)) {
                throw new ApiError(Code.UNSUPPORTED, "a real client has no " + manner);
            }
        }
        int millis = body.clamped("durationMs", to == null ? 600 : 5000, 100, 5000);
        double reach = body.has("reach") ? body.real("reach") : 0.8;
        Point from = client.now(this::place);
        Map<String, Object> data = switch (mode) {
            case "walk" -> walk(from, to, look, millis, reach);
            case "teleport" -> jump(from, to, look);
            default -> askServer(to);
        };
        return extend(data, "mode", mode, "from", Client.json(from));
    }

    private Map<String, Object> walk(Point from, Point to, Look look, int millis, double reach)
            throws InterruptedException {
        Ref forward = client.minecraft.get("options").get("keyUp");
        AtomicReference<Point> end = new AtomicReference<>();
        try {
            client.await(millis, () -> {
                end.set(place());
                boolean isThere = to != null && apart(end.get(), to) <= reach;
                forward.call("setDown", !isThere);
                if (look != null) {
                    client.turn(look);
                } else if (to != null && !isThere) {
                    client.player().call("setYRot", client.toward(to).yaw());
                }
                return isThere;
            });
        } finally {
            client.now(() -> forward.call("setDown", false));
        }
        double distance = apart(from, end.get());
        return client.now(() -> object("to", Client.json(end.get()), "durationMs", millis,
                "horizontalDistance", distance, "moved", distance > A_STEP,
                "yaw", client.player().call("getYRot").value(),
                "pitch", client.player().call("getXRot").value()));
    }

    private Map<String, Object> jump(Point from, Point to, Look look) throws InterruptedException {
        inOneTick(() -> {
            client.player().call("setPos", to.x(), to.y(), to.z());
            client.player().call("setDeltaMovement", 0.0, 0.0, 0.0);
            Optional.ofNullable(look).ifPresent(client::turn);
        });
        client.now(() -> new Verdict(client).ask()).await();
        return client.now(() -> {
            Point now = place();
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
                () -> Math.hypot(apart(place(), to), place().y() - to.y()) <= ON_THE_SPOT);
        Point now = client.now(this::place);
        return object("to", Client.json(to), "serverPosition", Client.json(now),
                "applied", isThere, "horizontalError", apart(now, to),
                "hint", isThere ? null : "the player may not be an operator");
    }

    private Point place() {
        return Client.point(client.player());
    }

    private static double apart(Point one, Point other) {
        return Math.hypot(one.x() - other.x(), one.z() - other.z());
    }
}
