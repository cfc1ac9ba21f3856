package mcrun.probe.server;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import mcrun.probe.ApiError;
import mcrun.probe.BlockStates;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Reading and breaking blocks, and the items that lie around them. */
record WorldRoutes(GameRoutes routes, Game game) {
    private static final int DROP_RADIUS = 3;

    WorldRoutes(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.add("/world/block", request -> block(request.query()));
        routes.add("/world/break", request -> remove(request.query()));
        routes.add("/world/mine", request -> mine(request.query()));
        routes.add("/items", request -> items(request.query()));
    }

    private Object block(Params query) {
        Cell cell = Inputs.cell(query);
        Ref level = game.level(query);
        Ref position = game.position(cell);
        Ref state = game.state(level, cell);
        String data = level.call("getBlockEntity", position).optional()
                .map(it -> it.call("saveWithoutMetadata", game.server().call("registryAccess")))
                .map(Ref::string)
                .orElse(null);
        Ref up = game.type("Direction").constant("up");
        return object("dim", Game.dimension(level), "pos", cell, "block", game.block(state),
                "state", state.string(), "properties", BlockStates.properties(state.string()),
                "blockEntity", data,
                "analog", game.names().has("analog")
                        ? state.call("getAnalogOutputSignal", level, position, up).value() : null);
    }

    private Object remove(Params query) {
        Cell cell = Inputs.cell(query);
        Ref level = game.level(query);
        Ref before = game.state(level, cell);
        level.call("destroyBlock", game.position(cell), true);
        return extend(drops(level, cell, DROP_RADIUS), "pos", cell,
                "blockBefore", game.block(before),
                "removed", !game.state(level, cell).equals(before));
    }

    /** Breaks a block as a survival player, so that tools, drops and protections apply. */
    private Object mine(Params query) {
        Cell cell = Inputs.cell(query);
        Ref player = game.findPlayer(query).orElse(null);
        if (player == null) {
            return object("pos", cell, "found", false, "error", Inputs.absence(query));
        }
        Ref level = player.call("level");
        if (query.has("dim") && !game.level(query).equals(level)) {
            throw ApiError.badRequest(Game.name(player) + " is in another dimension");
        }
        Ref before = game.state(level, cell);
        inSurvival(player, () -> player.get("gameMode").call("destroyBlock", game.position(cell)));
        Ref after = game.state(level, cell);
        return extend(drops(level, cell, DROP_RADIUS), "pos", cell, "player", Game.name(player),
                "before", game.block(before), "after", game.block(after),
                "removed", !after.equals(before));
    }

    private void inSurvival(Ref player, Runnable work) {
        String mode = Game.gameMode(player);
        Ref abilities = player.call("getAbilities");
        Ref flying = abilities.get("flying");
        game.setGameMode(player, "survival");
        try {
            work.run();
        } finally {
            game.setGameMode(player, mode);
            abilities.set("flying", flying);
            player.call("onUpdateAbilities");
        }
    }

    private Object items(Params query) {
        Cell cell = Inputs.cell(query);
        int radius = query.clamped("r", 4, 1, 16);
        return extend(drops(game.level(query), cell, radius), "pos", cell, "radius", radius);
    }

    private Map<String, Object> drops(Ref level, Cell at, int radius) {
        Ref cube = game.type("AABB").create(at.x() - radius, at.y() - radius, at.z() - radius,
                at.x() + radius + 1, at.y() + radius + 1, at.z() + radius + 1);
        List<Ref> entities = level.call("getEntitiesOfClass", game.type("ItemEntity"), cube).list();
        return game.drops(entities.stream().map(entity -> entity.call("getItem")).toList());
    }
}
