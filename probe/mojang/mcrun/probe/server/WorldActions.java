package mcrun.probe.server;

import static mcrun.probe.Json.object;

import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;
import mcrun.probe.server.GameRoutes.Action;

/**
 * The actions on blocks and entities. They call what the server calls for a client's packet, at
 * any distance, and report what came of it.
 */
record WorldActions(GameRoutes routes, Game game) {
    WorldActions(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.addAction("mine", this::mine);
        routes.addAction("place", this::place);
        routes.addAction("use", this::use);
        routes.addAction("attack", WorldActions::attack);
        routes.addAction("pick", this::pick);
    }

    private Action mine(Params body) {
        Cell cell = Inputs.cell(body, "pos");
        String face = Inputs.face(body);
        return player -> {
            Ref before = presentBlock(player, cell);
            player.get("gameMode").call("destroyBlock", game.position(cell));
            Ref after = game.state(player.call("level"), cell);
            return object("pos", cell, "face", face, "gamemode", Game.gameMode(player),
                    "blockBefore", game.block(before), "blockAfter", game.block(after),
                    "broken", !game.block(after).equals(game.block(before)));
        };
    }

    private Action place(Params body) {
        Cell cell = Inputs.cell(body, "pos");
        String face = Inputs.face(body);
        String hand = hand(body);
        return player -> {
            Ref level = player.call("level");
            Ref target = game.state(level, cell);
            Cell placedAt = target.call("canBeReplaced").bool() ? cell : cell.beside(face);
            Ref before = game.state(level, placedAt);
            Ref held = game.held(player, hand).call("copy");
            Ref result = game.click(player, hand, cell, face);
            Ref after = game.state(level, placedAt);
            return object("pos", cell, "face", face, "placedAt", placedAt, "hand", hand,
                    "held", game.item(held), "heldCount", Game.count(held),
                    "result", result.string(), "targetBlock", game.block(target),
                    "blockBefore", game.block(before), "blockAfter", game.block(after),
                    "changed", !after.equals(before),
                    "heldAfter", game.item(game.held(player, hand)));
        };
    }

    private Action use(Params body) {
        String hand = hand(body);
        return switch (body.choice("target", "block", "entity", "item")) {
            case "block" -> useBlock(hand, Inputs.cell(body, "pos"), Inputs.face(body));
            case "entity" -> useEntity(hand, body.integer("entityId"));
            default -> useItem(hand);
        };
    }

    private Action useBlock(String hand, Cell cell, String face) {
        return player -> object("target", "block", "pos", cell, "hand", hand,
                "result", game.click(player, hand, cell, face).string());
    }

    private Action useEntity(String hand, int id) {
        return player -> {
            Ref entity = Game.entity(player.call("level"), id);
            Ref atItsFeet = game.type("Vec3").create(0, 0, 0);
            Ref result = player.call("interactOn", entity, game.hand(hand), atItsFeet);
            return object("target", "entity", "entityId", id, "hand", hand,
                    "entityType", entity.call("getType").string(), "result", result.string());
        };
    }

    private Action useItem(String hand) {
        return player -> {
            Ref held = game.held(player, hand);
            String item = game.item(held);
            Ref result = player.get("gameMode")
                    .call("useItem", player, player.call("level"), held, game.hand(hand));
            return object("target", "item", "held", item, "result", result.string(),
                    "usingItem", player.call("isUsingItem").value());
        };
    }

    private static Action attack(Params body) {
        int id = body.integer("entityId");
        return player -> {
            Ref target = Game.entity(player.call("level"), id);
            if (!target.is("LivingEntity") || target.equals(player)
                    || target.call("isDeadOrDying").bool()) {
                throw ApiError.targetNotFound("entity " + id + " is not another living thing");
            }
            Ref before = target.call("getHealth");
            player.call("attack", target);
            Ref after = target.call("getHealth");
            return object("entityId", id, "entityType", target.call("getType").string(),
                    "healthBefore", before.value(), "healthAfter", after.value(),
                    "maxHealth", target.call("getMaxHealth").value(),
                    "damaged", after.real() < before.real());
        };
    }

    private Action pick(Params body) {
        Cell cell = Inputs.cell(body, "pos");
        boolean includeData = body.bool("includeData", true);
        return player -> {
            Ref state = presentBlock(player, cell);
            Ref item = state.call(
                    "getCloneItemStack", player.call("level"), game.position(cell), includeData);
            if (item.call("isEmpty").bool()) {
                throw ApiError.targetNotFound(game.block(state) + " has no item");
            }
            Ref inventory = player.call("getInventory");
            inventory.call("setItem", inventory.call("getSelectedSlot"), item);
            Ref held = game.held(player, "main_hand");
            return object("pos", cell, "block", game.block(state), "includeData", includeData,
                    "mainhand", game.item(held), "count", Game.count(held));
        };
    }

    private Ref presentBlock(Ref player, Cell cell) {
        Ref state = game.state(player.call("level"), cell);
        if (state.call("isAir").bool()) {
            throw ApiError.targetNotFound("there is only air at " + cell);
        }
        return state;
    }

    private static String hand(Params body) {
        return Inputs.isMainHand(body) ? "main_hand" : "off_hand";
    }
}
