package mcrun.probe.minestom;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.BinaryTag;
import net.minestom.server.MinecraftServer;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.item.Material;
import net.minestom.server.registry.RegistryTranscoder;
import net.minestom.server.utils.Direction;
import net.minestom.server.world.DimensionType;

/** From the parameters of a request to the things of the game. */
final class Lookup {
    static final String OVERWORLD = "minecraft:overworld";

    private Lookup() {}

    /** Those who stand in a world, in the order of their joining. */
    static List<Player> players() {
        return MinecraftServer.getConnectionManager().getOnlinePlayers().stream()
                .filter(player -> player.getInstance() != null)
                .toList();
    }

    /** The one that {@code player} names, or else the first. */
    static Optional<Player> findPlayer(Params params) {
        String name = params.string("player", null);
        return players().stream()
                .filter(player -> name == null || name.equalsIgnoreCase(player.getUsername()))
                .findFirst();
    }

    static Player player(Params params) {
        return findPlayer(params)
                .orElseThrow(() -> new ApiError(Code.PLAYER_NOT_FOUND, Inputs.absence(params)));
    }

    static Entity entity(Player player, int id) {
        Entity entity = player.getInstance().getEntityById(id);
        if (entity == null) {
            throw ApiError.targetNotFound("no entity has the id " + id);
        }
        return entity;
    }

    /** Minestom lets worlds share a dimension's name, so a world's UUID names it too. */
    static List<Instance> worlds(String name) {
        return MinecraftServer.getInstanceManager().getInstances().stream()
                .filter(world -> world.getDimensionName().equals(name)
                        || world.getDimensionName().equals("minecraft:" + name)
                        || world.getUuid().toString().equals(name))
                .toList();
    }

    static Instance world(Params params) {
        String name = params.string("dim", OVERWORLD);
        List<Instance> worlds = worlds(name);
        if (worlds.isEmpty()) {
            throw ApiError.badRequest("unknown dimension: " + name);
        }
        if (worlds.size() > 1) {
            throw ApiError.badRequest("several worlds are called " + name + "; give one of "
                    + worlds.stream().map(Instance::getUuid).toList() + " as dim");
        }
        return worlds.getFirst();
    }

    /** Reads a block, loading its chunk if the program loads chunks on demand. */
    static Block block(Instance world, Point position) {
        DimensionType type = world.getCachedDimensionType();
        if (position.y() < type.minY() || position.y() >= type.maxY()) {
            return Block.VOID_AIR;
        }
        loadChunk(world, position);
        return world.getBlock(position);
    }

    static void loadChunk(Instance world, Point position) {
        if (world.loadOptionalChunk(position).join() == null) {
            throw ApiError.targetNotFound("no chunk is loaded at " + Describe.position(position));
        }
    }

    static BlockVec blockPosition(Params query) {
        return blockPosition(Inputs.cell(query));
    }

    static BlockVec blockPosition(Params body, String name) {
        return blockPosition(Inputs.cell(body, name));
    }

    static BlockVec blockPosition(Inputs.Cell cell) {
        return new BlockVec(cell.x(), cell.y(), cell.z());
    }

    static Vec point(Params body, String name) {
        Inputs.Point point = Inputs.point(body, name);
        return new Vec(point.x(), point.y(), point.z());
    }

    static BlockFace face(Params body) {
        String name = Inputs.face(body).toUpperCase(Locale.ROOT);
        return BlockFace.fromDirection(Direction.valueOf(name));
    }

    static PlayerHand hand(Params body) {
        return Inputs.isMainHand(body) ? PlayerHand.MAIN : PlayerHand.OFF;
    }

    static Transcoder<BinaryTag> nbtCoder() {
        return new RegistryTranscoder<>(Transcoder.NBT, MinecraftServer.process());
    }

    static Optional<Material> material(String id) {
        return Key.parseable(id) ? Optional.ofNullable(Material.fromKey(id)) : Optional.empty();
    }
}
