package mcrun.probe.server;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mcrun.probe.Json;
import mcrun.probe.Params;
import mcrun.probe.Probe;
import mcrun.probe.Routes.Handler;
import mcrun.probe.names.Ref;

/** Registers routes whose handlers run on the server's thread. */
final class GameRoutes {
    /** An action whose parameters have been checked. */
    interface Action {
        Map<String, Object> perform(Ref player);
    }

    final Game game;
    private final Probe probe;
    private Runnable afterEachCall;

    GameRoutes(Game game, Probe probe) {
        this.game = game;
        this.probe = probe;
    }

    void afterEachCall(Runnable work) {
        afterEachCall = work;
    }

    void add(String path, Handler handler) {
        probe.routes().add(path, onGameThread(path, handler));
    }

    void addPost(String path, Handler handler) {
        probe.routes().addPost(path, onGameThread(path, handler));
    }

    /** Parameters are checked first, so that a 400 does not depend on who is online. */
    void addAction(String name, Function<Params, Action> parser) {
        addPost("/action/" + name, request -> {
            Params body = request.body();
            Action action = parser.apply(body);
            Ref player = game.player(body);
            Map<String, Object> reply = action.perform(player);
            // The game would tell the client of its changed items only in the next tick.
            player.get("containerMenu").call("broadcastChanges");
            return Json.extend(reply, "player", Game.name(player),
                    "packets", List.of(), "backend", "server", "serverSide", true);
        });
    }

    private Handler onGameThread(String path, Handler handler) {
        return request -> {
            // Without a world there is no thread to wait for.
            game.server();
            return probe.gameThread().call(() -> {
                Object data = game.names().serving(path, () -> handler.handle(request));
                afterEachCall.run();
                return data;
            });
        };
    }
}
