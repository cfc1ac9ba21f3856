package mcrun.sandbox;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mcrun.sandbox.menu.Menus;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.ListBinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.event.instance.InstanceBlockUpdateEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** The world's folder: its lock, a level.dat, and the blocks that have been changed. */
public final class Save {
    /** Not vanilla's regions: for each dimension, each kind of block and its places. */
    private static final String BLOCKS = "sandbox-blocks.dat";

    private final Map<Instance, Set<BlockVec>> changed = new ConcurrentHashMap<>();
    private final Path folder;

    /** The lock lasts as long as this is open. */
    private final FileChannel lock;

    Save(Path folder) throws IOException {
        this.folder = folder;
        Path path = Files.createDirectories(folder).resolve("session.lock");
        lock = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        lock.write(ByteBuffer.wrap("☃".getBytes(StandardCharsets.UTF_8)));
        if (lock.tryLock() == null) {
            throw new IOException(path.toAbsolutePath()
                    + ": already locked (possibly by other Minecraft instance?)");
        }
    }

    void load(Worlds worlds) throws IOException {
        MinecraftServer.getGlobalEventHandler().addListener(InstanceBlockUpdateEvent.class,
                event -> changed.computeIfAbsent(event.getInstance(),
                        _ -> ConcurrentHashMap.newKeySet()).add(event.getBlockPosition()));
        if (!Files.exists(folder.resolve("level.dat"))) {
            writeLevel();
        }
        if (Files.exists(folder.resolve(BLOCKS))) {
            CompoundBinaryTag saved = BinaryTagIO.unlimitedReader().read(folder.resolve(BLOCKS));
            for (Instance world : worlds.all()) {
                for (BinaryTag kind : saved.getList(world.getDimensionName())) {
                    place(world, (CompoundBinaryTag) kind);
                }
            }
        }
    }

    private static void place(Instance world, CompoundBinaryTag kind) throws IOException {
        Block plain = Block.fromState(kind.getString("state"));
        if (plain == null) {
            throw new IOException("unknown block in the save: " + kind.getString("state"));
        }
        Block block =
                kind.get("data") instanceof CompoundBinaryTag data ? plain.withNbt(data) : plain;
        int[] places = kind.getIntArray("places");
        for (int i = 0; i < places.length; i += 3) {
            world.setBlock(places[i], places[i + 1], places[i + 2], block);
        }
    }

    /** Returns whether it worked, and logs why not. */
    public boolean write() {
        CompoundBinaryTag.Builder all = CompoundBinaryTag.builder();
        changed.forEach((world, places) -> all.put(world.getDimensionName(), kinds(world, places)));
        try {
            replace(BLOCKS, all.build(), BinaryTagIO.Compression.NONE);
            return true;
        } catch (IOException e) {
            Log.error("Failed to save the world", e);
            return false;
        }
    }

    private static ListBinaryTag kinds(Instance world, Set<BlockVec> places) {
        Map<Block, IntStream.Builder> byBlock = new HashMap<>();
        for (BlockVec at : places) {
            Block block = Menus.withContents(world, at, world.getBlock(at));
            byBlock.computeIfAbsent(block, _ -> IntStream.builder())
                    .add(at.blockX()).add(at.blockY()).add(at.blockZ());
        }
        List<BinaryTag> kinds = new ArrayList<>();
        byBlock.forEach((block, coordinates) -> {
            CompoundBinaryTag kind = CompoundBinaryTag.builder().putString("state", block.state())
                    .putIntArray("places", coordinates.build().toArray()).build();
            kinds.add(block.hasNbt() ? kind.put("data", block.nbt()) : kind);
        });
        return ListBinaryTag.from(kinds);
    }

    private void writeLevel() throws IOException {
        CompoundBinaryTag data = CompoundBinaryTag.builder()
                .putString("LevelName", folder.getFileName().toString())
                .putInt("DataVersion", MinecraftServer.DATA_VERSION)
                .put("Version", CompoundBinaryTag.builder()
                        .putString("Name", MinecraftServer.VERSION_NAME)
                        .putInt("Id", MinecraftServer.DATA_VERSION)
                        .build())
                .build();
        replace("level.dat", CompoundBinaryTag.empty().put("Data", data),
                BinaryTagIO.Compression.GZIP);
    }

    /** In one step, so that a kill never leaves half a file. */
    private void replace(String name, CompoundBinaryTag content,
            BinaryTagIO.Compression compression) throws IOException {
        Path draft = folder.resolve(name + "_new");
        BinaryTagIO.writer().write(content, draft, compression);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
}
