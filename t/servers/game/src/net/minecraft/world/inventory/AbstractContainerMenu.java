package net.minecraft.world.inventory;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.world.Container;
import net.minecraft.world.entity.player.Inventory;
import net.minecraft.world.entity.player.Player;
import net.minecraft.world.item.ItemStack;

public class AbstractContainerMenu {
    public final int containerId;
    public final List<Slot> slots = new ArrayList<>();

    private ItemStack carried = ItemStack.EMPTY;

    public AbstractContainerMenu(int id, Container top, Inventory inventory) {
        containerId = id;
        for (int slot = 0; slot < top.getContainerSize(); slot++) {
            slots.add(new Slot(top, slot));
        }
        // The hotbar comes last.
        for (int slot = 9; slot < 45; slot++) {
            slots.add(new Slot(inventory, slot % 36));
        }
    }

    public void clicked(int index, int button, ContainerInput input, Player player) {
        if (input == ContainerInput.PICKUP) {
            ItemStack taken = slots.get(index).getItem();
            slots.get(index).set(carried);
            carried = taken;
        }
    }

    public boolean clickMenuButton(Player player, int button) {
        return false;
    }

    public ItemStack getCarried() {
        return carried;
    }

    public void broadcastChanges() {}

    public void sendAllDataToRemote() {}
}
