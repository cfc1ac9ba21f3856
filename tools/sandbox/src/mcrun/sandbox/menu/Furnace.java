package mcrun.sandbox.menu;

import java.util.Map;
import mcrun.sandbox.Items;
import mcrun.sandbox.Text;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.coordinate.Point;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** A furnace that runs twenty times as fast as vanilla's. */
final class Furnace extends Container {
    private static final int INPUT = 0;
    private static final int FUEL = 1;
    private static final int OUTPUT = 2;
    private static final int COOKING_TICKS = 10;
    private static final Map<Material, Integer> BURNING_TICKS = Map.of(
            Material.COAL, 80, Material.CHARCOAL, 80, Material.OAK_PLANKS, 15, Material.STICK, 5);
    private static final Map<Material, Material> PRODUCTS = Map.of(
            Material.RAW_IRON, Material.IRON_INGOT, Material.IRON_ORE, Material.IRON_INGOT,
            Material.BEEF, Material.COOKED_BEEF, Material.SAND, Material.GLASS,
            Material.COBBLESTONE, Material.STONE);

    private int fuelLeft;
    private int fuelTotal;
    private int cooked;

    Furnace(Block block) {
        super(block, InventoryType.FURNACE, Text.of("container.furnace", "Furnace"));
        CompoundBinaryTag data = block.nbtOrEmpty();
        fuelLeft = data.getShort("lit_time_remaining");
        fuelTotal = data.getShort("lit_total_time");
        cooked = data.getShort("cooking_time_spent");
    }

    @Override
    CompoundBinaryTag save(CompoundBinaryTag data) {
        return super.save(data).putShort("lit_time_remaining", (short) fuelLeft)
                .putShort("lit_total_time", (short) fuelTotal)
                .putShort("cooking_time_spent", (short) cooked);
    }

    @Override
    boolean accepts(int slot, ItemStack stack) {
        return slot == INPUT || slot == FUEL && BURNING_TICKS.containsKey(stack.material());
    }

    @Override
    boolean attracts(int slot, ItemStack stack) {
        return slot == INPUT ? PRODUCTS.containsKey(stack.material()) : accepts(slot, stack);
    }

    @Override
    void refresh() {
        sendProperty(0, fuelLeft);
        sendProperty(1, fuelTotal);
        sendProperty(2, cooked);
        sendProperty(3, COOKING_TICKS);
    }

    @Override
    void tick(Instance world, Point position) {
        boolean wasLit = fuelLeft > 0;
        ItemStack product =
                ItemStack.of(PRODUCTS.getOrDefault(item(INPUT).material(), Material.AIR));
        boolean hasWork = !product.isAir() && Items.room(item(OUTPUT), product) > 0;

        fuelLeft = Math.max(0, fuelLeft - 1);
        if (fuelLeft == 0 && hasWork && accepts(FUEL, item(FUEL))) {
            fuelTotal = BURNING_TICKS.get(remove(FUEL, 1).material());
            fuelLeft = fuelTotal;
        }
        boolean lit = fuelLeft > 0;
        cooked = lit && hasWork ? cooked + 1 : 0;
        if (cooked >= COOKING_TICKS) {
            cooked = 0;
            remove(INPUT, 1);
            slots.setItemStack(OUTPUT, Items.merged(item(OUTPUT), product));
        }

        if (lit != wasLit) {
            world.setBlock(position, block.withProperty("lit", Boolean.toString(lit)));
        }
        if (lit || wasLit) {
            refresh();
        }
    }
}
