package mcrun.sandbox;

import net.minestom.server.MinecraftServer;
import net.minestom.server.component.DataComponents;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.event.item.PlayerFinishItemUseEvent;
import net.minestom.server.event.player.PlayerUseItemEvent;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.component.Food;
import net.minestom.server.network.packet.server.play.OpenBookPacket;

/** Using the item in hand: eating and reading. */
final class ItemUse {
    private static final int FULL = 20;

    private ItemUse() {}

    static void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerUseItemEvent.class, ItemUse::begin)
                .addListener(PlayerFinishItemUseEvent.class, ItemUse::swallow);
    }

    private static void begin(PlayerUseItemEvent event) {
        Player player = event.getPlayer();
        Food food = event.getItemStack().get(DataComponents.FOOD);
        if (food != null && !food.canAlwaysEat() && player.getFood() == FULL
                && player.getGameMode() != GameMode.CREATIVE) {
            event.setItemUseTime(0);
        } else if (event.getItemStack().has(DataComponents.WRITTEN_BOOK_CONTENT)) {
            player.sendPacket(new OpenBookPacket(event.getHand()));
        }
    }

    private static void swallow(PlayerFinishItemUseEvent event) {
        Player player = event.getPlayer();
        ItemStack meal = event.getItemStack();
        if (!meal.has(DataComponents.CONSUMABLE)) {
            return;
        }
        Food food = meal.get(DataComponents.FOOD);
        if (food != null) {
            player.setFood(Math.min(FULL, player.getFood() + food.nutrition()));
            player.setFoodSaturation(Math.min(
                    player.getFood(), player.getFoodSaturation() + food.saturationModifier()));
        }
        if (player.getGameMode() != GameMode.CREATIVE) {
            player.setItemInHand(event.getHand(), meal.consume(1));
            Items.give(player, meal.get(DataComponents.USE_REMAINDER, ItemStack.AIR));
        }
    }
}
