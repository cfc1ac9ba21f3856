package mcrun.sandbox;

import java.time.Duration;
import mcrun.sandbox.Rules.Rule;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.entity.LivingEntity;
import net.minestom.server.entity.Player;
import net.minestom.server.event.entity.EntityTickEvent;
import net.minestom.server.event.item.ItemDropEvent;
import net.minestom.server.event.item.PickupItemEvent;
import net.minestom.server.event.player.PlayerDeathEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.item.ItemStack;

/** Items on the ground, death and the void. */
public final class Survival {
    private static final Duration PICKUP_DELAY = Duration.ofMillis(500);
    private static final Duration THROWN_PICKUP_DELAY = Duration.ofSeconds(2);
    private static final double THROW_SPEED = 6;

    private final Rules rules;

    Survival(Rules rules) {
        this.rules = rules;
    }

    void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(ItemDropEvent.class, Survival::throwItem)
                .addListener(PickupItemEvent.class, Survival::pickUp)
                .addListener(EntityTickEvent.class, Survival::dieInVoid)
                .addListener(PlayerDeathEvent.class, this::loseBelongings);
    }

    /** Air drops nothing. */
    public static void drop(Instance world, Point position, ItemStack stack) {
        if (!stack.isAir()) {
            spawn(world, position, stack, PICKUP_DELAY);
        }
    }

    private static ItemEntity spawn(Instance world, Point at, ItemStack stack, Duration delay) {
        ItemEntity item = new ItemEntity(stack);
        item.setPickupDelay(delay);
        Worlds.move(item, world, at.asPos());
        return item;
    }

    public static void kill(Entity entity) {
        if (entity instanceof Player player) {
            player.kill();
        } else {
            entity.remove();
        }
    }

    private static void throwItem(ItemDropEvent event) {
        Player player = event.getPlayer();
        Point hand = player.getPosition().add(0, player.getEyeHeight() - 0.3, 0);
        ItemEntity item =
                spawn(player.getInstance(), hand, event.getItemStack(), THROWN_PICKUP_DELAY);
        item.setVelocity(player.getPosition().direction().mul(THROW_SPEED));
    }

    private static void pickUp(PickupItemEvent event) {
        boolean taken = event.getLivingEntity() instanceof Player player
                && !player.isDead()
                && player.getInventory()
                        .addItemStack(event.getItemStack(), TransactionOption.ALL_OR_NOTHING);
        event.setCancelled(!taken);
    }

    private static void dieInVoid(EntityTickEvent event) {
        Entity entity = event.getEntity();
        boolean dead = entity instanceof LivingEntity living && living.isDead();
        Instance world = entity.getInstance();
        if (!dead && world != null && world.isInVoid(entity.getPosition())) {
            kill(entity);
        }
    }

    private void loseBelongings(PlayerDeathEvent event) {
        Player player = event.getPlayer();
        player.clearEffects();
        if (rules.get(Rule.KEEP_INVENTORY)) {
            return;
        }
        player.setLevel(0);
        player.setExp(0);
        for (ItemStack stack : player.getInventory().getItemStacks()) {
            drop(player.getInstance(), player.getPosition(), stack);
        }
        player.getInventory().clear();
    }
}
