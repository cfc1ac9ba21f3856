package net.minecraft.world.item;

import net.minecraft.world.level.ItemLike;

public class Item implements ItemLike {
    public final String name;

    public Item(String name) {
        this.name = name;
    }

    public boolean isBarVisible(ItemStack stack) {
        return stack.damage > 0;
    }

    public int getBarWidth(ItemStack stack) {
        int durability = name.equals("golden_sword") ? 32 : 250;
        return Math.round(13 - 13f * stack.damage / durability);
    }

    public int getBarColor(ItemStack stack) {
        return stack.damage > 0 ? 0xFFFF00 : 0x00FF00;
    }
}
