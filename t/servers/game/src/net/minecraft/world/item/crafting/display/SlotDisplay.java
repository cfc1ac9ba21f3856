package net.minecraft.world.item.crafting.display;

import net.minecraft.util.context.ContextMap;
import net.minecraft.world.item.ItemStack;

public interface SlotDisplay {
    ItemStack resolveForFirstStack(ContextMap context);
}
