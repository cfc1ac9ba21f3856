package mcrun.probe.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static mcrun.probe.Json.object;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/**
 * POST /player/fake: players without a client. They are the game's own kind of player, on a
 * connection that leads nowhere, so they skip the handshake in which mods refuse a bot.
 */
final class FakePlayers {
    /** @param listener outlives a respawn, and knows the player of the moment */
    private record Fake(Ref connection, Ref channel, Ref listener) {}

    private final Map<String, Fake> fakes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Game game;

    FakePlayers(GameRoutes routes) {
        game = routes.game;
        routes.addPost("/player/fake", request -> handle(request.body()));
    }

    void forgetAll() {
        fakes.clear();
    }

    /** Does what the server does in each tick for a connection that it has accepted itself. */
    void tick() {
        for (String name : List.copyOf(fakes.keySet())) {
            Fake fake = fakes.get(name);
            if (!fake.connection().call("isConnected").bool()) {
                remove(name);
                continue;
            }
            Ref player = fake.listener().get("player");
            if (player.call("isChangingDimension").bool()) {
                player.call("hasChangedDimension");
            }
            player.call("level").call("getChunkSource").call("move", player);
            player.call("doTick");
            fake.channel().call("flushOutbound");
            fake.channel().call("releaseOutbound");
        }
    }

    private Object handle(Params body) {
        String name = body.string("player");
        if (!name.matches("\\w{1,16}")) {
            throw ApiError.badRequest("player must be 1 to 16 letters, digits or underscores");
        }
        boolean joins = body.choice("op", "join", "leave").equals("join");
        if (joins) {
            if (game.findPlayer(body).isPresent()) {
                throw ApiError.badRequest(name + " is online already");
            }
            join(name);
        } else if (fakes.containsKey(name)) {
            remove(name);
        } else {
            throw new ApiError(Code.PLAYER_NOT_FOUND, "no fake player is called " + name);
        }
        boolean isOnline = game.findPlayer(body).isPresent();
        return object("player", name, "online", isOnline, "applied", isOnline == joins);
    }

    private void join(String name) {
        // Not the id of a real player, whose save the server would overwrite.
        UUID id = UUID.nameUUIDFromBytes(("FakePlayer:" + name).getBytes(UTF_8));
        Ref profile = game.type("GameProfile").create(id, name);
        Ref console = game.server().call("createCommandSourceStack");
        Ref player = game.type("ServerPlayer").create(game.server(), console.call("getLevel"),
                profile, game.type("ClientInformation").call("createDefault"));
        // The console stands at the world's spawn.
        player.call("snapTo", console.call("getPosition"));

        Ref connection =
                game.type("Connection").create(game.type("PacketFlow").constant("serverbound"));
        Object handlers = Array.newInstance((Class<?>) game.type("ChannelHandler").value(), 1);
        Array.set(handlers, 0, connection.value());
        Ref channel = game.type("EmbeddedChannel").create(handlers);
        // NeoForge refuses to send a mod's packet unless the client has asked for its channel.
        if (game.names().has("neoforge-channels")) {
            game.type("NetworkRegistry").call("configureMockConnection", connection);
        }
        Ref cookie = game.type("CommonListenerCookie").call("createInitial", profile, false);
        game.server().call("getPlayerList").call("placeNewPlayer", connection, player, cookie);
        fakes.put(name, new Fake(connection, channel, player.get("connection")));
    }

    private void remove(String name) {
        Fake fake = fakes.remove(name);
        fake.channel().call("finishAndReleaseAll");
        fake.connection().call("handleDisconnection");
    }
}
