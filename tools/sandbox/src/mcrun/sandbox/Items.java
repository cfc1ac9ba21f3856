package mcrun.sandbox;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.minestom.server.codec.Result;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.AbstractInventory;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** Moving items between stacks, slots and players. */
public final class Items {
    private Items() {}

    /** Minestom's air has an amount of 1. */
    public static int size(ItemStack stack) {
        return stack.isAir() ? 0 : stack.amount();
    }

    /** How many of {@code added} fit onto {@code stack}. */
    public static int room(ItemStack stack, ItemStack added) {
        return stack.isAir() || stack.isSimilar(added) ? added.maxStackSize() - size(stack) : 0;
    }

    public static ItemStack merged(ItemStack stack, ItemStack added) {
        return added.withAmount(size(stack) + size(added));
    }

    /** Takes up to {@code most} items out of a slot. */
    public static ItemStack remove(AbstractInventory inventory, int slot, int most) {
        ItemStack stack = inventory.getItemStack(slot);
        int count = Math.min(size(stack), most);
        if (count == 0) {
            return ItemStack.AIR;
        }
        inventory.setItemStack(slot, stack.consume(count));
        return stack.withAmount(count);
    }

    /** Tops up the stacks in these slots, then fills the empty ones. Returns what is left. */
    public static ItemStack spread(ItemStack stack, AbstractInventory inventory, int[] slots) {
        int left = size(stack);
        for (boolean intoEmpty : List.of(false, true)) {
            for (int slot : slots) {
                ItemStack there = inventory.getItemStack(slot);
                int moved = Math.min(left, room(there, stack));
                if (moved > 0 && there.isAir() == intoEmpty) {
                    inventory.setItemStack(slot, stack.withAmount(size(there) + moved));
                    left -= moved;
                }
            }
        }
        return stack.withAmount(left);
    }

    /** What the player has no room for falls at their feet. */
    public static void give(Player player, ItemStack stack) {
        ItemStack surplus = spread(stack, player.getInventory(), pockets().toArray());
        Survival.drop(player.getInstance(), player.getPosition(), surplus);
    }

    /** Counts plain items only: one with a name or an enchantment is never spent by accident. */
    public static int count(Player player, Material kind) {
        return holding(player, kind).map(slot -> size(player.getInventory().getItemStack(slot)))
                .sum();
    }

    /** Takes up to {@code most} plain items from a player. */
    public static ItemStack take(Player player, Material kind, int most) {
        int taken = 0;
        for (int slot : holding(player, kind).toArray()) {
            taken += size(remove(player.getInventory(), slot, most - taken));
        }
        return ItemStack.of(kind).withAmount(taken);
    }

    /** Reads {@code {id, count, components}}. */
    public static Optional<ItemStack> fromData(CompoundBinaryTag data) {
        return Data.decode(ItemStack.CODEC, data) instanceof Result.Ok(ItemStack stack)
                ? Optional.of(stack)
                : Optional.empty();
    }

    public static CompoundBinaryTag toData(ItemStack stack) {
        return ((CompoundBinaryTag) Data.encode(ItemStack.CODEC, stack))
                .putInt("count", stack.amount());
    }

    /** The stacks in the first slots of an inventory, each with its {@code Slot}. */
    public static ListBinaryTag toData(AbstractInventory inventory, int slots) {
        return ListBinaryTag.from(IntStream.range(0, slots)
                .filter(slot -> !inventory.getItemStack(slot).isAir())
                .mapToObj(slot -> toData(inventory.getItemStack(slot)).putByte("Slot", (byte) slot))
                .toList());
    }

    private static IntStream holding(Player player, Material kind) {
        ItemStack plain = ItemStack.of(kind);
        return pockets().filter(slot -> player.getInventory().getItemStack(slot).isSimilar(plain));
    }

    private static IntStream pockets() {
        return IntStream.range(0, PlayerInventory.INNER_INVENTORY_SIZE);
    }
}
