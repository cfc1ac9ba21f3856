package mcrun.probe.minestom;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.Request;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.key.Keyed;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.item.ItemStack;
import net.minestom.server.recipe.Ingredient;
import net.minestom.server.recipe.Recipe;
import net.minestom.server.recipe.display.RecipeDisplay;
import net.minestom.server.recipe.display.SlotDisplay;

/**
 * The recipes that the program has registered. Minestom gives them no ids, so these routes know
 * only those that are {@link Keyed}.
 */
final class RecipeRoutes {
    private RecipeRoutes() {}

    static void register(GameRoutes routes) {
        routes.add("/recipe", RecipeRoutes::describe);
        routes.add("/craft", RecipeRoutes::craft);
    }

    private static Object describe(Request request) {
        String id = request.query().string("id");
        if (!Key.parseable(id)) {
            return object("id", id, "found", false, "error", "malformed id: " + id);
        }
        return find(id).map(recipe -> stack(result(recipe)))
                .map(result -> extend(result, "id", id, "found", true))
                .orElse(object("id", id, "found", false));
    }

    private static Object craft(Request request) {
        Params query = request.query();
        String id = query.string("recipe");
        Recipe recipe = Key.parseable(id) ? find(id).orElse(null) : null;
        Player player = Lookup.findPlayer(query).orElse(null);
        Map<String, Object> reply = object("recipe", id, "found", recipe != null, "crafted", false);
        if (recipe == null) {
            return extend(reply, "error", "no such recipe: " + id);
        }
        if (player == null) {
            return extend(reply, "error", Inputs.absence(query));
        }
        return craft(recipe, player, extend(reply, "player", player.getUsername()));
    }

    /** Works on a copy of the inventory, so that a failure takes nothing. */
    private static Object craft(Recipe recipe, Player player, Map<String, Object> reply) {
        ItemStack result = result(recipe);
        if (recipe.craftingRequirements() == null) {
            throw unsupported("the recipe does not list its ingredients");
        }
        PlayerInventory inventory = player.getInventory();
        ItemStack[] stacks = Arrays.copyOf(inventory.getItemStacks(), inventory.getInnerSize());
        List<Object> consumed = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Ingredient ingredient : recipe.craftingRequirements()) {
            List<String> choices = choices(ingredient);
            IntStream.range(0, stacks.length)
                    .filter(slot -> choices.contains(Describe.item(stacks[slot])))
                    .findFirst()
                    .ifPresentOrElse(slot -> {
                        consumed.add(stack(stacks[slot].withAmount(1)));
                        stacks[slot] = stacks[slot].consume(1);
                    }, () -> missing.add(String.join("|", choices)));
        }
        if (!missing.isEmpty()) {
            return extend(reply, "missing", missing);
        }
        for (int slot = 0; slot < stacks.length; slot++) {
            inventory.setItemStack(slot, stacks[slot]);
        }
        player.dropItem(inventory.addItemStack(result, TransactionOption.ALL));
        return extend(reply, "crafted", true, "consumed", consumed, "result", stack(result));
    }

    /** The ids of the items that will do. Before Minecraft 26 an ingredient was a plain list. */
    private static List<String> choices(Ingredient ingredient) {
        List<String> ids = new ArrayList<>();
        try {
            Object items =
                    Ingredient.class.getRecordComponents()[0].getAccessor().invoke(ingredient);
            ((Iterable<?>) items).forEach(item -> ids.add(((Keyed) item).key().asString()));
        } catch (ReflectiveOperationException e) {
            throw unsupported("cannot read the recipe's ingredients: " + e);
        }
        return ids;
    }

    /** Says that there is none only if every recipe has an id to compare. */
    private static Optional<Recipe> find(String id) {
        Set<Recipe> recipes = MinecraftServer.getRecipeManager().getRecipes();
        Optional<Recipe> found = recipes.stream()
                .filter(recipe -> recipe instanceof Keyed keyed && keyed.key().equals(Key.key(id)))
                .findFirst();
        boolean complete = !recipes.isEmpty() && recipes.stream().allMatch(Keyed.class::isInstance);
        if (found.isEmpty() && !complete) {
            throw unsupported("a Minestom recipe has an id only if it is registered and Keyed");
        }
        return found;
    }

    private static ItemStack result(Recipe recipe) {
        RecipeDisplay display = recipe.createRecipeDisplays().stream().findFirst().orElse(null);
        SlotDisplay shown = switch (display) {
            case RecipeDisplay.CraftingShaped shaped -> shaped.result();
            case RecipeDisplay.CraftingShapeless shapeless -> shapeless.result();
            case RecipeDisplay.Furnace furnace -> furnace.result();
            case RecipeDisplay.Stonecutter stonecutter -> stonecutter.result();
            case RecipeDisplay.Smithing smithing -> smithing.result();
            case null -> null;
        };
        return switch (shown) {
            case SlotDisplay.ItemStack stack -> stack.itemStack();
            case SlotDisplay.Item item -> ItemStack.of(item.material());
            case null, default -> throw unsupported("the recipe does not show one result");
        };
    }

    private static Map<String, Object> stack(ItemStack stack) {
        return object("item", Describe.item(stack), "count", stack.amount());
    }

    private static ApiError unsupported(String reason) {
        return new ApiError(ApiError.Code.UNSUPPORTED, reason);
    }
}
