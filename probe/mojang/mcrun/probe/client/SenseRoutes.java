package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.BlockStates;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** What the client knows of its player and of the world around it. */
final class SenseRoutes {
    private final Client client;
    private final Variants variants;

    SenseRoutes(Client client) {
        this.client = client;
        variants = new Variants(client.names);
    }

    void register() {
        client.add("/player/state", _ -> state());
        client.add("/player/inventory", request -> inventory(request.query().bool("own", false)));
        client.add("/item/mainhand", _ -> mainHand());
        client.add("/entity/list",
                request -> entities(request.query().integer("r", 32, 0, Integer.MAX_VALUE)));
        client.add("/world/block", request -> block(request.query()));
    }

    private Object state() {
        Ref player = client.player();
        Ref abilities = player.call("getAbilities");
        Point at = Client.point(player);
        String mode = client.mode();
        Map<String, Object> state = object("name", Client.name(player), "online", true,
                "gamemode", mode.toUpperCase(Locale.ROOT),
                "position", at.x() + "," + at.y() + "," + at.z(), "pos", Client.json(at),
                "dimension", Client.dimension(client.level()),
                "health", player.call("getHealth").value(),
                "maxHealth", player.call("getMaxHealth").value(),
                "food", player.call("getFoodData").call("getFoodLevel").value(),
                "flying", abilities.get("flying").value(),
                "invulnerable", abilities.get("invulnerable").value(),
                "onGround", player.call("onGround").value(),
                "sleeping", player.call("isSleeping").value(),
                "dead", player.call("isDeadOrDying").value());
        for (String each : List.of("survival", "creative", "adventure", "spectator")) {
            state.put(each, each.equals(mode));
        }
        return state;
    }

    private Object inventory(boolean isOwn) {
        if (!client.isInWorld()) {
            return object("opened", false, "error", "the client is not in a world");
        }
        Ref menu = client.player().get(isOwn ? "inventoryMenu" : "containerMenu");
        List<Object> slots = new ArrayList<>();
        for (Ref slot : menu.get("slots").list()) {
            Ref stack = slot.call("getItem");
            slots.add(object("index", slots.size(),
                    "containerSlot", slot.call("getContainerSlot").value(),
                    "x", slot.get("x").value(), "y", slot.get("y").value(),
                    "active", slot.call("isActive").value(),
                    "item", stack.call("isEmpty").bool()
                            ? null : extend(client.stack(stack), "variant", variants.of(stack))));
        }
        return object("opened", true, "menu", Client.className(menu), "slotCount", slots.size(),
                "slots", slots, "own", isOwn,
                "selectedSlot",
                client.player().call("getInventory").call("getSelectedSlot").value());
    }

    private Object mainHand() {
        if (!client.isInWorld() || client.held(true).call("isEmpty").bool()) {
            return object("found", false);
        }
        Ref stack = client.held(true);
        return object("found", true, "item", client.stack(stack).get("id"),
                "count", stack.call("getCount").value(),
                "barVisible", stack.call("isBarVisible").value(),
                "barWidth", stack.call("getBarWidth").value(),
                "barColor", stack.call("getBarColor").value());
    }

    private Object entities(int radius) {
        if (!client.isInWorld()) {
            return object("radius", radius, "inWorld", false, "count", 0, "entities", List.of());
        }
        Ref player = client.player();
        List<Ref> all = client.level().call("entitiesForRendering").list();
        List<Map<String, Object>> near = all.stream()
                .filter(entity -> !entity.equals(player) && distance(player, entity) <= radius)
                .sorted(Comparator.comparingDouble(entity -> distance(player, entity)))
                .map(entity -> describe(entity, player))
                .toList();
        return object("radius", radius, "inWorld", true, "scanned", all.size(),
                "count", near.size(), "entities", near, "origin", Client.json(Client.point(player)),
                "dimension", Client.dimension(client.level()));
    }

    private Map<String, Object> describe(Ref entity, Ref player) {
        Ref speed = entity.call("getDeltaMovement");
        Map<String, Object> described = object("id", entity.call("getId").value(),
                "type", entity.call("getType").string(),
                "uuid", entity.call("getUUID").string(),
                "distance", Client.round(distance(player, entity)),
                "pos", Client.json(Client.point(entity)),
                "velocity", Client.json(new Point(
                        speed.get("x").real(), speed.get("y").real(), speed.get("z").real())));
        if (entity.is("LivingEntity")) {
            described.put("health", entity.call("getHealth").value());
            described.put("dead", entity.call("isDeadOrDying").value());
        }
        return described;
    }

    private static double distance(Ref one, Ref other) {
        Point from = Client.point(one);
        Point to = Client.point(other);
        return Math.hypot(Math.hypot(to.x() - from.x(), to.z() - from.z()), to.y() - from.y());
    }

    private Object block(Params query) {
        Cell cell = Inputs.cell(query);
        String dimension = Client.dimension(client.level());
        String wanted = query.string("dim", dimension);
        if (!List.of(wanted, "minecraft:" + wanted).contains(dimension)) {
            throw ApiError.badRequest("the client sees only " + dimension);
        } else if (client.block(cell).equals("minecraft:void_air")) {
            throw ApiError.targetNotFound("the client has not been sent the block at " + cell);
        }
        String state = client.state(cell).string();
        return object("dim", dimension, "pos", cell, "block", client.block(cell),
                "state", state, "properties", BlockStates.properties(state));
    }
}
