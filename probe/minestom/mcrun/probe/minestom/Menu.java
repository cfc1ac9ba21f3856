package mcrun.probe.minestom;

import java.util.Locale;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/**
 * The window that a player sees, with vanilla's slot numbers: those of the open container (null if
 * there is none), then the player's own.
 */
record Menu(Player player, AbstractInventory container) {
    static Menu of(Player player) {
        return new Menu(player, player.getOpenInventory());
    }

    String name() {
        return container instanceof Inventory open
                ? open.getInventoryType().name().toLowerCase(Locale.ROOT)
                : "inventory";
    }

    int id() {
        return container == null ? 0 : container.getWindowId();
    }

    int size() {
        return container == null
                ? PlayerInventory.INVENTORY_SIZE
                : container.getSize() + PlayerInventory.INNER_INVENTORY_SIZE;
    }

    ItemStack item(int slot) {
        return isInContainer(slot)
                ? container.getItemStack(slot)
                : player.getInventory().getItemStack(ownSlot(slot));
    }

    /** The number of a slot within the inventory that it belongs to. */
    int containerSlot(int slot) {
        if (isInContainer(slot)) {
            return slot;
        }
        int own = ownSlot(slot);
        return PlayerInventoryUtils.isPlayerInventorySlot(own)
                ? PlayerInventoryUtils.convertMinestomSlotToPlayerInventorySlot(own)
                : Math.max(0, own - PlayerInventoryUtils.CRAFT_SLOT_1);
    }

    void resend() {
        player.getInventory().update(player);
        if (container != null) {
            container.update(player);
        }
    }

    private boolean isInContainer(int slot) {
        return container != null && slot < container.getSize();
    }

    private int ownSlot(int slot) {
        return container == null
                ? PlayerInventoryUtils.convertWindow0SlotToMinestomSlot(slot)
                : PlayerInventoryUtils.convertWindowSlotToMinestomSlot(slot, container.getSize());
    }
}
