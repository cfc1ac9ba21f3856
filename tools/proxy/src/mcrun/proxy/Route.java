package mcrun.proxy;

import java.util.List;

/** Which backend a player is on, which it is going to, and where it falls back to. */
final class Route {
    private final Player player;
    private Backend current;
    private Backend next;
    /** How far the list of servers to try has been used since the last arrival. */
    private int attempt;
    /** Why the player is falling back, to be told on arrival. */
    private Text excuse;

    Route(Player player) {
        this.player = player;
    }

    void begin() {
        synchronized (player) {
            fallBack(null, Text.of("There are no available servers to connect you to."));
            excuse = null;
        }
    }

    void end() {
        leaveCurrent();
        if (next != null) {
            next.close();
            next = null;
        }
    }

    boolean isInWorld() {
        return current != null && current.isPlaying();
    }

    /** Whether the command was the proxy's own. */
    boolean runCommand(String line) {
        String[] words = line.strip().split(" +");
        if (!words[0].equalsIgnoreCase("server")) {
            return false;
        }
        if (words.length == 1) {
            String here = current == null ? "<unknown>" : current.name;
            String all = String.join(", ", player.config.servers().keySet());
            player.tell(Text.of("You are currently connected to " + here + "."));
            player.tell(Text.of("Available servers: " + all));
        } else if (player.config.find(words[1]) == null) {
            player.tell(Text.of("The specified server " + words[1] + " does not exist."));
        } else {
            request(words[1]);
        }
        return true;
    }

    /** For the command, and for a backend's Connect message, which may name no server. */
    void request(String wanted) {
        String name = player.config.find(wanted);
        if (name == null) {
            return;
        } else if (next != null) {
            player.tell(Text.of("You are already trying to connect to a server!"));
        } else if (current != null && current.name.equals(name)) {
            player.tell(Text.of("You are already connected to this server!"));
        } else {
            connect(name);
        }
    }

    private void connect(String name) {
        next = new Backend(player, name);
        Thread.startVirtualThread(next::run);
    }

    /** The next backend has accepted the login, and there is no way back. */
    void leaveCurrent() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    void arrive(Backend backend) {
        current = backend;
        next = next == backend ? null : next;
        attempt = 0;
        if (excuse != null) {
            player.tell(excuse);
            excuse = null;
        }
        player.showMessages();
    }

    /** A backend has turned the player away, or gone. */
    void lose(Backend backend, Text message) {
        backend.close();
        if (backend == next && current != null) {
            next = null;
            player.tell(message);
        } else {
            end();
            fallBack(backend.name, message);
        }
    }

    private void fallBack(String from, Text message) {
        List<String> order = player.config.attemptOrder();
        for (; attempt < order.size(); attempt++) {
            String name = player.config.find(order.get(attempt));
            if (!name.equals(from)) {
                excuse = message;
                connect(name);
                return;
            }
        }
        player.disconnect(message);
    }

    void sendInPlay(Packet packet) {
        if (isInWorld()) {
            current.send(packet);
        }
    }

    void sendInConfiguration(Packet packet) {
        Backend backend = current == null ? next : current;
        if (backend != null && backend.isConfiguring()) {
            backend.send(packet);
        }
    }

    /** Only the backend that asked gets the answer. */
    void answerKeepAlive(long token) {
        if ((current == null || !current.answerKeepAlive(token)) && next != null) {
            next.answerKeepAlive(token);
        }
    }
}
