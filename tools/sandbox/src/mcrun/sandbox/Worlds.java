package mcrun.sandbox;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.ChunkRange;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.generator.UnitModifier;
import net.minestom.server.registry.RegistryKey;
import net.minestom.server.world.DimensionType;
import net.minestom.server.world.biome.Biome;

/** The two flat dimensions. They live in memory, and a loaded chunk stays loaded. */
public final class Worlds {
    /** The height of the feet of someone who stands on untouched ground. */
    public static final int SURFACE = 40;

    /** The length of a day in ticks. */
    public static final int DAY = 24000;

    public static final Pos SPAWN = new Pos(0.5, SURFACE, 8.5, 180, 0);

    private final Instance overworld =
            flat(DimensionType.OVERWORLD, Biome.PLAINS, Block.STONE, Block.GRASS_BLOCK);
    private final Instance nether =
            flat(DimensionType.THE_NETHER, Biome.NETHER_WASTES, Block.NETHERRACK, Block.NETHERRACK);

    Worlds() {
        loadView(overworld, SPAWN);
    }

    public Instance overworld() {
        return overworld;
    }

    public List<Instance> all() {
        return List.of(overworld, nether);
    }

    public Optional<Instance> named(String id) {
        return all().stream().filter(world -> world.getDimensionName().equals(id)).findFirst();
    }

    /** Reads a block, loading its chunk if need be. */
    public static Block blockAt(Instance world, Point position) {
        if (!withinHeight(world, position)) {
            return Block.VOID_AIR;
        }
        world.loadChunk(position).join();
        return world.getBlock(position);
    }

    public static boolean withinHeight(Instance world, Point position) {
        DimensionType type = world.getCachedDimensionType();
        return position.y() >= type.minY() && position.y() < type.maxY();
    }

    /** Moves an entity, or spawns a new one, and returns when it is there. */
    public static void move(Entity entity, Instance world, Pos position) {
        // With the chunks at hand, Minestom finishes on this thread and not in a later tick.
        world.loadChunk(position).join();
        if (entity.getInstance() == world) {
            entity.teleport(position).join();
            return;
        }
        if (entity instanceof Player) {
            loadView(world, position).join();
        }
        entity.setInstance(world, position).join();
    }

    static CompletableFuture<Void> loadView(Instance world, Point centre) {
        List<CompletableFuture<?>> chunks = new ArrayList<>();
        ChunkRange.chunksInRange(
                centre, world.viewDistance() + 1, (x, z) -> chunks.add(world.loadChunk(x, z)));
        return CompletableFuture.allOf(chunks.toArray(CompletableFuture<?>[]::new));
    }

    private static Instance flat(
            RegistryKey<DimensionType> type, RegistryKey<Biome> biome, Block ground, Block top) {
        Instance world = MinecraftServer.getInstanceManager().createInstanceContainer(type);
        int bottom = world.getCachedDimensionType().minY();
        world.setGenerator(unit -> {
            UnitModifier chunk = unit.modifier();
            chunk.fillBiome(biome);
            chunk.fillHeight(bottom, SURFACE - 1, ground);
            chunk.fillHeight(SURFACE - 1, SURFACE, top);
            chunk.fillHeight(bottom, bottom + 1, Block.BEDROCK);
        });
        return world;
    }
}
