package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import mcrun.probe.ApiError;
import mcrun.probe.Inputs;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Changes to the player itself. */
final class PlayerActions {
    private final Client client;
    private final Watch watch;

    PlayerActions(Client client, Watch watch) {
        this.client = client;
        this.watch = watch;
    }

    void register() {
        client.addPost("/action/gamemode",
                body -> gameMode(Inputs.gameMode(body).toLowerCase(Locale.ROOT)));
        client.addPost("/action/ability", this::ability);
        client.addPost("/action/spectate", body -> spectate(body.integer("entityId")));
        client.addPost("/action/respawn", _ -> respawn());
    }

    private Map<String, Object> gameMode(String mode) throws InterruptedException {
        String before = client.now(() -> {
            client.send(client.type("ServerboundChangeGameModePacket")
                    .create(client.type("GameType").constant(mode)));
            return client.mode();
        });
        boolean isApplied = client.await(Client.ANSWER_MILLIS, () -> client.mode().equals(mode));
        return object("requested", mode, "before", before, "after", client.now(client::mode),
                "applied", isApplied,
                "note", isApplied ? null : "the player may not be an operator");
    }

    private Map<String, Object> ability(Params body) throws InterruptedException {
        List<String> names = List.of("flying", "invulnerable");
        Map<String, Boolean> wanted = names.stream().filter(body::has)
                .collect(Collectors.toMap(name -> name, name -> body.bool(name, false)));
        if (wanted.isEmpty()) {
            throw ApiError.badRequest("flying or invulnerable is required");
        }
        return client.now(() -> {
            Ref abilities = client.player().call("getAbilities");
            Map<String, Object> data = object();
            for (String name : names) {
                Object before = abilities.get(name).value();
                abilities.set(name, wanted.containsKey(name) ? wanted.get(name) : before);
                extend(data, name + "Before", before, name + "After", abilities.get(name).value());
            }
            client.player().call("onUpdateAbilities");
            return data;
        });
    }

    private Map<String, Object> spectate(int id) throws InterruptedException {
        Ref entity = client.now(() -> {
            client.requireMode("spectator");
            client.gameMode().call("spectate", client.entity(id));
            return client.entity(id);
        });
        Callable<Ref> camera = () -> client.minecraft.call("getCameraEntity");
        boolean isAttached = client.await(Client.ANSWER_MILLIS, () -> camera.call().equals(entity));
        return client.now(() -> object("entityId", id, "entity", entity.call("getType").string(),
                "cameraEntity", camera.call().call("getType").string(), "attached", isAttached));
    }

    private Map<String, Object> respawn() throws InterruptedException {
        Callable<Boolean> isDead = () -> client.player().call("isDeadOrDying").bool();
        client.now(() -> {
            if (!isDead.call()) {
                throw ApiError.badRequest("the player is not dead");
            }
            return client.player().call("respawn");
        });
        client.require("respawn", () -> !isDead.call() && !client.screen().is("DeathScreen"));
        return client.now(() -> {
            watch.lookAtPlayer();
            return object("requested", true, "alive", true,
                    "health", client.player().call("getHealth").value(),
                    "position", Client.json(Client.point(client.player())));
        });
    }
}
