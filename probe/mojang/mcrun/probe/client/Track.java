package mcrun.probe.client;

import mcrun.probe.Inputs.Point;
import mcrun.probe.names.Ref;

/**
 * Follows the player from frame to frame, on the render thread. The probe hears no packets, so a
 * teleport is a move that the player's speed cannot explain, or a new player in a new world.
 */
final class Track {
    /** In blocks. A step up is instant, and friction has its share before the speed is read. */
    private static final double SLACK = 0.6;
    private static final double FRICTION = 2;

    final Point start;
    private final Client client;
    private final Ref player;
    private Point place;
    private double speed;
    private double peak;
    private int tick;
    private boolean isTeleported;

    Track(Client client) {
        this.client = client;
        player = client.player();
        start = client.place();
        place = start;
        peak = start.y();
        speed = speed();
        tick = client.ticks();
    }

    /** Looks again, and says whether the player has died, left or been teleported. */
    boolean isInterrupted() {
        if (!client.isInWorld() || player.call("isDeadOrDying").bool()) {
            return true;
        }
        Point now = client.place();
        double ownReach = (client.ticks() - tick) * (FRICTION * Math.max(speed, speed()) + SLACK);
        isTeleported |= !client.player().equals(player) || distance(place, now) > ownReach + SLACK;
        peak = isTeleported ? peak : Math.max(peak, now.y());
        place = now;
        speed = speed();
        tick = client.ticks();
        return isTeleported;
    }

    boolean isTeleported() {
        return isInterrupted() && isTeleported;
    }

    /** How high above its start the player has been seen. */
    double rise() {
        return peak - start.y();
    }

    static double distance(Point one, Point other) {
        return Math.hypot(apart(one, other), one.y() - other.y());
    }

    /** On the map. */
    static double apart(Point one, Point other) {
        return Math.hypot(one.x() - other.x(), one.z() - other.z());
    }

    private double speed() {
        return player.call("getDeltaMovement").call("length").real();
    }
}
