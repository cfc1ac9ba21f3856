package mcrun.proxy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A client's connection. Its monitor guards it, its {@link Route} and its backends. */
final class Player {
    private static final int PACK_STATUS_SIZE = 17;

    /** The two in between last until the client has acknowledged the change. */
    private enum Phase {
        CONFIGURATION,
        LEAVING_CONFIGURATION,
        PLAY,
        LEAVING_PLAY,
        GONE
    }

    final Config config;
    final Wire wire;
    final Ids ids;
    final String name;
    final UUID id;
    final String host;
    final Route route = new Route(this);

    /** A client tells these once, and each backend wants them. */
    byte[] settings;
    Packet brand;

    private Phase phase = Phase.CONFIGURATION;
    private boolean isInBundle;
    private final List<Text> heldMessages = new ArrayList<>();

    Player(Config config, Wire wire, Ids ids, String name, String host) {
        this.config = config;
        this.wire = wire;
        this.ids = ids;
        this.name = name;
        this.host = host;
        id = UUID.nameUUIDFromBytes(("OfflinePlayer:" + name).getBytes(StandardCharsets.UTF_8));
    }

    /** Returns when the player has left. */
    void play() throws IOException {
        log("has connected");
        try {
            route.begin();
            while (true) {
                handle(wire.read());
            }
        } catch (RuntimeException e) {
            log("exception encountered in " + phase + ": " + e);
            disconnect(Text.of("An internal error occurred in your connection."));
        } finally {
            leave();
            log("has disconnected");
        }
    }

    void log(String message) {
        Proxy.log("[connected player] " + name + " " + message);
    }

    private synchronized void handle(Packet packet) {
        switch (phase) {
            case PLAY, LEAVING_PLAY -> handlePlay(packet);
            case CONFIGURATION, LEAVING_CONFIGURATION -> handleConfiguration(packet);
            case GONE -> {}
        }
    }

    private void handlePlay(Packet packet) {
        if (packet.id == ids.acknowledgeConfiguration()) {
            acknowledge(packet, Phase.LEAVING_PLAY, Phase.CONFIGURATION);
        } else if (packet.id == ids.keepAliveAnswer()) {
            route.answerKeepAlive(packet.int64());
        } else if (packet.id != ids.command() || !route.runCommand(packet.string())) {
            if (packet.id == ids.playSettings()) {
                settings = packet.takeRest();
            }
            route.sendInPlay(packet);
        }
    }

    /** Each packet is read whole, so that one of the play state cannot pass for one of these. */
    private void handleConfiguration(Packet packet) {
        switch (packet.id) {
            case Ids.FINISH_CONFIGURATION -> {
                acknowledge(packet, Phase.LEAVING_CONFIGURATION, Phase.PLAY);
                return;
            }
            case Ids.CONFIGURATION_KEEP_ALIVE -> {
                route.answerKeepAlive(packet.int64());
                packet.expectEnd();
                return;
            }
            case Ids.SETTINGS -> readSettings(packet);
            case Ids.CLIENT_PLUGIN_MESSAGE, Ids.COOKIE, Ids.DIALOG_CLICK -> readNamed(packet);
            case Ids.PONG -> packet.take(Integer.BYTES);
            case Ids.PACK_STATUS -> packet.take(PACK_STATUS_SIZE);
            case Ids.KNOWN_PACKS -> {
                for (int strings = packet.varInt() * 3; strings > 0; strings--) {
                    packet.string();
                }
            }
            case Ids.ACCEPT_CONDUCT -> {}
            default -> throw new IllegalArgumentException("there is no packet " + packet.id);
        }
        packet.expectEnd();
        if (packet != brand) {
            route.sendInConfiguration(packet);
        }
    }

    private void readSettings(Packet packet) {
        int fieldsAfterLocale = 8;
        String locale = packet.string();
        settings = new Writer().string(locale).bytes(packet.take(fieldsAfterLocale)).toBytes();
    }

    private void readNamed(Packet packet) {
        String key = packet.string();
        if (!key.matches("[a-z0-9_.-]+:[a-z0-9_./-]+")) {
            throw new IllegalArgumentException("packet " + packet.id + " has no identifier");
        }
        packet.takeRest();
        brand = key.equals("minecraft:brand") ? packet : brand;
    }

    private void acknowledge(Packet packet, Phase asked, Phase next) {
        packet.expectEnd();
        if (phase != asked) {
            throw new IllegalArgumentException("nothing was there to acknowledge");
        }
        phase = next;
        notifyAll();
    }

    /** Brings the client into configuration, and waits for that. False if it has left. */
    synchronized boolean enterConfiguration() throws InterruptedException {
        await(Phase.LEAVING_CONFIGURATION);
        if (phase == Phase.PLAY) {
            if (isInBundle) {
                sendInPlay(new Packet(new byte[] {Ids.BUNDLE_DELIMITER}, null));
            }
            // As Velocity does, which leaves the client a play packet to answer at the last moment.
            wire.send(Writer.packet(ids.keepAlive()).int64(System.nanoTime()));
            wire.send(Writer.packet(ids.startConfiguration()));
            phase = Phase.LEAVING_PLAY;
        }
        await(Phase.LEAVING_PLAY);
        return phase != Phase.GONE;
    }

    /** The other way. */
    synchronized boolean enterPlay() throws InterruptedException {
        wire.send(Writer.packet(Ids.FINISH_CONFIGURATION));
        phase = Phase.LEAVING_CONFIGURATION;
        await(Phase.LEAVING_CONFIGURATION);
        return phase != Phase.GONE;
    }

    private void await(Phase passing) throws InterruptedException {
        while (phase == passing) {
            wait();
        }
    }

    void sendInPlay(Packet packet) {
        isInBundle ^= packet.id == Ids.BUNDLE_DELIMITER;
        wire.send(packet);
    }

    /** Chat waits for a world to be shown in. */
    void tell(Text message) {
        heldMessages.add(message);
        showMessages();
    }

    void showMessages() {
        if (phase == Phase.PLAY && route.isInWorld()) {
            for (Text message : heldMessages) {
                wire.send(Writer.packet(ids.systemChat()).bytes(message.nbt()).bool(false));
            }
            heldMessages.clear();
        }
    }

    synchronized void disconnect(Text reason) {
        boolean readsPlay = phase == Phase.PLAY || phase == Phase.LEAVING_CONFIGURATION;
        wire.send(Writer.packet(readsPlay ? Ids.KICK : Ids.CONFIGURATION_KICK).bytes(reason.nbt()));
        wire.close();
        leave();
    }

    private synchronized void leave() {
        phase = Phase.GONE;
        route.end();
        notifyAll();
    }
}
