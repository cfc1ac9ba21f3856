package net.minecraft.world.inventory;

import java.util.List;
import net.minecraft.world.SimpleContainer;
import net.minecraft.world.entity.player.Inventory;
import net.minecraft.world.item.ItemStack;

public class MerchantMenu extends AbstractContainerMenu {
    private int hint;

    public MerchantMenu(Inventory inventory) {
        super(3, new SimpleContainer(3), inventory);
    }

    public List<String> getOffers() {
        return List.of("apple", "diamond");
    }

    public void setSelectionHint(int index) {
        hint = index;
    }

    public void tryMoveItems(int index) {
        slots.get(2).set(ItemStack.of(getOffers().get(hint), 1));
    }
}
