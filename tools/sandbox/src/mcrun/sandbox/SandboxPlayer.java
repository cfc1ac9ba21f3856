package mcrun.sandbox;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import net.kyori.adventure.key.Key;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.EquipmentSlot;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.attribute.AttributeInstance;
import net.minestom.server.entity.attribute.AttributeModifier;
import net.minestom.server.entity.attribute.AttributeOperation;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.component.EnchantmentList;
import net.minestom.server.item.enchant.Enchantment;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** A player, with what vanilla remembers about one and Minestom does not. */
final class SandboxPlayer extends Player {
    private static final Key EFFICIENCY = Key.key("enchantment.efficiency/mainhand");

    private final Map<ClientPacket, Long> arrivals =
            Collections.synchronizedMap(new IdentityHashMap<>());

    /** Has a permit while the server listens for the client's known packs. */
    final Semaphore askedForPacks = new Semaphore(0);

    /** The block that is being dug, or null, and the {@link System#nanoTime} of the start. */
    Point digging;
    long diggingSince;

    /** The sign whose editor is open, or null. */
    Point editing;

    SandboxPlayer(PlayerConnection connection, GameProfile profile) {
        super(connection, profile);
        getAttribute(Attribute.ATTACK_DAMAGE).setBaseValue(1);
    }

    /** Notes the time here, so that a tick that runs late is not held against the client. */
    @Override
    public void addPacketToQueue(ClientPacket packet) {
        if (Referee.judges(packet)) {
            arrivals.put(packet, System.nanoTime());
        }
        super.addPacketToQueue(packet);
    }

    /** When a judged packet came in, or null if the server made it up, as a probe's action does. */
    Long takeArrival(ClientPacket packet) {
        return arrivals.remove(packet);
    }

    /** Minestom calls this whenever what the player holds or wears changes. */
    @Override
    public void updateEquipmentAttributes(ItemStack before, ItemStack after, EquipmentSlot slot) {
        super.updateEquipmentAttributes(before, after, slot);
        if (slot == EquipmentSlot.MAIN_HAND && efficiency(before) != efficiency(after)) {
            applyEfficiency(efficiency(after));
        }
        EquipmentSlot used = getItemUseHand() == PlayerHand.OFF
                ? EquipmentSlot.OFF_HAND
                : EquipmentSlot.MAIN_HAND;
        if (isUsingItem() && slot == used && before.material() != after.material()) {
            refreshActiveHand(false, used == EquipmentSlot.OFF_HAND, false);
            clearItemUse();
        }
    }

    /** Clients learn of Efficiency through an attribute, which Minestom leaves alone. */
    private void applyEfficiency(int level) {
        AttributeInstance attribute = getAttribute(Attribute.MINING_EFFICIENCY);
        attribute.removeModifier(EFFICIENCY);
        if (level > 0) {
            attribute.addModifier(new AttributeModifier(
                    EFFICIENCY, level * level + 1, AttributeOperation.ADD_VALUE));
        }
    }

    private static int efficiency(ItemStack tool) {
        return tool.get(DataComponents.ENCHANTMENTS, EnchantmentList.EMPTY)
                .level(Enchantment.EFFICIENCY);
    }
}
