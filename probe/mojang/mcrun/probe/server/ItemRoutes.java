package mcrun.probe.server;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Recipes, loot and items, as the game's data has them. */
record ItemRoutes(GameRoutes routes, Game game) {
    ItemRoutes(GameRoutes routes) {
        this(routes, routes.game);
    }

    void register() {
        routes.add("/recipe", request -> describe(request.query().string("id")));
        routes.add("/craft", request -> craft(request.query()));
        routes.add("/loot", request -> loot(request.query()));
        routes.add("/item", request -> durabilityBar(request.query()));
    }

    private Object describe(String id) {
        if (game.identifier(id).isEmpty()) {
            return object("id", id, "found", false, "error", "malformed id: " + id);
        }
        Optional<Ref> recipe = recipe(id);
        Map<String, Object> reply = recipe.flatMap(this::result).map(game::stack).orElse(object());
        return extend(reply, "id", id, "found", recipe.isPresent());
    }

    private Object craft(Params query) {
        String id = query.string("recipe");
        Ref recipe = recipe(id).orElse(null);
        Ref player = game.findPlayer(query).orElse(null);
        Map<String, Object> reply = object("recipe", id, "found", recipe != null, "crafted", false);
        if (recipe == null) {
            return extend(reply, "error", "no such recipe: " + id);
        }
        if (player == null) {
            return extend(reply, "error", Inputs.absence(query));
        }
        return craft(recipe, player, extend(reply, "player", Game.name(player)));
    }

    /** Chooses every item before it takes one, so that a failure takes nothing. */
    private Object craft(Ref recipe, Ref player, Map<String, Object> reply) {
        List<Ref> ingredients = recipe.call("placementInfo").call("ingredients").list();
        Ref result = result(recipe).filter(_ -> !ingredients.isEmpty()).orElseThrow(() ->
                new ApiError(Code.UNSUPPORTED, "the recipe has no fixed ingredients and result"));
        Ref inventory = player.call("getInventory");
        List<Ref> stacks = inventory.call("getNonEquipmentItems").list();
        List<Ref> chosen = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < ingredients.size(); i++) {
            Ref ingredient = ingredients.get(i);
            String label = "ingredient " + (i + 1) + " of " + ingredients.size();
            stacks.stream()
                    .filter(stack -> Game.count(stack) > chosen.stream()
                            .filter(taken -> taken.value() == stack.value()).count())
                    .filter(stack -> ingredient.call("test", stack).bool())
                    .findFirst()
                    .ifPresentOrElse(chosen::add, () -> missing.add(label));
        }
        if (!missing.isEmpty()) {
            return extend(reply, "missing", missing);
        }
        extend(reply, "crafted", true, "result", game.stack(result), "consumed",
                chosen.stream().map(it -> object("item", game.item(it), "count", 1)).toList());
        chosen.forEach(stack -> stack.call("shrink", 1));
        inventory.call("add", result);
        if (!result.call("isEmpty").bool()) {
            player.call("spawnAtLocation", player.call("level"), result);
        }
        player.get("containerMenu").call("broadcastChanges");
        return reply;
    }

    private Optional<Ref> recipe(String id) {
        Ref recipes = game.type("Registries").get("RECIPE");
        Ref manager = game.server().call("getRecipeManager");
        return game.identifier(id)
                .map(name -> game.type("ResourceKey").call("create", recipes, name))
                .flatMap(key -> manager.call("byKey", key).optional())
                .map(holder -> holder.call("value"));
    }

    /** A stack of its own, unless the result depends on what goes in. */
    private Optional<Ref> result(Ref recipe) {
        Ref context = game.type("SlotDisplayContext")
                .call("fromLevel", game.server().call("overworld"));
        return recipe.call("display").list().stream().findFirst()
                .map(shown -> shown.call("result").call("resolveForFirstStack", context))
                .filter(stack -> !stack.call("isEmpty").bool())
                .map(stack -> stack.call("copy"));
    }

    private Object loot(Params query) {
        String id = query.string("block");
        Ref position = game.position(Inputs.cell(query));
        Ref block = game.registered("BLOCK", id).orElse(null);
        if (block == null) {
            return object("block", id, "found", false);
        }
        Ref drops = game.type("Block").call("getDrops", block.call("defaultBlockState"),
                game.server().call("overworld"), position, null, null,
                game.type("ItemStack").get("EMPTY"));
        return extend(game.drops(drops.list()), "block", id, "found", true);
    }

    private Object durabilityBar(Params query) {
        String id = query.string("item");
        Ref item = game.registered("ITEM", id).orElse(null);
        if (item == null) {
            return object("item", id, "found", false);
        }
        Ref stack = query.has("nbt")
                ? parse(id, query.string("nbt").strip())
                : game.type("ItemStack").create(item, 1);
        return object("item", id, "found", true,
                "visible", item.call("isBarVisible", stack).value(),
                "width", item.call("getBarWidth", stack).value(),
                "color", item.call("getBarColor", stack).value());
    }

    /** The text may leave out its braces, and the id. */
    private Ref parse(String id, String snbt) {
        String members = snbt.startsWith("{") ? snbt.substring(1) : snbt + "}";
        return decode("{" + members)
                .or(() -> decode("{id:\"" + id + "\"," + members))
                .orElseThrow(() -> ApiError.badRequest("nbt is not an item stack"));
    }

    private Optional<Ref> decode(String snbt) {
        Ref tag;
        try {
            tag = game.type("TagParser").call("parseCompoundFully", snbt);
        } catch (IllegalStateException e) {
            throw ApiError.badRequest("nbt is malformed: " + e.getMessage());
        }
        Ref format = game.server().call("registryAccess")
                .call("createSerializationContext", game.type("NbtOps").get("INSTANCE"));
        return game.type("ItemStack").get("CODEC").call("parse", format, tag)
                .call("result").optional();
    }
}
