package mcrun.sandbox.feature;

import java.util.concurrent.ThreadLocalRandom;
import mcrun.sandbox.Blocks;
import mcrun.sandbox.Log;
import mcrun.sandbox.Worlds;
import mcrun.sandbox.command.Commands;
import mcrun.sandbox.command.Source;
import net.minestom.server.command.CommandSender;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** {@code /rtp}: puts a player on the ground at a random place, well away from spawn. */
public final class RandomTeleport {
    private static final int NEAREST = 100;
    private static final int FARTHEST = 500;
    private static final int SEA_LEVEL = 63;

    private RandomTeleport() {}

    public static void install(Commands commands) {
        commands.forEveryone("rtp", _ -> RandomTeleport::teleport);
    }

    private static int teleport(Source source) {
        BlockVec ground = new BlockVec(coordinate(), Worlds.SURFACE, coordinate());
        land(source.player(), ground, source.sender());
        return 1;
    }

    /** The sandbox's ground is far below the sea level of a real world, so this builds its own. */
    static void ontoPlatform(Player player) {
        BlockVec platform = new BlockVec(coordinate(), SEA_LEVEL, coordinate());
        player.getInstance().loadChunk(platform).join();
        player.getInstance().setBlock(platform, Block.STONE);
        land(player, platform, player);
    }

    private static void land(Player player, BlockVec lowest, CommandSender asker) {
        Instance world = player.getInstance();
        BlockVec feet = lowest;
        while (!Blocks.isAir(Worlds.blockAt(world, feet))
                || !Blocks.isAir(Worlds.blockAt(world, feet.add(0, 1, 0)))) {
            feet = feet.add(0, 1, 0);
        }
        Worlds.move(player, world, player.getPosition().withCoord(feet.add(0.5, 0, 0.5)));

        String place = feet.blockX() + ", " + feet.blockY() + ", " + feet.blockZ();
        asker.sendMessage("Teleported to " + place);
        Log.info("rtp: " + player.getUsername() + " to " + place);
    }

    private static int coordinate() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return random.nextInt(NEAREST, FARTHEST) * (random.nextBoolean() ? 1 : -1);
    }
}
