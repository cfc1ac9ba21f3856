package mcrun.sandbox.command;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import mcrun.sandbox.Items;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.DoubleBinaryTag;
import net.kyori.adventure.nbt.FloatBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.kyori.adventure.nbt.StringBinaryTag;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.PlayerInventory;

/** The part of an entity's NBT that the sandbox has the facts for. */
final class EntityData {
    private static final Map<String, EquipmentSlot> EQUIPMENT = Map.of(
            "head", EquipmentSlot.HELMET, "chest", EquipmentSlot.CHESTPLATE,
            "legs", EquipmentSlot.LEGGINGS, "feet", EquipmentSlot.BOOTS,
            "offhand", EquipmentSlot.OFF_HAND);

    private EntityData() {}

    static CompoundBinaryTag of(Entity entity) {
        Pos at = entity.getPosition();
        long high = entity.getUuid().getMostSignificantBits();
        long low = entity.getUuid().getLeastSignificantBits();
        CompoundBinaryTag.Builder data = CompoundBinaryTag.builder()
                .put("Pos", ListBinaryTag.from(DoubleStream.of(at.x(), at.y(), at.z())
                        .<BinaryTag>mapToObj(DoubleBinaryTag::doubleBinaryTag).toList()))
                .put("Rotation", ListBinaryTag.from(List.of(FloatBinaryTag.floatBinaryTag(at.yaw()),
                        FloatBinaryTag.floatBinaryTag(at.pitch()))))
                .putIntArray("UUID",
                        new int[] {(int) (high >> 32), (int) high, (int) (low >> 32), (int) low})
                .putBoolean("OnGround", entity.isOnGround());
        List<String> labels = entity.getTag(Selector.LABELS);
        if (!labels.isEmpty()) {
            data.put("Tags", ListBinaryTag.from(
                    labels.stream().map(StringBinaryTag::stringBinaryTag).toList()));
        }
        if (entity instanceof ItemEntity item) {
            data.put("Item", Items.toData(item.getItemStack()));
        }
        if (entity instanceof LivingEntity living) {
            addLiving(data, living);
        }
        if (entity instanceof Player player) {
            addPlayer(data, player);
        }
        return data.build();
    }

    private static void addLiving(CompoundBinaryTag.Builder data, LivingEntity living) {
        data.putFloat("Health", living.getHealth());
        CompoundBinaryTag.Builder worn = CompoundBinaryTag.builder();
        EQUIPMENT.forEach((name, slot) -> {
            if (!living.getEquipment(slot).isAir()) {
                worn.put(name, Items.toData(living.getEquipment(slot)));
            }
        });
        CompoundBinaryTag equipment = worn.build();
        if (!equipment.isEmpty()) {
            data.put("equipment", equipment);
        }
    }

    private static void addPlayer(CompoundBinaryTag.Builder data, Player player) {
        data.putString("Dimension", player.getInstance().getDimensionName())
                .putInt("playerGameType", player.getGameMode().ordinal())
                .putInt("foodLevel", player.getFood())
                .putInt("XpLevel", player.getLevel())
                .putInt("SelectedItemSlot", player.getHeldSlot())
                .put("Inventory",
                        Items.toData(player.getInventory(), PlayerInventory.INNER_INVENTORY_SIZE))
                .put("abilities", CompoundBinaryTag.builder()
                        .putBoolean("flying", player.isFlying())
                        .putBoolean("mayfly", player.isAllowFlying())
                        .putBoolean("invulnerable", player.isInvulnerable())
                        .build());
    }
}
