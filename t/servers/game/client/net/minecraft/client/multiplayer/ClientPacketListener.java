package net.minecraft.client.multiplayer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.inventory.ContainerScreen;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.core.BlockPos;
import net.minecraft.network.protocol.Packet;
import net.minecraft.network.protocol.game.ServerboundChangeGameModePacket;
import net.minecraft.network.protocol.game.ServerboundPlayerActionPacket;
import net.minecraft.network.protocol.game.ServerboundPunchPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.world.inventory.AbstractContainerMenu;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.Level;
import net.minecraft.world.phys.Vec3;

/** Once a tick the server gets what the client did, and a tick later the client gets its answer. */
public class ClientPacketListener {
    private static final double LONGEST_STEP = 10;

    private final Minecraft minecraft = Minecraft.getInstance();
    private final IntegratedServer server;
    private final Queue<Consumer<Minecraft>> inbox = new ConcurrentLinkedQueue<>();
    private List<Consumer<ServerPlayer>> outbox = new ArrayList<>();
    /** The rest belongs to the server's thread. */
    private Vec3 agreedPosition;
    private AbstractContainerMenu agreedMenu;
    private List<String> agreedItems = List.of();

    public ClientPacketListener(IntegratedServer server) {
        this.server = server;
    }

    public void send(Packet packet) {
        switch (packet) {
            case ServerboundChangeGameModePacket change ->
                    toServer(it -> it.setGameMode(change.mode()));
            case ServerboundPlayerActionPacket action -> numbered(action.sequence(), _ -> {});
            case ServerboundPunchPacket _ -> toServer(_ -> server.swings++);
            default -> throw new IllegalArgumentException("unknown packet " + packet);
        }
    }

    public void sendChat(String message) {
        sendCommand("tellraw @a \"<" + minecraft.username + "> " + message + "\"");
    }

    public void sendCommand(String command) {
        toServer(_ ->
                server.getCommands()
                        .performPrefixedCommand(server.createCommandSourceStack(), command));
    }

    public void toServer(Consumer<ServerPlayer> deed) {
        outbox.add(deed);
    }

    /** For the server's thread. */
    void toClient(Consumer<Minecraft> effect) {
        server.outbox.add(effect);
    }

    void numbered(int sequence, Consumer<ServerPlayer> deed) {
        toServer(deed.andThen(_ -> toClient(game -> game.level.handleBlockChangedAck(sequence))));
    }

    public void move(Vec3 to) {
        toServer(player -> {
            if (!player.position().equals(agreedPosition)) {
                return;
            } else if (Math.hypot(to.x() - player.getX(), to.z() - player.getZ()) > LONGEST_STEP) {
                agreedPosition = null;
            } else {
                player.snapTo(to);
                agreedPosition = to;
                travel(player);
            }
        });
    }

    /** A portal leads twenty blocks to the east. */
    private static void travel(ServerPlayer player) {
        BlockPos cell = BlockPos.containing(player.position());
        if (player.level().getBlockState(cell).getBlock().name.equals("nether_portal")) {
            player.teleportTo(player.getX() + 20, player.getY(), player.getZ());
        }
    }

    public void tick() {
        while (minecraft.player != null && !inbox.isEmpty()) {
            inbox.remove().accept(minecraft);
        }
        List<Consumer<ServerPlayer>> deeds = outbox;
        outbox = new ArrayList<>();
        if (minecraft.player != null) {
            server.execute(() -> {
                deeds.forEach(deed -> deed.accept(server.player));
                tellWorld(server.player);
                tellItems(server.player);
                inbox.addAll(server.outbox);
                server.outbox.clear();
            });
        }
    }

    public void close() {
        server.halt();
    }

    private void tellWorld(ServerPlayer player) {
        Level copy = new Level("overworld");
        copy.copyFrom(player.level());
        copy.entities.remove(player);
        float health = player.health;
        boolean isAsleep = player.sleeping;
        GameType mode = player.gameMode();
        Vec3 correction = player.position().equals(agreedPosition) ? null : player.position();
        agreedPosition = player.position();
        inbox.add(game -> {
            game.level.copyFrom(copy);
            game.gameMode.mode = mode;
            game.player.setHealth(health);
            game.player.sleeping = isAsleep;
            if (correction != null) {
                game.player.arriveAt(correction);
            }
        });
    }

    private void tellItems(ServerPlayer player) {
        List<ItemStack> stacks =
                player.getInventory().stacks().stream().map(ItemStack::copy).toList();
        List<String> items =
                stacks.stream().map(it -> it.damage + it.getItem().name + it.getCount()).toList();
        if (!items.equals(agreedItems)) {
            inbox.add(game -> Collections.copy(game.player.getInventory().stacks(), stacks));
        }
        AbstractContainerMenu menu = player.containerMenu;
        if (menu != agreedMenu && menu != player.inventoryMenu) {
            inbox.add(game -> {
                game.player.containerMenu = menu;
                game.setScreenAndShow(new ContainerScreen());
            });
        }
        agreedItems = items;
        agreedMenu = menu;
    }
}
