package mcrun.proxy;

import java.io.IOException;
import java.net.Socket;
import java.util.UUID;

/** A new connection: the server list's ping, or a login. */
final class Greeter {
    private static final int STATUS = 1;
    static final int LOGIN = 2;
    private static final int TRANSFER = 3;
    private static final String STATUS_JSON = """
            {"version":{"name":"Stand-in %s","protocol":%d},\
            "players":{"online":%d,"max":500},"description":{"text":"mcrun sandbox network"}}""";

    private final Proxy proxy;
    private final Wire wire;

    private Greeter(Proxy proxy, Wire wire) {
        this.proxy = proxy;
        this.wire = wire;
    }

    static void serve(Proxy proxy, Socket socket) {
        Wire wire = null;
        try {
            wire = new Wire(socket, proxy.config.readTimeout());
            new Greeter(proxy, wire).greet();
        } catch (IOException _) {
            // Whoever it was has left.
        } catch (RuntimeException e) {
            Proxy.log("[initial connection] " + socket.getRemoteSocketAddress() + ": " + e);
        } finally {
            if (wire != null) {
                wire.close();
            }
        }
    }

    private Packet expect(int id) throws IOException {
        Packet packet = wire.read();
        if (packet.id != id) {
            throw new IllegalArgumentException("expected packet " + id + ", not " + packet.id);
        }
        return packet;
    }

    private void greet() throws IOException {
        Packet handshake = expect(0);
        Ids ids = Ids.of(handshake.varInt());
        String host = handshake.string();
        handshake.take(Short.BYTES);
        int intent = handshake.varInt();
        handshake.expectEnd();
        if (intent == STATUS) {
            describe(ids == null ? Ids.V26_2 : ids.protocol());
        } else if (ids == null) {
            refuse("Outdated client! Please use " + Ids.VERSIONS);
        } else if (intent == TRANSFER && !proxy.config.acceptsTransfers()) {
            refuse("This server does not accept transfers");
        } else {
            logIn(ids, host);
        }
    }

    private void describe(int protocol) throws IOException {
        expect(0).expectEnd();
        String json = STATUS_JSON.formatted(Ids.VERSIONS, protocol, proxy.playerCount());
        wire.send(Writer.packet(0).string(json));
        wire.send(expect(1));
    }

    private void refuse(String reason) throws IOException {
        // Closing with its login unread would reset the connection, and lose the reason.
        expect(Ids.LOGIN_START);
        kick(reason);
    }

    private void kick(String reason) {
        wire.send(Writer.packet(Ids.LOGIN_KICK).string("{\"text\":\"" + reason + "\"}"));
    }

    private void logIn(Ids ids, String host) throws IOException {
        Player player = new Player(proxy.config, wire, ids, expect(Ids.LOGIN_START).string(), host);
        if (!proxy.admit(player)) {
            kick("You are already connected to this proxy!");
            return;
        }
        try {
            int threshold = proxy.config.compressionThreshold();
            if (threshold >= 0) {
                wire.send(Writer.packet(Ids.SET_COMPRESSION).varInt(threshold));
                wire.compressFrom(threshold);
            }
            Writer success =
                    Writer.packet(Ids.LOGIN_SUCCESS).uuid(player.id).string(player.name).varInt(0);
            wire.send(ids.protocol() >= Ids.V26_2 ? success.uuid(UUID.randomUUID()) : success);
            expect(Ids.LOGIN_ACKNOWLEDGED).expectEnd();
            player.play();
        } finally {
            proxy.forget(player);
        }
    }
}
