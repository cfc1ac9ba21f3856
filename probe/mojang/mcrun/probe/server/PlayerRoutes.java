package mcrun.probe.server;

import static mcrun.probe.Json.object;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Look;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;
import mcrun.probe.server.GameRoutes.Action;

/** What the server knows of a player and of the entities around one, and what changes a player. */
record PlayerRoutes(GameRoutes routes, Game game) {
    private static final double ARRIVAL_TOLERANCE = 0.75;

    PlayerRoutes(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.add("/player/state", request -> state(game.player(request.query())));
        routes.add("/entity/list", request -> entities(request.query()));
        routes.addAction("teleport", PlayerRoutes::teleport);
        routes.addAction("gamemode", this::gamemode);
        routes.addAction("ability", PlayerRoutes::ability);
    }

    private Object state(Ref player) {
        String mode = Game.gameMode(player);
        Point at = Game.point(player);
        Ref abilities = player.call("getAbilities");
        return object("name", Game.name(player), "online", true, "gamemode", mode,
                "gamemodeId", game.type("GameType").constant(mode).call("getId").value(),
                "creative", mode.equals("CREATIVE"), "survival", mode.equals("SURVIVAL"),
                "adventure", mode.equals("ADVENTURE"), "spectator", mode.equals("SPECTATOR"),
                "health", player.call("getHealth").value(),
                "maxHealth", player.call("getMaxHealth").value(),
                "food", player.call("getFoodData").call("getFoodLevel").value(),
                "dimension", Game.dimension(player.call("level")),
                "position", Game.exactPosition(player),
                "pos", object("x", at.x(), "y", at.y(), "z", at.z()),
                "flying", abilities.get("flying").value(),
                "invulnerable", abilities.get("invulnerable").value(),
                "onGround", player.call("onGround").value(),
                "sleeping", player.call("isSleeping").value(),
                "dead", player.call("isDeadOrDying").value());
    }

    private Object entities(Params query) {
        int radius = query.integer("r", 32, 0, Integer.MAX_VALUE);
        Ref player = game.player(query);
        Point centre = Game.point(player);
        List<Ref> all = player.call("level").call("getAllEntities").list();
        List<Map<String, Object>> near = all.stream()
                .filter(entity -> !entity.equals(player) && distance(entity, centre) <= radius)
                .sorted(Comparator.comparingDouble(entity -> distance(entity, centre)))
                .map(entity -> describe(entity, centre))
                .toList();
        return object("player", Game.name(player), "radius", radius, "scanned", all.size(),
                "count", near.size(), "entities", near);
    }

    private static Map<String, Object> describe(Ref entity, Point observer) {
        Point at = Game.point(entity);
        return object("id", entity.call("getId").value(), "type", entity.call("getType").string(),
                "uuid", entity.call("getUUID").string(),
                "distance", rounded(distance(entity, observer)),
                "pos", object("x", rounded(at.x()), "y", rounded(at.y()), "z", rounded(at.z())));
    }

    private static double distance(Ref entity, Point from) {
        Point at = Game.point(entity);
        return Math.hypot(Math.hypot(at.x() - from.x(), at.z() - from.z()), at.y() - from.y());
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }

    private static Action teleport(Params body) {
        Point to = Inputs.point(body, "to");
        Look look = Inputs.look(body);
        return player -> {
            String before = Game.exactPosition(player);
            player.call("teleportTo", player.call("level"), to.x(), to.y(), to.z(), Set.of(),
                    look == null ? player.call("getYRot") : look.yaw(),
                    look == null ? player.call("getXRot") : look.pitch(), true);
            Point after = Game.point(player);
            double error = Math.hypot(after.x() - to.x(), after.z() - to.z());
            return object("before", before, "after", Game.exactPosition(player),
                    "horizontalError", error, "applied", distance(player, to) <= ARRIVAL_TOLERANCE);
        };
    }

    private Action gamemode(Params body) {
        String mode = Inputs.gameMode(body);
        return player -> {
            String before = Game.gameMode(player);
            game.setGameMode(player, mode);
            String after = Game.gameMode(player);
            return object("before", before, "after", after,
                    "applied", after.equals(mode), "changed", !after.equals(before));
        };
    }

    private static Action ability(Params body) {
        List<String> flags = List.of("flying", "invulnerable");
        if (flags.stream().noneMatch(body::has)) {
            throw ApiError.badRequest("give flying, invulnerable or both");
        }
        flags.forEach(flag -> body.bool(flag, false));
        return player -> {
            Ref abilities = player.call("getAbilities");
            Map<String, Object> reply = object();
            for (String flag : flags) {
                boolean before = abilities.get(flag).bool();
                abilities.set(flag, body.bool(flag, before));
                reply.put(flag + "Before", before);
            }
            player.call("onUpdateAbilities");
            flags.forEach(flag -> reply.put(flag + "After", abilities.get(flag).value()));
            return reply;
        };
    }
}
