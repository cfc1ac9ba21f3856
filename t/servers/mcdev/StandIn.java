package mcdev;

import java.io.IOException;

/**
 * Stands in for the mcdev_probe mod, quirks included, with a pretend game behind it. It follows
 * that mod's behaviour and shares nothing with mcrun's own probe.
 */
public final class StandIn {
    private StandIn() {}

    public static void main(String[] args) throws IOException {
        String side = args.length == 1 ? args[0] : "";
        if (!side.equals("server") && !side.equals("client")) {
            System.err.println("usage: java -jar mcdev-standin.jar server|client");
            System.exit(2);
        }
        boolean client = side.equals("client");
        int port = Integer.getInteger(client ? "mcdev.probe.client.port" : "mcdev.probe.port", 0);
        String token = System.getProperty("mcdev.probe.token", "");

        Http http = new Http(port, token.isBlank() ? "mcdev" : token);
        Game game = new Game(client ? "Render thread" : "Server thread");
        http.route("/mods", request -> game.mods(side));
        http.route("/log/tail", request -> Http.object("lines", game.logTail(request)));
        if (client) {
            new ClientRoutes(game).register(http);
        } else {
            new ServerRoutes(game).register(http);
        }
        new Fixtures(http, game).register();

        http.start();
        game.log("Mcdev Probe listening on 127.0.0.1:" + http.port());
    }
}
