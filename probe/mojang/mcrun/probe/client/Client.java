package mcrun.probe.client;

import static mcrun.probe.Json.object;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Inputs.Look;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.Probe;
import mcrun.probe.Routes.Handler;
import mcrun.probe.names.Names;
import mcrun.probe.names.Ref;

/** The running client: the way to its thread, to its things, and from those to JSON. */
final class Client {
    /** For what the server answers at once, unless it refuses by saying nothing. */
    static final int ANSWER_MILLIS = 2000;
    /** For what must come. */
    static final int PATIENCE_MILLIS = 10_000;

    private static final int POLL_MILLIS = 4;
    private static final ScopedValue<String> ROUTE = ScopedValue.newInstance();

    /** Runs on a worker, and goes to the render thread through {@link #now} and {@link #await}. */
    interface Action {
        Map<String, Object> perform(Params body) throws Exception;
    }

    final Names names;
    final Ref minecraft;
    private final Probe probe;

    Client(Names names, Probe probe) {
        this.names = names;
        this.probe = probe;
        minecraft = type("Minecraft").call("getInstance");
    }

    /** A route that is done in one visit to the render thread. */
    void add(String path, Handler handler) {
        addSlow(path, request -> now(() -> handler.handle(request)));
    }

    /** A route whose handler runs on a worker. */
    void addSlow(String path, Handler handler) {
        probe.routes().add(path, named(path, handler));
    }

    void addPost(String path, Action action) {
        probe.routes().addPost(path, named(path, request -> action.perform(request.body())));
    }

    private static Handler named(String path, Handler handler) {
        return request -> ScopedValue.where(ROUTE, path).call(() -> handler.handle(request));
    }

    <T> T now(Callable<T> work) throws InterruptedException {
        String path = ROUTE.get();
        AtomicReference<T> result = new AtomicReference<>();
        probe.gameThread().call(() -> names.serving(path, () -> result.getAndSet(work.call())));
        return result.get();
    }

