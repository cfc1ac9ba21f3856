package mcrun.sandbox;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerLeaveBedEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.Weather;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.block.BlockFace;
import net.minestom.server.network.packet.server.play.SystemChatPacket;
import net.minestom.server.timer.TaskSchedule;

/** Sleeping. A bed does not move the respawn point. */
final class Beds {
    private record Sleep(Instance world, Point bed, long since) {}

    private static final int DUSK = 12542;
    private static final int DAWN = 23460;
    private static final int TICKS_TO_FALL_ASLEEP = 100;
    private static final double MATTRESS_HEIGHT = 0.5625;
    private static final Vec NEAR_ENOUGH = new Vec(3, 2, 3);

    private final Map<Player, Sleep> sleepers = new ConcurrentHashMap<>();
    private final Instance overworld;

    Beds(Worlds worlds) {
        overworld = worlds.overworld();
    }

    void install() {
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerBlockInteractEvent.class, this::use)
                .addListener(PlayerLeaveBedEvent.class, event -> vacate(event.getPlayer()))
                .addListener(PlayerDisconnectEvent.class, event -> vacate(event.getPlayer()));
        MinecraftServer.getSchedulerManager().submitTask(this::passTheNight);
    }

    private static boolean isBed(Block block) {
        return block.name().endsWith("_bed");
    }

    private void use(PlayerBlockInteractEvent event) {
        if (!isBed(event.getBlock()) || !Building.usesBlock(event)) {
            return;
        }
        event.setBlockingItemUse(true);
        Player player = event.getPlayer();
        Instance world = event.getInstance();
        Point bed = head(world, event.getBlockPosition(), event.getBlock());
        Component objection = objection(player, bed, event.getBlockPosition());
        if (objection != null) {
            player.sendPacket(new SystemChatPacket(objection, true));
        } else if (!sleepers.containsKey(player)) {
            sleepers.put(player, new Sleep(world, bed, world.getWorldAge()));
            setOccupied(world, bed, true);
            Worlds.move(player, world,
                    player.getPosition().withCoord(bed.add(0.5, MATTRESS_HEIGHT, 0.5)));
            player.enterBed(bed);
        }
    }

    /** Half a bed, as one setblock makes it, counts as its own head. */
    private static Point head(Instance world, Point position, Block bed) {
        BlockFace facing = BlockFace.valueOf(bed.getProperty("facing").toUpperCase(Locale.ROOT));
        Point ahead = position.relative(facing);
        boolean foot = bed.getProperty("part").equals("foot");
        return foot && Worlds.blockAt(world, ahead).compare(bed) ? ahead : position;
    }

    private Component objection(Player player, Point head, Point clicked) {
        if (Boolean.parseBoolean(player.getInstance().getBlock(head).getProperty("occupied"))) {
            return Text.of("block.minecraft.bed.occupied", "This bed is occupied");
        }
        if (!isNear(player, head) && !isNear(player, clicked)) {
            return Text.of("block.minecraft.bed.too_far_away",
                    "You may not rest now; the bed is too far away");
        }
        if (player.getInstance() != overworld || !isNight()) {
            return Text.of("block.minecraft.bed.no_sleep",
                    "You can sleep only at night or during thunderstorms");
        }
        return null;
    }

    private static boolean isNear(Player player, Point bed) {
        Vec away = player.getPosition().asVec().sub(bed.add(0.5, 0, 0.5)).abs();
        return away.max(NEAR_ENOUGH).samePoint(NEAR_ENOUGH);
    }

    private boolean isNight() {
        long time = overworld.getTime() % Worlds.DAY;
        return time >= DUSK && time < DAWN || overworld.getWeather().thunderLevel() > 0;
    }

    private TaskSchedule passTheNight() {
        if (!sleepers.isEmpty() && Players.online().stream().allMatch(this::isFastAsleep)) {
            overworld.setTime((overworld.getTime() / Worlds.DAY + 1) * Worlds.DAY);
            overworld.setWeather(Weather.CLEAR);
        }
        sleepers.forEach((player, sleep) -> {
            boolean inBed = player.getInstance() == sleep.world() && isNear(player, sleep.bed())
                    && isBed(sleep.world().getBlock(sleep.bed()));
            if (!inBed || !isNight() || player.isDead()) {
                vacate(player);
                player.leaveBed();
            }
        });
        return TaskSchedule.nextTick();
    }

    private boolean isFastAsleep(Player player) {
        Sleep sleep = sleepers.get(player);
        return sleep != null && sleep.world().getWorldAge() - sleep.since() >= TICKS_TO_FALL_ASLEEP;
    }

    private void vacate(Player player) {
        Sleep sleep = sleepers.remove(player);
        if (sleep != null) {
            setOccupied(sleep.world(), sleep.bed(), false);
        }
    }

    private static void setOccupied(Instance world, Point position, boolean occupied) {
        Block bed = world.getBlock(position);
        if (isBed(bed)) {
            world.setBlock(position, bed.withProperty("occupied", Boolean.toString(occupied)));
        }
    }
}
