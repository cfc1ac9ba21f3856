package mcrun.sandbox.menu;

import java.util.Collections;
import java.util.stream.IntStream;
import mcrun.sandbox.Items;
import mcrun.sandbox.Text;
import net.kyori.adventure.text.Component;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.item.component.Equippable;
import net.minestom.server.network.packet.server.play.PlaceGhostRecipePacket;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/** A square grid, whose cells follow its result slot. */
final class Crafting extends Menu {
    private final int side;

    private Crafting(AbstractInventory slots, int resultSlot, int side) {
        super(slots, resultSlot);
        this.side = side;
    }

    static Crafting inInventory(Player player) {
        return new Crafting(player.getInventory(), PlayerInventoryUtils.CRAFT_RESULT, 2);
    }

    static Crafting onTable() {
        Component title = Text.of("container.crafting", "Crafting");
        return new Crafting(new Inventory(InventoryType.CRAFTING, title), 0, 3);
    }

    @Override
    IntStream inputs() {
        return IntStream.rangeClosed(resultSlot + 1, resultSlot + side * side);
    }

    /** The small grid shares its window with the armour slots, which take only what fits them. */
    @Override
    boolean accepts(int slot, ItemStack stack) {
        if (slot < PlayerInventoryUtils.HELMET_SLOT || slot > PlayerInventoryUtils.BOOTS_SLOT) {
            return super.accepts(slot, stack);
        }
        Equippable worn = stack.get(DataComponents.EQUIPPABLE);
        return worn != null && worn.slot().armorSlot() == slot;
    }

    @Override
    void refresh() {
        slots.setItemStack(resultSlot, CraftingRecipe.ALL.stream().filter(this::holds).findFirst()
                .map(CraftingRecipe::result).orElse(ItemStack.AIR));
    }

    @Override
    boolean pay(Player player) {
        inputs().forEach(slot -> remove(slot, 1));
        return true;
    }

    /** A click in the recipe book: lays out one more batch, or as many as there can be. */
    void fill(Player player, CraftingRecipe recipe, boolean all) {
        if (!fits(recipe)) {
            return;
        }
        int laidOut = holds(recipe)
                ? inputs().mapToObj(this::item).filter(stack -> !stack.isAir())
                        .mapToInt(ItemStack::amount).min().orElse(0)
                : 0;
        release(player);
        int possible = possibleBatches(player, recipe);
        if (possible == 0) {
            player.sendPacket(new PlaceGhostRecipePacket(slots.getWindowId(), recipe.display()));
            return;
        }
        int batches = all ? possible : Math.min(possible, laidOut + 1);
        for (int cell = 0; cell < side * side; cell++) {
            Material wanted = recipe.cell(cell % side, cell / side);
            slots.setItemStack(resultSlot + 1 + cell, Items.take(player, wanted, batches));
        }
    }

    private static int possibleBatches(Player player, CraftingRecipe recipe) {
        return recipe.cells().stream()
                .filter(cell -> cell != Material.AIR)
                .mapToInt(cell -> Math.min(cell.maxStackSize(),
                        Items.count(player, cell) / Collections.frequency(recipe.cells(), cell)))
                .min().orElse(0);
    }

    private boolean fits(CraftingRecipe recipe) {
        return recipe.width() <= side && recipe.height() <= side;
    }

    private boolean holds(CraftingRecipe recipe) {
        for (int top = 0; top + recipe.height() <= side; top++) {
            for (int left = 0; left + recipe.width() <= side; left++) {
                if (holdsAt(recipe, left, top)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean holdsAt(CraftingRecipe recipe, int left, int top) {
        return IntStream.range(0, side * side).allMatch(cell ->
                item(resultSlot + 1 + cell).material()
                        == recipe.cell(cell % side - left, cell / side - top));
    }
}
