package mcrun.sandbox.menu;

import java.util.stream.IntStream;
import mcrun.sandbox.Items;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.network.packet.server.play.WindowPropertyPacket;

/** The rules of one kind of window. Minestom moves items between slots and knows no more. */
abstract class Menu {
    static final int NO_SLOT = -1;

    final AbstractInventory slots;

    /** The slot that shows what the inputs would make, or {@link #NO_SLOT}. */
    final int resultSlot;

    Menu(AbstractInventory slots, int resultSlot) {
        this.slots = slots;
        this.resultSlot = resultSlot;
    }

    /** The slots that a player fills. */
    IntStream inputs() {
        return IntStream.range(0, slots.getSize()).filter(slot -> slot != resultSlot);
    }

    boolean accepts(int slot, ItemStack stack) {
        return slot != resultSlot;
    }

    /** Whether a shift click sends a stack to this input. */
    boolean attracts(int slot, ItemStack stack) {
        return accepts(slot, stack);
    }

    /** Brings the result and the window's properties up to date with the inputs. */
    void refresh() {}

    /** Uses up what the result costs, or returns false if the player cannot afford it. */
    boolean pay(Player player) {
        return false;
    }

    /** A workstation keeps nothing: its inputs go back to the player. */
    void release(Player player) {
        inputs().forEach(slot -> Items.give(player, remove(slot, Integer.MAX_VALUE)));
        refresh();
    }

    final ItemStack item(int slot) {
        return slots.getItemStack(slot);
    }

    final ItemStack remove(int slot, int most) {
        return Items.remove(slots, slot, most);
    }

    final void sendProperty(int property, int value) {
        slots.sendPacketToViewers(
                new WindowPropertyPacket(slots.getWindowId(), (short) property, (short) value));
    }
}
