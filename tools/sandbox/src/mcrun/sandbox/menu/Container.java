package mcrun.sandbox.menu;

import mcrun.sandbox.Items;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.text.Component;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;

/** The menu of a block that keeps its items. They begin as the block's data lists them. */
class Container extends Menu {
    final Block block;

    Container(Block block, InventoryType type, Component title) {
        super(new Inventory(type, title), NO_SLOT);
        this.block = block;
        for (BinaryTag entry : block.nbtOrEmpty().getList("Items")) {
            if (entry instanceof CompoundBinaryTag item) {
                int slot = item.getInt("Slot");
                if (slot >= 0 && slot < slots.getSize()) {
                    Items.fromData(item).ifPresent(stack -> slots.setItemStack(slot, stack));
                }
            }
        }
    }

    @Override
    final void release(Player player) {}

    /** The block's data, brought up to date. */
    CompoundBinaryTag save(CompoundBinaryTag data) {
        return data.put("Items", Items.toData(slots, slots.getSize()));
    }

    void tick(Instance world, Point position) {}
}
