package mcrun.sandbox.menu;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import mcrun.sandbox.Building;
import mcrun.sandbox.Referee;
import mcrun.sandbox.Survival;
import mcrun.sandbox.Text;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Player;
import net.minestom.server.event.instance.InstanceBlockUpdateEvent;
import net.minestom.server.event.instance.InstanceTickEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;

/** The blocks that open a menu, and what chests and furnaces hold. */
final class Stations {
    private record Place(Instance world, BlockVec position) {}

    /** How far beyond reach a player may go before the menu closes. */
    private static final double LEEWAY = 4;

    private final Map<Place, Container> containers = new ConcurrentHashMap<>();

    void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockInteractEvent.class, this::open)
                .addListener(PlayerBlockBreakEvent.class, this::spill)
                .addListener(InstanceBlockUpdateEvent.class, this::forgetReplaced)
                .addListener(InstanceTickEvent.class, this::tick);
    }

    Block withContents(Instance world, BlockVec position, Block block) {
        Container container = containers.get(new Place(world, position));
        return container == null ? block : block.withNbt(container.save(block.nbtOrEmpty()));
    }

    private void tick(InstanceTickEvent event) {
        containers.forEach((at, container) -> {
            if (at.world() == event.getInstance()) {
                container.tick(at.world(), at.position());
            }
        });
    }

    private void open(PlayerBlockInteractEvent event) {
        Place place = new Place(event.getInstance(), event.getBlockPosition());
        Block block = event.getBlock();
        Menu menu = Building.usesBlock(event) ? menu(place, block) : null;
        if (menu == null) {
            return;
        }
        Player player = event.getPlayer();
        event.setBlockingItemUse(true);
        Menus.open(player, menu, () -> player.getInstance() == place.world()
                && place.world().getBlock(place.position()).compare(block)
                && Referee.reaches(player, place.position(), LEEWAY));
    }

    private Menu menu(Place place, Block block) {
        return switch (block.key().value()) {
            case "crafting_table" -> Crafting.onTable();
            case "anvil" -> new Anvil();
            case "enchanting_table" -> new Enchanting();
            default -> container(place, block);
        };
    }

    /** Null for a block that holds nothing. */
    private Container container(Place place, Block block) {
        return containers.computeIfAbsent(place, _ -> switch (block.key().value()) {
            case "chest" -> new Container(
                    block, InventoryType.CHEST_3_ROW, Text.of("container.chest", "Chest"));
            case "furnace" -> new Furnace(block);
            default -> null;
        });
    }

    private void spill(PlayerBlockBreakEvent event) {
        Place place = new Place(event.getInstance(), event.getBlockPosition());
        Container container = container(place, event.getBlock());
        if (container != null) {
            for (ItemStack stack : container.slots.getItemStacks()) {
                Survival.drop(place.world(), place.position().add(0.5, 0.25, 0.5), stack);
            }
            container.slots.clear();
        }
    }

    private void forgetReplaced(InstanceBlockUpdateEvent event) {
        Block now = event.getBlock();
        Place place = new Place(event.getInstance(), event.getBlockPosition());
        containers.computeIfPresent(place,
                (_, old) -> old.block.compare(now) && Objects.equals(old.block.nbt(), now.nbt())
                        ? old
                        : null);
        // It burns whether or not anyone has opened it.
        if (now.compare(Block.FURNACE)) {
            container(place, now);
        }
    }
}
