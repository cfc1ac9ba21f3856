package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Look;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Walking, jumping and sneaking, by the game's own key bindings. */
final class Legs {
    private static final double A_STEP = 0.05;
    private static final double A_STOREY = 1;
    private static final int LONGEST_MILLIS = 5000;
    private static final int LONGEST_UNTIL_TELEPORTED_MILLIS = 120_000;

    /** @param to null to go straight ahead */
    private record Walk(Point to, Look look, int millis, double reach, boolean untilTeleported,
            boolean sprints, boolean sneaks) {
        boolean isInLine(Point place) {
            return to != null && Track.apart(place, to) <= reach;
        }

        boolean isThere(Point place) {
            return isInLine(place) && Math.abs(place.y() - to.y()) <= A_STOREY;
        }
    }

    private final Client client;
    /** That of the move which has the keys. One whose caller has given up yields to the next. */
    private Track leader;
    /** The keys that it has pressed. Those that the test holds itself are left alone. */
    private final Set<String> borrowed = new HashSet<>();

    Legs(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/action/jump", _ -> jump());
        client.addPost("/action/sneak", body -> sneak(body.bool("sneak", true)));
    }

    Map<String, Object> walk(Params body) throws InterruptedException {
        Walk walk = read(body);
        catchUp();
        Track track = takeOver();
        try {
            client.await(
                    walk.millis(), () -> leader != track || track.isInterrupted() || step(walk));
        } finally {
            letGo(track);
        }
        // The last step may yet earn a teleport.
        Verdict.settle(client);
        return client.now(() -> {
            Point end = client.place();
            double distance = Track.apart(track.start, end);
            return object("from", Client.json(track.start), "to", Client.json(end),
                    "durationMs", walk.millis(),
                    "horizontalDistance", distance, "moved", distance > A_STEP,
                    "yaw", client.player().call("getYRot").value(),
                    "pitch", client.player().call("getXRot").value(),
                    "teleported", track.isTeleported(),
                    "arrived", walk.to() == null ? null : walk.isThere(end),
                    "stuck", walk.isInLine(end) && !walk.isThere(end) && isOnGround());
        });
    }

    private static Walk read(Params body) {
        boolean untilTeleported = body.bool("untilTeleported", false);
        Point to = body.has("to") || untilTeleported ? Inputs.point(body, "to") : null;
        int longest = untilTeleported ? LONGEST_UNTIL_TELEPORTED_MILLIS : LONGEST_MILLIS;
        Walk walk = new Walk(to, Inputs.look(body),
                body.clamped("durationMs", to == null ? 600 : LONGEST_MILLIS, 100, longest),
                body.has("reach") ? body.real("reach") : 0.8,
                untilTeleported, body.bool("sprint", false), body.bool("sneak", false));
        if (walk.sprints() && walk.sneaks()) {
            throw ApiError.badRequest("a player cannot both sprint and sneak");
        } else if (body.bool("findPath", false)) {
            throw new ApiError(Code.UNSUPPORTED, "a real client has no findPath");
        }
        return walk;
    }

    /** Sets the keys for one frame, and says whether the walk is over. */
    private boolean step(Walk walk) {
        Point place = client.place();
        boolean goes = !walk.isInLine(place);
        if (walk.look() != null) {
            client.turn(walk.look());
        } else if (walk.to() != null && goes) {
            client.player().call("setYRot", client.toward(walk.to()).yaw());
        }
        borrow("keyUp", goes);
        borrow("keySprint", goes && walk.sprints());
        borrow("keyShift", walk.sneaks());
        borrow("keyJump", goes && walk.to() != null && mustRise());
        return !goes && !walk.untilTeleported() && (walk.isThere(place) || isOnGround());
    }

    /** To press the key anew in the air would make a creative player fly. */
    private boolean mustRise() {
        return client.player().call("isInWater").bool()
                || client.player().get("horizontalCollision").bool()
                        && (isOnGround() || key("keyJump").call("isDown").bool());
    }

    private Map<String, Object> jump() throws InterruptedException {
        catchUp();
        if (!client.await(Client.ANSWER_MILLIS, this::isOnGround)) {
            throw ApiError.badRequest("the player is not on the ground");
        }
        Track track = takeOver();
        try {
            client.inOneTick(() -> borrow("keyJump", true));
        } finally {
            letGo(track);
        }
        client.require("land", () -> track.isInterrupted() || isOnGround());
        Verdict.settle(client);
        return client.now(() -> {
            if (track.rise() <= 0 && !track.isInterrupted()) {
                throw ApiError.badRequest("the player cannot jump here");
            }
            return object("from", Client.json(track.start), "to", Client.json(client.place()),
                    "height", track.rise(), "onGround", isOnGround(),
                    "teleported", track.isTeleported());
        });
    }

    private Map<String, Object> sneak(boolean sneaks) throws InterruptedException {
        client.inOneTick(() -> hold("keyShift", sneaks));
        Verdict.settle(client);
        return client.now(() -> object("sneaking", client.player().call("isShiftKeyDown").value()));
    }

    /** A teleport that is already on its way is none of the next move's. */
    private void catchUp() throws InterruptedException {
        // Outside a world this is the 404, where settling would wait for one.
        client.now(client::player);
        Verdict.settle(client);
    }

    private Track takeOver() throws InterruptedException {
        return client.now(() -> {
            giveBack();
            leader = new Track(client);
            return leader;
        });
    }

    private void letGo(Track track) throws InterruptedException {
        client.now(() -> {
            if (leader == track) {
                giveBack();
            }
            return null;
        });
    }

    private void giveBack() {
        List.copyOf(borrowed).forEach(name -> borrow(name, false));
    }

    private void borrow(String name, boolean down) {
        if (down && !key(name).call("isDown").bool()) {
            borrowed.add(name);
            hold(name, true);
        } else if (!down && borrowed.remove(name)) {
            hold(name, false);
        }
    }

    private void hold(String name, boolean down) {
        Ref key = key(name);
        if (key.call("isDown").bool() != down) {
            key.call("setDown", down);
        }
        // A key that the options make a toggle takes no notice of a release.
        if (key.call("isDown").bool() != down) {
            key.call("setDown", true);
        }
    }

    private Ref key(String name) {
        return client.minecraft.get("options").get(name);
    }

    private boolean isOnGround() {
        return client.player().call("onGround").bool();
    }
}
