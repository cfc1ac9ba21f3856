package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.minestom.GameRoutes.Action;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.GameMode;

/** The actions that change the player: teleport, gamemode and ability. */
final class PlayerActions {
    private static final double ARRIVAL_TOLERANCE = 0.75;

    private PlayerActions() {}

    static void register(GameRoutes routes) {
        routes.addAction("teleport", PlayerActions::teleport);
        routes.addAction("gamemode", PlayerActions::gamemode);
        routes.addAction("ability", PlayerActions::ability);
    }

    private static Action teleport(Params body) {
        Vec to = Lookup.point(body, "to");
        Inputs.Look look = Inputs.look(body);
        return player -> {
            Pos before = player.getPosition();
            Pos target = before.withCoord(to);
            if (look != null) {
                target = target.withView(look.yaw(), look.pitch());
            }
            Lookup.loadChunk(player.getInstance(), target);
            player.teleport(target).join();
            Pos after = player.getPosition();
            double error = Math.hypot(after.x() - to.x(), after.z() - to.z());
            return object("before", Describe.exactPosition(before),
                    "after", Describe.exactPosition(after),
                    "horizontalError", error, "applied", error <= ARRIVAL_TOLERANCE);
        };
    }

    private static Action gamemode(Params body) {
        GameMode mode = GameMode.valueOf(Inputs.gameMode(body));
        return player -> {
            GameMode before = player.getGameMode();
            if (before != mode) {
                player.setGameMode(mode);
            }
            GameMode after = player.getGameMode();
            return object("before", before.name(), "after", after.name(),
                    "applied", after == mode, "changed", after != before);
        };
    }

    private static Action ability(Params body) {
        if (!body.has("flying") && !body.has("invulnerable")) {
            throw ApiError.badRequest("give flying, invulnerable or both");
        }
        boolean flying = body.bool("flying", false);
        boolean invulnerable = body.bool("invulnerable", false);
        return player -> {
            boolean wasFlying = player.isFlying();
            boolean wasInvulnerable = player.isInvulnerable();
            if (body.has("flying")) {
                player.setFlying(flying);
            }
            if (body.has("invulnerable")) {
                player.setInvulnerable(invulnerable);
            }
            return object("flyingBefore", wasFlying, "flyingAfter", player.isFlying(),
                    "invulnerableBefore", wasInvulnerable,
                    "invulnerableAfter", player.isInvulnerable());
        };
    }
}