    /** Asks the render thread, about once a frame, until it says yes or the time is up. */
    boolean await(int millis, Callable<Boolean> condition) throws InterruptedException {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (!now(condition)) {
            if (end - System.nanoTime() < 0) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        return true;
    }

    /** @param goal as in "the client did not ..." */
    void require(String goal, Callable<Boolean> condition) throws InterruptedException {
        if (!await(PATIENCE_MILLIS, condition)) {
            throw new ApiError(Code.TIMEOUT,
                    "the client did not " + goal + " within " + PATIENCE_MILLIS + " ms");
        }
    }

    /** The player's own tick tells the server. A second packet in one tick would get it kicked. */
    void inOneTick(Runnable change) throws InterruptedException {
        int tick = now(() -> {
            int before = ticks();
            change.run();
            return before;
        });
        require("run a tick; is it paused?", () -> ticks() != tick);
    }

    Executor executor() {
        return (Executor) minecraft.value();
    }

    Ref type(String id) {
        return names.type(id);
    }

    /** For a member that has moved between versions: the first of the values that has it. */
    Ref holder(String id, Ref... candidates) {
        return Arrays.stream(candidates).filter(it -> names.isMemberOf(id, it)).findFirst()
                .orElseThrow();
    }

    /** Its value is null while none is open. */
    Ref screen() {
        return holder("Gui.screen", minecraft, minecraft.get("gui")).get("screen");
    }

    Ref hud() {
        Ref gui = minecraft.get("gui");
        return names.has("Gui.hud") ? gui.get("hud") : gui;
    }

    boolean isInWorld() {
        return !minecraft.get("player").isNull() && !minecraft.get("level").isNull();
    }

    /** A respawn or another dimension brings a new one, so none may be kept. */
    Ref player() {
        return inWorld("player");
    }

    Ref level() {
        return inWorld("level");
    }

    Ref gameMode() {
        return inWorld("gameMode");
    }

    private Ref inWorld(String field) {
        if (!isInWorld()) {
            throw new ApiError(Code.PLAYER_NOT_FOUND, "the client is not in a world");
        }
        return minecraft.get(field);
    }

    /** In lower case. */
    String mode() {
        return constantName(gameMode().call("getPlayerMode")).toLowerCase(Locale.ROOT);
    }

    void requireMode(String... allowed) {
        if (!List.of(allowed).contains(mode())) {
            throw new ApiError(Code.GAMEMODE_MISMATCH, "this needs " + String.join(" or ", allowed)
                    + " mode, and the player is in " + mode() + " mode");
        }
    }

    int ticks() {
        return player().get("tickCount").integer();
    }

    void send(Ref packet) {
        player().get("connection").call("send", packet);
    }

    Ref position(Cell cell) {
        return type("BlockPos").create(cell.x(), cell.y(), cell.z());
    }

    Ref state(Cell cell) {
        return level().call("getBlockState", position(cell));
    }

    String block(Cell cell) {
        return idIn("BLOCK", state(cell).call("getBlock"));
    }

    /** The block, which must not be air. */
    String solidBlock(Cell cell) {
        if (state(cell).call("isAir").bool()) {
            throw ApiError.targetNotFound("there is only air at " + cell);
        }
        return block(cell);
    }

    Ref entity(int id) {
        return level().call("getEntity", id).optional()
                .orElseThrow(() -> ApiError.targetNotFound("no entity has the id " + id));
    }

    Ref hand(boolean isMain) {
        return type("InteractionHand").constant(isMain ? "MAIN_HAND" : "OFF_HAND");
    }

    Ref held(boolean isMain) {
        return player().call("getItemInHand", hand(isMain));
    }

    Map<String, Object> stack(Ref stack) {
        return object("id", idIn("ITEM", stack.call("getItem")),
                "count", stack.call("getCount").value());
    }

    void turn(Look look) {
        player().call("setYRot", look.yaw());
        player().call("setXRot", look.pitch());
    }

    /** The arm's move of a left click, which plugins and anti-cheats expect of a player. */
    void swing() {
        if (!names.has("swing")) {
            return;
        } else if (names.arity("LocalPlayer.swing") == 1) {
            player().call("swing", hand(true));
        } else if (names.has("punch")) {
            player().call("swing", hand(true), type("SwingAnimation").get("DEFAULT"), false);
            send(type("ServerboundPunchPacket").get("INSTANCE"));
        }
    }

    Point place() {
        return point(player());
    }

    Look toward(Point target) {
        Point feet = place();
        double east = target.x() - feet.x();
        double south = target.z() - feet.z();
        double up = target.y() - player().call("getEyeY").real();
        return new Look((float) Math.toDegrees(Math.atan2(-east, south)),
                (float) -Math.toDegrees(Math.atan2(up, Math.hypot(east, south))));
    }

    static Point point(Ref entity) {
        return new Point(
                entity.call("getX").real(), entity.call("getY").real(), entity.call("getZ").real());
    }

    static Map<String, Object> json(Point point) {
        return object("x", point.x(), "y", point.y(), "z", point.z());
    }

    static Map<String, Object> json(Cell cell) {
        return object("x", cell.x(), "y", cell.y(), "z", cell.z());
    }

    static double round(double number) {
        return Math.round(number * 100) / 100.0;
    }

    static String name(Ref player) {
        return player.call("getScoreboardName").string();
    }

    static String dimension(Ref level) {
        return level.call("dimension").call("identifier").string();
    }

    static String constantName(Ref constant) {
        return ((Enum<?>) constant.value()).name();
    }

    /** Null stays null. */
    static String text(Ref component) {
        return component.isNull() ? null : component.call("getString").string();
    }

    /** That of the nearest class that has a name. Null stays null. */
    static String className(Ref object) {
        Class<?> type = object.isNull() ? null : object.value().getClass();
        while (type != null && type.isAnonymousClass()) {
            type = type.getSuperclass();
        }
        return type == null ? null : type.getSimpleName();
    }

    private String idIn(String registry, Ref entry) {
        return type("BuiltInRegistries").get(registry).call("getKey", entry).string();
    }
}
