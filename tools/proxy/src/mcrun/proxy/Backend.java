package mcrun.proxy;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.HashSet;
import java.util.Set;

/** One player's connection to one server. */
final class Backend {
    private static final Text INTERNAL_ERROR =
            Text.of("An internal server connection error occurred.");
    private static final Text NOT_FORWARDED =
            Text.of("Your server did not send a forwarding request to the proxy. "
                    + "Make sure the server is configured for Velocity forwarding.");

    /** JOINING is play, before the packet that puts the player in a world. */
    private enum State {
        LOGIN,
        CONFIGURATION,
        JOINING,
        PLAY,
        CLOSED
    }

    final String name;

    private final Player player;
    private final Set<Long> keepAlives = new HashSet<>();
    private Wire wire;
    private State state = State.LOGIN;
    private boolean hasAskedForProfile;

    Backend(Player player, String name) {
        this.player = player;
        this.name = name;
    }

    void run() {
        try {
            connect();
            while (true) {
                Packet packet = wire.read();
                synchronized (player) {
                    handle(packet);
                }
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            synchronized (player) {
                fail(e);
                close();
            }
        }
    }

    private void connect() throws IOException {
        Config config = player.config;
        InetSocketAddress address = config.servers().get(name);
        Socket socket = new Socket();
        socket.connect(address, config.connectionTimeout());
        synchronized (player) {
            wire = new Wire(socket, config.readTimeout());
            if (state == State.CLOSED) {
                throw new EOFException();
            }
        }
        wire.send(Writer.packet(0)
                .varInt(player.ids.protocol())
                .string(config.forwarding().host(player.host, player))
                .int16(address.getPort())
                .varInt(Greeter.LOGIN));
        wire.send(Writer.packet(Ids.LOGIN_START).string(player.name).uuid(player.id));
    }

    private void handle(Packet packet) throws IOException, InterruptedException {
        switch (state) {
            case LOGIN -> handleLogin(packet);
            case CONFIGURATION -> handleConfiguration(packet);
            case JOINING, PLAY -> handlePlay(packet);
            case CLOSED -> {}
        }
    }

    private void handleLogin(Packet packet) throws InterruptedException {
        switch (packet.id) {
            case Ids.LOGIN_KICK -> kicked(Text.ofJson(packet.string()));
            case Ids.SET_COMPRESSION -> wire.compressFrom(packet.varInt());
            case Ids.LOGIN_QUERY -> answerQuery(packet);
            case Ids.LOGIN_SUCCESS -> finishLogin();
            case Ids.ENCRYPTION_REQUEST ->
                throw new IllegalStateException("Backend server is online-mode!");
            default -> throw new IllegalStateException("packet " + packet.id + " during login");
        }
    }

    private void answerQuery(Packet query) {
        Writer answer = Writer.packet(Ids.LOGIN_ANSWER).varInt(query.varInt());
        boolean isKnown = player.config.forwarding() == Forwarding.MODERN
                && query.string().equals(Forwarding.CHANNEL);
        answer.bool(isKnown);
        if (isKnown) {
            hasAskedForProfile = true;
            answer.bytes(Forwarding.vouch(player, player.config.secret(), query.takeRest()));
        }
        wire.send(answer);
    }

    private void finishLogin() throws InterruptedException {
        if (player.config.forwarding() == Forwarding.MODERN && !hasAskedForProfile) {
            kicked(NOT_FORWARDED);
            return;
        }
        player.route.leaveCurrent();
        configureAfter(Ids.LOGIN_ACKNOWLEDGED);
    }

    private void configureAfter(int acknowledgement) throws InterruptedException {
        // The wait lets other threads in, and one of them may close this connection.
        if (player.enterConfiguration() && state != State.CLOSED) {
            state = State.CONFIGURATION;
            wire.send(Writer.packet(acknowledgement));
            if (player.settings != null) {
                wire.send(Writer.packet(Ids.SETTINGS).bytes(player.settings));
            }
        }
    }

    private void handleConfiguration(Packet packet) throws InterruptedException {
        if (packet.id == Ids.CONFIGURATION_KICK) {
            kicked(new Text(packet.takeRest()));
        } else if (packet.id == Ids.FINISH_CONFIGURATION) {
            if (player.brand != null) {
                wire.send(player.brand);
            }
            if (player.enterPlay() && state != State.CLOSED) {
                state = State.JOINING;
                wire.send(packet);
            }
        } else {
            if (packet.id == Ids.CONFIGURATION_KEEP_ALIVE) {
                keepAlives.add(packet.int64());
            }
            player.wire.send(packet);
        }
    }

    private void handlePlay(Packet packet) throws IOException, InterruptedException {
        Ids ids = player.ids;
        if (packet.id == Ids.KICK) {
            kicked(new Text(packet.takeRest()));
        } else if (packet.id == ids.startConfiguration()) {
            state = State.JOINING;
            configureAfter(ids.acknowledgeConfiguration());
        } else if (packet.id == Ids.PLUGIN_MESSAGE && packet.string().equals("bungeecord:main")) {
            var message = new DataInputStream(new ByteArrayInputStream(packet.takeRest()));
            if (message.readUTF().equals("Connect")) {
                player.route.request(message.readUTF());
            }
        } else {
            if (packet.id == ids.keepAlive()) {
                keepAlives.add(packet.int64());
            }
            player.sendInPlay(packet);
            if (packet.id == ids.joinGame()) {
                state = State.PLAY;
                player.log("-> " + name + " has connected");
                player.route.arrive(this);
            }
        }
    }

    private void kicked(Text reason) {
        String words = isPlaying() ? "You were kicked from " : "Unable to connect to ";
        player.log("was turned away by " + name);
        player.route.lose(this, Text.of(words + name + ": ", reason));
    }

    private void fail(Exception cause) {
        if (state == State.CLOSED) {
            return;
        }
        player.log("lost " + name + ": " + cause);
        boolean hasHungUp = cause instanceof EOFException || cause instanceof SocketException;
        if (!isPlaying()) {
            String words = "Unable to connect you to " + name + ". Please try again later.";
            player.route.lose(this, Text.of(words));
        } else if (!player.config.failsOver()) {
            player.disconnect(INTERNAL_ERROR);
        } else if (hasHungUp) {
            kicked(INTERNAL_ERROR);
        } else {
            player.route.lose(
                    this, Text.of("Your connection to " + name + " encountered a problem."));
        }
    }

    boolean isPlaying() {
        return state == State.PLAY;
    }

    boolean isConfiguring() {
        return state == State.CONFIGURATION;
    }

    void send(Packet packet) {
        wire.send(packet);
    }

    /** False if this backend did not ask. */
    boolean answerKeepAlive(long token) {
        boolean hasAsked = keepAlives.remove(token);
        if (hasAsked) {
            int id = isConfiguring() ? Ids.CONFIGURATION_KEEP_ALIVE : player.ids.keepAliveAnswer();
            wire.send(Writer.packet(id).int64(token));
        }
        return hasAsked;
    }

    void close() {
        state = State.CLOSED;
        if (wire != null) {
            wire.close();
        }
    }
}
