package net.minecraft.client.server;

import com.mojang.authlib.GameProfile;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.DisconnectedScreen;
import net.minecraft.client.gui.screens.dialog.DialogScreen;
import net.minecraft.network.Connection;
import net.minecraft.network.chat.Component;
import net.minecraft.network.protocol.PacketFlow;
import net.minecraft.server.MinecraftServer;
import net.minecraft.server.level.ClientInformation;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.network.CommonListenerCookie;
import net.minecraft.world.level.GameType;
import net.minecraft.world.phys.Vec3;

/** The stand-in server with one player, and the commands that reach that player's screen. */
public final class IntegratedServer extends MinecraftServer {
    /** What the client is to do when it next hears from the server. */
    public final List<Consumer<Minecraft>> outbox = new ArrayList<>();
    public ServerPlayer player;
    public int swings;

    public IntegratedServer() {
        toClient("(?:tellraw|msg) \\S+ \"?(.*?)\"?",
                (game, text) -> game.gui.hud.getChat().addMessage(text));
        toClient("flood (\\d+)", (game, count) -> IntStream.range(0, Integer.parseInt(count))
                .forEach(line -> game.gui.hud.getChat().addMessage("line " + line)));
        toClient("title \\S+ actionbar \"(.*)\"",
                (game, text) -> game.gui.setOverlayMessage(Component.literal(text)));
        toClient("dialog show .*title:\"(.*?)\".*",
                (game, title) -> game.setScreenAndShow(new DialogScreen(title)));
        toClient("dialog (clear) .*", (game, _) -> game.setScreenAndShow(null));
        toClient("kick \\w+ (.*)",
                (game, reason) -> game.disconnect(new DisconnectedScreen(reason)));
        getCommands().register("swings", (_, _) -> swings);
        getCommands().register("tp @s (\\S+) (\\S+) (\\S+)", (_, words) -> {
            player.teleportTo(Double.parseDouble(words.group(1)),
                    Double.parseDouble(words.group(2)), Double.parseDouble(words.group(3)));
            return 1;
        });
    }

    private void toClient(String pattern, BiConsumer<Minecraft, String> effect) {
        getCommands().register(pattern, (_, words) -> {
            outbox.add(game -> effect.accept(game, words.group(1)));
            return 1;
        });
    }

    public void admit(String name, GameType mode) {
        GameProfile profile = new GameProfile(UUID.randomUUID(), name);
        player = new ServerPlayer(this, overworld(), profile, ClientInformation.createDefault());
        player.snapTo(new Vec3(0.5, 64, 0.5));
        player.setGameMode(mode);
        Connection connection = new Connection(PacketFlow.SERVERBOUND);
        new EmbeddedChannel(connection);
        getPlayerList().placeNewPlayer(
                connection, player, CommonListenerCookie.createInitial(profile, false));
        outbox.add(game -> game.setScreenAndShow(null));
    }
}
