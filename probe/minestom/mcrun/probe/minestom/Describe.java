package mcrun.probe.minestom;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.ItemEntity;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;

/** From the things of the game to the forms that the probe API gives them. */
final class Describe {
    private Describe() {}

    /** The block that holds a point, as "x,y,z". */
    static String position(Point point) {
        return point.blockX() + "," + point.blockY() + "," + point.blockZ();
    }

    static String exactPosition(Point point) {
        return point.x() + "," + point.y() + "," + point.z();
    }

    static Map<String, Object> point(Point point) {
        return object("x", point.x(), "y", point.y(), "z", point.z());
    }

    /** As vanilla prints a block state. */
    static String state(Block block) {
        String name = "Block{" + block.name() + "}";
        if (block.properties().isEmpty()) {
            return name;
        }
        return new TreeMap<>(block.properties()).entrySet().stream()
                .map(property -> property.getKey() + "=" + property.getValue())
                .collect(Collectors.joining(",", name + "[", "]"));
    }

    static String item(ItemStack stack) {
        return stack.isAir() ? "air" : stack.material().name();
    }

    static int count(ItemStack stack) {
        return stack.isAir() ? 0 : stack.amount();
    }

    static String type(Entity entity) {
        return "entity." + entity.getEntityType().name().replace(':', '.');
    }

    /** The members {@code drops} and {@code total}: the item entities around a block. */
    static Map<String, Object> drops(Instance world, Point block, int radius) {
        Point centre = block.add(0.5);
        List<ItemStack> stacks = world.getEntities().stream()
                .filter(entity -> entity instanceof ItemEntity
                        && isInCube(entity.getPosition().sub(centre), radius + 0.5))
                .map(entity -> ((ItemEntity) entity).getItemStack())
                .toList();
        List<Map<String, Object>> drops = stacks.stream()
                .map(stack -> object("item", item(stack), "count", count(stack)))
                .toList();
        return object("drops", drops, "total", stacks.stream().mapToInt(Describe::count).sum());
    }

    private static boolean isInCube(Point offset, double reach) {
        return Math.abs(offset.x()) <= reach
                && Math.abs(offset.y()) <= reach
                && Math.abs(offset.z()) <= reach;
    }
}
