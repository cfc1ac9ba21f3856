package mcrun.sandbox.menu;

import java.util.List;
import java.util.Map;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.key.Keyed;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.recipe.Ingredient;
import net.minestom.server.recipe.Recipe;
import net.minestom.server.recipe.RecipeBookCategory;
import net.minestom.server.recipe.display.RecipeDisplay;
import net.minestom.server.recipe.display.SlotDisplay;

/** One of vanilla's recipes: its cells row by row, with air for an empty one. */
record CraftingRecipe(ItemStack result, int width, List<Material> cells) implements Recipe, Keyed {
    private static final Map<Character, Material> LEGEND = Map.of(
            ' ', Material.AIR, 'L', Material.OAK_LOG, 'P', Material.OAK_PLANKS, '|', Material.STICK,
            'C', Material.COAL, 'S', Material.COBBLESTONE, 'W', Material.WHEAT);

    static final List<CraftingRecipe> ALL = List.of(
            of(Material.OAK_PLANKS, 4, "L"),
            of(Material.STICK, 4, "P", "P"),
            of(Material.TORCH, 4, "C", "|"),
            of(Material.CRAFTING_TABLE, 1, "PP", "PP"),
            of(Material.BREAD, 1, "WWW"),
            of(Material.WOODEN_PICKAXE, 1, "PPP", " | ", " | "),
            of(Material.CHEST, 1, "PPP", "P P", "PPP"),
            of(Material.FURNACE, 1, "SSS", "S S", "SSS"));

    private static CraftingRecipe of(Material result, int count, String... rows) {
        List<Material> cells =
                String.join("", rows).chars().mapToObj(sign -> LEGEND.get((char) sign)).toList();
        return new CraftingRecipe(ItemStack.of(result, count), rows[0].length(), cells);
    }

    static CraftingRecipe shownAs(RecipeDisplay display) {
        return ALL.stream().filter(recipe -> recipe.display().equals(display)).findFirst()
                .orElseThrow();
    }

    int height() {
        return cells.size() / width;
    }

    /** Air outside the pattern. */
    Material cell(int column, int row) {
        boolean inside = column >= 0 && column < width && row >= 0 && row < height();
        return inside ? cells.get(row * width + column) : Material.AIR;
    }

    RecipeDisplay display() {
        List<SlotDisplay> shown = cells.stream()
                .<SlotDisplay>map(cell -> cell == Material.AIR
                        ? SlotDisplay.Empty.INSTANCE
                        : new SlotDisplay.Item(cell))
                .toList();
        SlotDisplay made = new SlotDisplay.ItemStack(result);
        SlotDisplay station = new SlotDisplay.Item(Material.CRAFTING_TABLE);
        return cells.size() == 1
                ? new RecipeDisplay.CraftingShapeless(shown, made, station)
                : new RecipeDisplay.CraftingShaped(width, height(), shown, made, station);
    }

    @Override
    public Key key() {
        return result.material().key();
    }

    @Override
    public List<RecipeDisplay> createRecipeDisplays() {
        return List.of(display());
    }

    @Override
    public RecipeBookCategory recipeBookCategory() {
        return RecipeBookCategory.CRAFTING_MISC;
    }

    @Override
    public List<Ingredient> craftingRequirements() {
        return cells.stream().filter(cell -> cell != Material.AIR).map(Ingredient::new).toList();
    }
}
