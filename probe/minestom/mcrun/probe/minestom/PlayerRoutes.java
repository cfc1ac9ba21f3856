package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mcrun.probe.Params;
import mcrun.probe.Request;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;

/** What the server knows of a player and of the entities around one. */
final class PlayerRoutes {
    private PlayerRoutes() {}

    static void register(GameRoutes routes) {
        routes.add("/player/state", PlayerRoutes::state);
        routes.add("/entity/list", PlayerRoutes::entities);
    }

    private static Object state(Request request) {
        Player player = Lookup.player(request.query());
        GameMode mode = player.getGameMode();
        return object("name", player.getUsername(), "online", player.isOnline(),
                "gamemode", mode.name(), "gamemodeId", mode.ordinal(),
                "creative", mode == GameMode.CREATIVE, "survival", mode == GameMode.SURVIVAL,
                "adventure", mode == GameMode.ADVENTURE, "spectator", mode == GameMode.SPECTATOR,
                "health", player.getHealth(),
                "maxHealth", player.getAttributeValue(Attribute.MAX_HEALTH),
                "food", player.getFood(),
                "dimension", player.getInstance().getDimensionName(),
                "position", Describe.exactPosition(player.getPosition()),
                "pos", Describe.point(player.getPosition()),
                "flying", player.isFlying(), "invulnerable", player.isInvulnerable(),
                "onGround", player.isOnGround(),
                "sleeping", player.getPlayerMeta().getBedInWhichSleepingPosition() != null,
                "dead", player.isDead());
    }

    private static Object entities(Request request) {
        Params query = request.query();
        int radius = query.integer("r", 32, 0, Integer.MAX_VALUE);
        Player player = Lookup.player(query);
        Set<Entity> all = player.getInstance().getEntities();
        List<Map<String, Object>> near = all.stream()
                .filter(entity -> entity != player && player.getDistance(entity) <= radius)
                .sorted(Comparator.comparingDouble(player::getDistance))
                .map(entity -> describe(entity, player))
                .toList();
        return object("player", player.getUsername(), "radius", radius, "scanned", all.size(),
                "count", near.size(), "entities", near);
    }

    private static Map<String, Object> describe(Entity entity, Player observer) {
        Pos at = entity.getPosition();
        return object("id", entity.getEntityId(), "type", Describe.type(entity),
                "uuid", entity.getUuid(), "distance", rounded(observer.getDistance(entity)),
                "pos", object("x", rounded(at.x()), "y", rounded(at.y()), "z", rounded(at.z())));
    }

    private static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
