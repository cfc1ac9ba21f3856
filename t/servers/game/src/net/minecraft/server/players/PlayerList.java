package net.minecraft.server.players;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.network.Connection;
import net.minecraft.network.protocol.game.ClientboundSetHeldSlotPacket;
import net.minecraft.server.level.ServerPlayer;
import net.minecraft.server.network.CommonListenerCookie;
import net.minecraft.server.network.ServerGamePacketListenerImpl;

public class PlayerList {
    private final List<ServerPlayer> players = new ArrayList<>();

    public void placeNewPlayer(
            Connection connection, ServerPlayer player, CommonListenerCookie cookie) {
        player.connection = new ServerGamePacketListenerImpl(connection, player);
        player.connection.send(new ClientboundSetHeldSlotPacket(0));
        players.add(player);
        player.level().add(player, player.position());
        connection.onDisconnect = () -> {
            players.remove(player);
            player.level().entities.remove(player);
        };
    }

    public List<ServerPlayer> getPlayers() {
        return players;
    }

    public int getPlayerCount() {
        return players.size();
    }

    public int getMaxPlayers() {
        return 20;
    }
}
