package mcrun.sandbox;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.GameMode;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.network.packet.PacketWriting;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.configuration.ClientFinishConfigurationPacket;
import net.minestom.server.network.packet.client.configuration.ClientSelectKnownPacksPacket;
import net.minestom.server.network.packet.client.handshake.ClientHandshakePacket;
import net.minestom.server.network.packet.client.handshake.ClientHandshakePacket.Intent;
import net.minestom.server.network.packet.client.login.ClientLoginAcknowledgedPacket;
import net.minestom.server.network.packet.client.login.ClientLoginStartPacket;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.configuration.FinishConfigurationPacket;
import net.minestom.server.network.packet.server.configuration.SelectKnownPacksPacket;
import net.minestom.server.network.packet.server.login.LoginSuccessPacket;

/**
 * A short game that the build plays, so that the JVM can record a cache of the classes it needs.
 * That cache halves the time to start and to join. The argument is a folder for its world.
 */
final class Rehearsal {
    private static final String HOST = "127.0.0.1";
    private static final int TIME_LIMIT_SECONDS = 60;
    private static final List<String> SCRIPT = List.of(
            "op Actor",
            "gamemode creative @a",
            "give Actor stone 2",
            "clear Actor",
            "forceload add 0 0",
            "fill 0 40 0 3 44 0 obsidian",
            "fill 1 41 0 2 43 0 air",
            "setblock 1 41 0 oak_sign[rotation=8]{front_text:{messages:[a,b,c,d]}}",
            "setblock 2 41 0 fire",
            "summon pig ~ ~ ~",
            "kill @e[type=!player,distance=..9]",
            "tp Actor 0 40 4",
            "give Actor diamond_sword[custom_name=a,lore=[b],enchantments={efficiency:1}]",
            "execute as Actor run shop",
            "title Actor title hello",
            "execute as Actor run rtp",
            "execute in the_nether run tp Actor 0 40 0",
            "execute store result storage a b int 1 run scoreboard players list Actor",
            "data get storage a",
            "data get entity Actor",
            "help",
            "save-all",
            "say done",
            "misspelt");

    private final SocketChannel channel;

    private Rehearsal(SocketChannel channel) {
        this.channel = channel;
    }

    public static void main(String[] args) {
        int status = 0;
        try {
            Sandbox.start(new Settings(
                    HOST, 0, 2, -1, 1, GameMode.SURVIVAL, "rehearsal", Path.of(args[0])));
            int port = MinecraftServer.getServer().getPort();
            new Rehearsal(SocketChannel.open(new InetSocketAddress(HOST, port))).play(port);
            Shutdown.nativeExit();
        } catch (Exception e) {
            Log.error("The rehearsal failed", e);
            status = 1;
        }
        System.exit(status);
    }

    private void play(int port) throws Exception {
        CompletableFuture<Void> spawned = new CompletableFuture<>();
        MinecraftServer.getGlobalEventHandler()
                .addListener(PlayerSpawnEvent.class, _ -> spawned.complete(null));
        send(ConnectionState.HANDSHAKE, new ClientHandshakePacket(
                MinecraftServer.PROTOCOL_VERSION, HOST, port, Intent.LOGIN));
        send(ConnectionState.LOGIN, new ClientLoginStartPacket("Actor", UUID.randomUUID()));
        answerServer();
        spawned.get(TIME_LIMIT_SECONDS, TimeUnit.SECONDS);

        Console console = new Console();
        CompletableFuture.runAsync(
                () -> SCRIPT.forEach(
                        command -> MinecraftServer.getCommandManager().execute(console, command)),
                MinecraftServer.getSchedulerManager()).get(TIME_LIMIT_SECONDS, TimeUnit.SECONDS);
    }

    /** Plays the client's part up to the end of the configuration phase. */
    private void answerServer() throws IOException {
        await(ConnectionState.LOGIN, LoginSuccessPacket.class);
        send(ConnectionState.LOGIN, new ClientLoginAcknowledgedPacket());
        var offer = await(ConnectionState.CONFIGURATION, SelectKnownPacksPacket.class);
        send(ConnectionState.CONFIGURATION, new ClientSelectKnownPacksPacket(offer.entries()));
        await(ConnectionState.CONFIGURATION, FinishConfigurationPacket.class);
        send(ConnectionState.CONFIGURATION, new ClientFinishConfigurationPacket());
    }

    private <T extends ServerPacket> T await(ConnectionState state, Class<T> type)
            throws IOException {
        channel.socket().setSoTimeout(TIME_LIMIT_SECONDS * 1000);
        InputStream input = channel.socket().getInputStream();
        while (true) {
            byte[] bytes = input.readNBytes(frameLength(input));
            NetworkBuffer frame =
                    NetworkBuffer.wrap(bytes, 0, bytes.length, MinecraftServer.process());
            int id = frame.read(NetworkBuffer.VAR_INT);
            ServerPacket packet = PacketVanilla.SERVER_PACKET_PARSER.parse(state, id, frame);
            if (type.isInstance(packet)) {
                return type.cast(packet);
            }
        }
    }

    private static int frameLength(InputStream input) throws IOException {
        int group = input.read();
        if (group < 0) {
            throw new EOFException();
        }
        return group < 0x80 ? group : group & 0x7f | frameLength(input) << 7;
    }

    private void send(ConnectionState state, ClientPacket packet) throws IOException {
        NetworkBuffer buffer = NetworkBuffer.resizableBuffer();
        PacketWriting.writeFramedPacket(buffer, state, packet, 0);
        buffer.writeChannel(channel);
    }
}
