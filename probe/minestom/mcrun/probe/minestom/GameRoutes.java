package mcrun.probe.minestom;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mcrun.probe.GameThread;
import mcrun.probe.Json;
import mcrun.probe.Params;
import mcrun.probe.Routes;
import mcrun.probe.Routes.Handler;
import net.minestom.server.entity.Player;
import net.minestom.server.utils.PacketViewableUtils;

/** Registers routes whose handlers run on the game thread. */
record GameRoutes(Routes routes, GameThread gameThread) {
    /** An action whose parameters have been checked. */
    interface Action {
        Map<String, Object> perform(Player player);
    }

    void add(String path, Handler handler) {
        routes.add(path, onGameThread(handler));
    }

    void addPost(String path, Handler handler) {
        routes.addPost(path, onGameThread(handler));
    }

    /** Parameters are checked first, so that a 400 does not depend on who is online. */
    void addAction(String name, Function<Params, Action> parser) {
        addPost("/action/" + name, request -> {
            Params body = request.body();
            Action action = parser.apply(body);
            Player player = Lookup.player(body);
            return Json.extend(action.perform(player), "player", player.getUsername(),
                    "packets", List.of(), "backend", "server", "serverSide", true);
        });
    }

    private Handler onGameThread(Handler handler) {
        return request -> gameThread.call(() -> {
            Object data = handler.handle(request);
            // Minestom holds packets for onlookers until the end of the next tick. They must be
            // queued before the reply, so that a ping sent after it arrives behind them.
            PacketViewableUtils.flush();
            return data;
        });
    }
}
