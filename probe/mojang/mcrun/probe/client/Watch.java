package mcrun.probe.client;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import mcrun.probe.Probe;
import mcrun.probe.names.Ref;

/** The game has no events, so this looks in every frame at what has changed. */
final class Watch {
    private static final int PAUSE_MILLIS = 10;
    /** The game throws its waiting tasks away when it leaves a world. */
    private static final int RETRY_MILLIS = 250;
    private static final int LINES_KEPT_BY_THE_GAME = 100;

    private final Client client;
    private final Probe probe;
    private final Set<Object> heard = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The name of the player, from when it joins until it is known why it left. */
    private String player;
    private boolean isDead;
    private boolean hasComplained;

    Watch(Client client, Probe probe) {
        this.client = client;
        this.probe = probe;
    }

    void start(Thread main) {
        Thread.ofPlatform().daemon().name("mcrun-probe-watch").start(() -> {
            try {
                while (main.isAlive()) {
                    visit(main);
                    Thread.sleep(PAUSE_MILLIS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private void visit(Thread main) throws InterruptedException {
        Semaphore done = new Semaphore(0);
        client.executor().execute(() -> {
            if (Thread.currentThread() == main) {
                done.release();
                look();
                // A request may have lost its own call to the game along with the other tasks.
                probe.gameThread().serveUntil(System.nanoTime());
            }
        });
        done.tryAcquire(RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** For the render thread, where an exception would crash the game. */
    private void look() {
        for (Runnable part : List.<Runnable>of(this::lookAtChat, this::lookAtPlayer)) {
            try {
                part.run();
            } catch (RuntimeException | LinkageError fault) {
                if (!hasComplained) {
                    hasComplained = true;
                    System.err.println("mcrun probe failed inside a frame:");
                    fault.printStackTrace();
                }
            }
        }
    }

    private void lookAtChat() {
        if (!client.names.has("chat")) {
            return;
        }
        List<Ref> messages = ChatRoutes.messages(client);
        List<Ref> fresh = messages.stream().filter(it -> !heard.contains(it.value())).toList();
        heard.clear();
        messages.forEach(message -> heard.add(message.value()));
        if (fresh.size() >= LINES_KEPT_BY_THE_GAME) {
            probe.events().publish("chat_gap");
        }
        fresh.forEach(it -> probe.events().publish("chat", "message", ChatRoutes.line(it)));
    }

    void lookAtPlayer() {
        Ref screen = client.screen();
        if (client.isInWorld()) {
            if (player == null) {
                player = Client.name(client.player());
                probe.events().publish("join", "player", player);
            }
            lookAtHealth(screen);
        } else if (player != null && screen.is("DisconnectedScreen")) {
            leave("disconnect", client.names.has("disconnect-reason")
                    ? Client.text(screen.get("details").call("reason"))
                    : "the connection was lost");
        } else if (player != null && screen.is("TitleScreen")) {
            leave("quit", null);
        }
    }

    private void lookAtHealth(Ref screen) {
        boolean wasDead = isDead;
        isDead = screen.is("DeathScreen") || client.player().call("isDeadOrDying").bool();
        if (isDead && !wasDead) {
            boolean isTold = screen.is("DeathScreen") && client.names.has("death-message");
            probe.events().publish("death", "player", player,
                    "message", isTold ? Client.text(screen.get("causeOfDeath")) : null);
        } else if (wasDead && !isDead) {
            probe.events().publish("respawn", "player", player);
        }
    }

    private void leave(String type, String reason) {
        probe.events().publish(type, "player", player, "message", reason);
        player = null;
        isDead = false;
    }
}
