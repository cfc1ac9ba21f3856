package mcrun.probe.minestom;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.io.IOException;
import java.util.TreeMap;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.Request;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.component.DataComponents;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.GameMode;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** Reading and breaking blocks, and looking at items. */
final class WorldRoutes {
    private static final int DROP_RADIUS = 3;
    private static final int BAR_WIDTH = 13;

    private WorldRoutes() {}

    static void register(GameRoutes routes) {
        routes.add("/world/block", WorldRoutes::block);
        routes.add("/world/break", WorldRoutes::remove);
        routes.add("/world/mine", WorldRoutes::mine);
        routes.add("/items", WorldRoutes::items);
        routes.add("/item", WorldRoutes::durabilityBar);
    }

    private static Object block(Request request) throws IOException {
        Params query = request.query();
        BlockVec position = Lookup.blockPosition(query);
        Instance world = Lookup.world(query);
        Block block = Lookup.block(world, position);
        String data = Blocks.entityType(block) == null
                ? null
                : MinestomAdventure.tagStringIO().asString(block.nbtOrEmpty());
        return object("dim", world.getDimensionName(), "pos", Describe.position(position),
                "block", block.name(), "state", Describe.state(block),
                "properties", new TreeMap<>(block.properties()), "blockEntity", data);
    }

    private static Object remove(Request request) {
        Params query = request.query();
        BlockVec position = Lookup.blockPosition(query);
        Instance world = Lookup.world(query);
        Block before = Lookup.block(world, position);
        if (!Blocks.isAir(before)) {
            world.setBlock(position, Block.AIR);
        }
        boolean removed = !Lookup.block(world, position).compare(before);
        return extend(Describe.drops(world, position, DROP_RADIUS),
                "pos", Describe.position(position), "blockBefore", before.name(),
                "removed", removed);
    }

    /** Breaks a block as a survival player, so that the program's drops and protections apply. */
    private static Object mine(Request request) {
        Params query = request.query();
        BlockVec position = Lookup.blockPosition(query);
        Player player = Lookup.findPlayer(query).orElse(null);
        if (player == null) {
            return object("pos", Describe.position(position), "found", false,
                    "error", Inputs.absence(query));
        }
        Instance world = player.getInstance();
        if (query.has("dim") && Lookup.world(query) != world) {
            throw ApiError.badRequest(player.getUsername() + " is in another dimension");
        }
        Block before = Lookup.block(world, position);
        if (!Blocks.isAir(before)) {
            inSurvival(player, () -> world.breakBlock(player, position, BlockFace.TOP));
        }
        Block after = Lookup.block(world, position);
        return extend(Describe.drops(world, position, DROP_RADIUS),
                "pos", Describe.position(position), "player", player.getUsername(),
                "before", before.name(), "after", after.name(), "removed", !after.compare(before));
    }

    private static void inSurvival(Player player, Runnable work) {
        GameMode mode = player.getGameMode();
        if (mode == GameMode.SURVIVAL) {
            work.run();
            return;
        }
        boolean flying = player.isFlying();
        player.setGameMode(GameMode.SURVIVAL);
        try {
            work.run();
        } finally {
            player.setGameMode(mode);
            player.setFlying(flying);
        }
    }

    private static Object items(Request request) {
        Params query = request.query();
        BlockVec position = Lookup.blockPosition(query);
        int radius = query.clamped("r", 4, 1, 16);
        return extend(Describe.drops(Lookup.world(query), position, radius),
                "pos", Describe.position(position), "radius", radius);
    }

    /** The bar that a client draws under a worn item; it runs from green through yellow to red. */
    private static Object durabilityBar(Request request) {
        Params query = request.query();
        String id = query.string("item");
        Material material = Lookup.material(id).orElse(null);
        if (material == null) {
            return object("item", id, "found", false);
        }
        ItemStack stack =
                query.has("nbt") ? stack(material, query.string("nbt")) : ItemStack.of(material);
        int most = stack.get(DataComponents.MAX_DAMAGE, 0);
        if (most <= 0) {
            return object("item", id, "found", true, "visible", false);
        }
        int damage = Math.clamp(stack.get(DataComponents.DAMAGE, 0), 0, most);
        float left = (float) (most - damage) / most;
        int red = (int) (255 * Math.min(1, 2 - 2 * left));
        int green = (int) (255 * Math.min(1, 2 * left));
        return object("item", id, "found", true,
                "visible", damage > 0 && !stack.has(DataComponents.UNBREAKABLE),
                "width", Math.round(BAR_WIDTH * left), "color", red << 16 | green << 8);
    }

    private static ItemStack stack(Material material, String snbt) {
        String braced = snbt.strip().startsWith("{") ? snbt : "{" + snbt + "}";
        try {
            CompoundBinaryTag data = CompoundBinaryTag.builder()
                    .putString("id", material.name())
                    .put(MinestomAdventure.tagStringIO().asCompound(braced))
                    .build();
            return ItemStack.CODEC.decode(Lookup.nbtCoder(), data).orElseThrow();
        } catch (IOException | RuntimeException e) {
            throw ApiError.badRequest("nbt is not an item stack: " + e.getMessage());
        }
    }
}
