package mcrun.probe.server;

import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Params;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** The running server: from the parameters of a request to its things, and from those to JSON. */
final class Game {
    private record Running(Ref server, Thread thread) {}

    private final Names names;
    private volatile Running running;

    Game(Names names) {
        this.names = names;
    }

    void enter(Ref server, Thread thread) {
        running = new Running(server, thread);
    }

    Names names() {
        return names;
    }

    Ref of(Object value) {
        return names.of(value);
    }

    Ref type(String id) {
        return names.type(id);
    }

    Ref server() {
        Running now = running;
        if (!now.thread().isAlive()) {
            throw new ApiError(Code.NOT_READY, "no world is open");
        }
        return now.server();
    }

    List<Ref> players() {
        return server().call("getPlayerList").call("getPlayers").list();
    }

    /** The one that {@code player} names, or else the first. */
    Optional<Ref> findPlayer(Params params) {
        String name = params.string("player", null);
        return players().stream()
                .filter(player -> name == null || name.equalsIgnoreCase(name(player)))
                .findFirst();
    }

    Ref player(Params params) {
        return findPlayer(params)
                .orElseThrow(() -> new ApiError(Code.PLAYER_NOT_FOUND, Inputs.absence(params)));
    }

    Ref level(Params params) {
        String name = params.string("dim", "minecraft:overworld");
        return server().call("getAllLevels").list().stream()
                .filter(level -> List.of(name, "minecraft:" + name).contains(dimension(level)))
                .findFirst()
                .orElseThrow(() -> ApiError.badRequest("unknown dimension: " + name));
    }

    static Ref entity(Ref level, int id) {
        return level.call("getEntity", id).optional()
                .orElseThrow(() -> ApiError.targetNotFound("no entity has the id " + id));
    }

    Ref position(Cell cell) {
        return type("BlockPos").create(cell.x(), cell.y(), cell.z());
    }

    Ref state(Ref level, Cell cell) {
        return level.call("getBlockState", position(cell));
    }

    Ref text(String literal) {
        return type("Component").call("literal", literal);
    }

    Optional<Ref> identifier(String id) {
        return type("Identifier").call("tryParse", id).optional();
    }

    /** A registry answers an unknown id with air, so the answer's own id has to be compared. */
    Optional<Ref> registered(String registry, String id) {
        Ref entries = type("BuiltInRegistries").get(registry);
        return identifier(id).flatMap(key -> entries.call("getValue", key).optional()
                .filter(entry -> entries.call("getKey", entry).equals(key)));
    }

    static String name(Ref player) {
        return player.call("getScoreboardName").string();
    }

    static String dimension(Ref level) {
        return level.call("dimension").call("identifier").string();
    }

    String block(Ref state) {
        return idIn("BLOCK", state.call("getBlock"));
    }

    String item(Ref stack) {
        return stack.call("isEmpty").bool() ? "air" : idIn("ITEM", stack.call("getItem"));
    }

    static int count(Ref stack) {
        return stack.call("getCount").integer();
    }

    Map<String, Object> stack(Ref stack) {
        return object("item", item(stack), "count", count(stack));
    }

    /** The members {@code drops} and {@code total}. */
    Map<String, Object> drops(List<Ref> stacks) {
        return object("drops", stacks.stream().map(this::stack).toList(),
                "total", stacks.stream().mapToInt(Game::count).sum());
    }

    static Inputs.Point point(Ref entity) {
        return new Inputs.Point(
                entity.call("getX").real(), entity.call("getY").real(), entity.call("getZ").real());
    }

    static String exactPosition(Ref entity) {
        Inputs.Point at = point(entity);
        return at.x() + "," + at.y() + "," + at.z();
    }

    static String gameMode(Ref player) {
        return ((Enum<?>) player.get("gameMode").call("getGameModeForPlayer").value()).name();
    }

    void setGameMode(Ref player, String mode) {
        player.call("setGameMode", type("GameType").constant(mode));
    }

    /** A right click on the middle of a block's face. */
    Ref click(Ref player, String hand, Cell cell, String face) {
        Cell beside = cell.beside(face);
        Ref point = type("Vec3").create((cell.x() + beside.x() + 1) / 2.0,
                (cell.y() + beside.y() + 1) / 2.0, (cell.z() + beside.z() + 1) / 2.0);
        Ref hit = type("BlockHitResult")
                .create(point, type("Direction").constant(face), position(cell), false);
        return player.get("gameMode").call(
                "useItemOn", player, player.call("level"), held(player, hand), hand(hand), hit);
    }

    Ref hand(String name) {
        return type("InteractionHand").constant(name);
    }

    Ref held(Ref player, String hand) {
        return player.call("getItemInHand", hand(hand));
    }

    private String idIn(String registry, Ref entry) {
        return type("BuiltInRegistries").get(registry).call("getKey", entry).string();
    }
}
