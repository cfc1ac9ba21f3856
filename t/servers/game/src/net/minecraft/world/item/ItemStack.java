package net.minecraft.world.item;

import com.mojang.serialization.Codec;
import com.mojang.serialization.DataResult;
import com.mojang.serialization.DynamicOps;
import java.util.Optional;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.network.chat.Component;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.ItemLike;

public class ItemStack implements ItemInstance {
    public static final ItemStack EMPTY = of("air", 0);
    public static final Codec<ItemStack> CODEC = new Codec<>() {
        @Override
        public <T> DataResult<ItemStack> parse(DynamicOps<T> ops, T input) {
            return () -> Optional.of(of((CompoundTag) input)).filter(stack -> !stack.isEmpty());
        }
    };

    public String customName;
    public int damage;

    private final Item item;
    private int count;

    public ItemStack(ItemLike item, int count) {
        this.item = (Item) item;
        this.count = count;
    }

    public static ItemStack of(String id, int count) {
        return new ItemStack(BuiltInRegistries.ITEM.getValue(Identifier.tryParse(id)), count);
    }

    public static ItemStack of(CompoundTag data) {
        ItemStack stack = of(data.find("id:\"?([\\w:]+)").orElse("air"),
                Integer.parseInt(data.find("count:(\\d+)").orElse("1")));
        stack.damage = Integer.parseInt(data.find("damage\"?:(\\d+)").orElse("0"));
        return stack;
    }

    public boolean isEmpty() {
        return count <= 0 || item.name.equals("air");
    }

    public Item getItem() {
        return item;
    }

    public int getCount() {
        return isEmpty() ? 0 : count;
    }

    public Component getHoverName() {
        return Component.literal(customName == null ? item.name : customName);
    }

    public boolean isBarVisible() {
        return item.isBarVisible(this);
    }

    public int getBarWidth() {
        return item.getBarWidth(this);
    }

    public int getBarColor() {
        return item.getBarColor(this);
    }

    public ItemStack copy() {
        return withCount(count);
    }

    private ItemStack withCount(int amount) {
        ItemStack copy = new ItemStack(item, amount);
        copy.damage = damage;
        return copy;
    }

    public static boolean isSameItemSameComponents(ItemStack one, ItemStack other) {
        return one.item == other.item && one.damage == other.damage;
    }

    public void shrink(int amount) {
        count -= amount;
    }

    public ItemStack split(int amount) {
        shrink(amount);
        return withCount(amount);
    }
}
