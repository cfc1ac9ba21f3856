package mcrun.probe.client;

import static mcrun.probe.Json.extend;
import static mcrun.probe.Json.object;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import mcrun.probe.ApiError;
import mcrun.probe.ApiError.Code;
import mcrun.probe.Inputs;
import mcrun.probe.Inputs.Cell;
import mcrun.probe.Inputs.Point;
import mcrun.probe.Params;
import mcrun.probe.names.Ref;

/** Clicks on blocks, on entities and with items. */
final class HandActions {
    private static final String[] WITH_HANDS = {"survival", "creative", "adventure"};

    private final Client client;

    HandActions(Client client) {
        this.client = client;
    }

    void register() {
        client.addPost("/action/place", this::place);
        client.addPost("/action/use", this::use);
        client.addPost("/action/attack", body -> attack(body.integer("entityId")));
        client.addPost("/action/pick", this::pick);
        client.addPost("/action/sleep", body -> sleep(Inputs.cell(body, "bedPos")));
        client.addPost("/player/use", body -> {
            Cell cell = cell(body);
            String face = Inputs.face(body);
            return object("result", click(cell, face, true), "used", true,
                    "pos", cell, "face", face);
        });
        client.addPost("/player/use_item", _ -> object("result", useItem(true), "used", true));
    }

    /** The body's x, y and z. */
    static Cell cell(Params body) {
        return new Cell(body.integer("x"), body.integer("y"), body.integer("z"));
    }

    static Point middle(Cell cell, String face) {
        Cell beside = cell.beside(face);
        return new Point((cell.x() + beside.x() + 1) / 2.0, (cell.y() + beside.y() + 1) / 2.0,
                (cell.z() + beside.z() + 1) / 2.0);
    }

    /** A right click on the middle of a block's face. */
    String click(Cell cell, String face, boolean isMain) throws InterruptedException {
        return predicted(() -> {
            Point at = middle(cell, face);
            Ref hit = client.type("BlockHitResult").create(
                    client.type("Vec3").create(at.x(), at.y(), at.z()),
                    client.type("Direction").constant(face), client.position(cell), false);
            return client.gameMode().call("useItemOn", client.player(), client.hand(isMain), hit);
        });
    }

    private String useItem(boolean isMain) throws InterruptedException {
        return predicted(
                () -> client.gameMode().call("useItem", client.player(), client.hand(isMain)));
    }

    private String predicted(Callable<Ref> deed) throws InterruptedException {
        Map.Entry<String, Verdict> done = client.now(() -> {
            Verdict verdict = new Verdict(client);
            return Map.entry(deed.call().string(), verdict.expect());
        });
        done.getValue().await();
        return done.getKey();
    }

    private Map<String, Object> place(Params body) throws InterruptedException {
        Cell cell = Inputs.cell(body, "pos");
        String face = Inputs.face(body);
        boolean isMain = Inputs.isMainHand(body);
        // Grass is replaced and a slab doubled, so either of the two may change.
        Callable<List<Ref>> states =
                () -> List.of(client.state(cell), client.state(cell.beside(face)));
        List<Ref> before = client.now(() -> {
            client.requireMode(WITH_HANDS);
            return states.call();
        });
        String result = click(cell, face, isMain);
        return client.now(() -> object("pos", Client.json(cell), "face", face,
                "hand", Client.constantName(client.hand(isMain)), "result", result,
                "held", client.stack(client.held(isMain)), "block", client.block(cell),
                "changed", !states.call().equals(before)));
    }

    private Map<String, Object> use(Params body) throws InterruptedException {
        String target = body.choice("target", "item", "block", "entity");
        boolean isMain = Inputs.isMainHand(body);
        Map<String, Object> data = object("target", target);
        if (body.has("holdMs")) {
            throw new ApiError(Code.UNSUPPORTED, "to keep using an item, hold the key key.use");
        } else if (target.equals("block")) {
            Cell cell = Inputs.cell(body, "pos");
            extend(data, "pos", Client.json(cell),
                    "result", click(cell, Inputs.face(body), isMain));
        } else if (target.equals("entity")) {
            int id = body.integer("entityId");
            extend(data, "entityId", id, "result", client.now(() -> interact(id, isMain)));
            Verdict.settle(client);
        } else if (client.now(() -> client.player().call("isUsingItem").bool())) {
            client.now(() -> client.gameMode().call("releaseUsingItem", client.player()));
            extend(data, "released", true);
        } else {
            extend(data, "result", useItem(isMain));
        }
        // The click may have sent the player to another server.
        return extend(data, "held",
                client.now(() -> client.isInWorld() ? client.stack(client.held(isMain)) : null));
    }

    private String interact(int id, boolean isMain) {
        client.requireMode(WITH_HANDS);
        Ref entity = client.entity(id);
        Ref hit = client.type("EntityHitResult").create(entity);
        return client.gameMode().call("interact", client.player(), entity, hit, client.hand(isMain))
                .string();
    }

    private Map<String, Object> attack(int id) throws InterruptedException {
        Ref entity = client.now(() -> {
            client.requireMode(WITH_HANDS);
            Ref found = client.entity(id);
            // The server kicks a player that attacks itself or an item.
            if (!found.is("LivingEntity") || found.equals(client.player())) {
                throw ApiError.targetNotFound("entity " + id + " is no other living thing");
            }
            return found;
        });
        Callable<Double> health = () -> entity.call("getHealth").real();
        client.inOneTick(() -> client.turn(client.toward(eyes(entity))));
        double before = client.now(() -> {
            double untouched = health.call();
            client.gameMode().call("attack", client.player(), entity);
            client.swing();
            return untouched;
        });
        boolean isDamaged = client.await(Client.ANSWER_MILLIS, () -> health.call() < before);
        return client.now(() -> object("entityId", id, "entity", entity.call("getType").string(),
                "healthBefore", before, "healthAfter", health.call(),
                "maxHealth", entity.call("getMaxHealth").value(), "damaged", isDamaged));
    }

    private static Point eyes(Ref entity) {
        Point feet = Client.point(entity);
        return new Point(feet.x(), entity.call("getEyeY").real(), feet.z());
    }

    private Map<String, Object> pick(Params body) throws InterruptedException {
        Integer id = body.has("entityId") ? body.integer("entityId") : null;
        Cell cell = id == null ? Inputs.cell(body, "pos") : null;
        boolean withData = body.bool("includeData", true);
        Callable<Map<String, Object>> held = () -> client.stack(client.held(true));
        Map<String, Object> before = client.now(() -> {
            client.requireMode("creative");
            if (id != null) {
                client.gameMode().call("handlePickItemFromEntity", client.entity(id), withData);
            } else {
                client.solidBlock(cell);
                client.gameMode().call("handlePickItemFromBlock", client.position(cell), withData);
            }
            return held.call();
        });
        client.await(Client.ANSWER_MILLIS, () -> !held.call().equals(before));
        return object("target", id == null ? "block" : "entity", "entityId", id,
                "pos", id == null ? Client.json(cell) : null, "held", client.now(held));
    }

    private Map<String, Object> sleep(Cell bed) throws InterruptedException {
        if (!client.now(() -> client.state(bed).call("getBlock").is("BedBlock"))) {
            throw ApiError.targetNotFound("there is no bed at " + bed);
        }
        String result = click(bed, "up", true);
        boolean isAsleep =
                client.await(Client.ANSWER_MILLIS, () -> client.player().call("isSleeping").bool());
        return object("bedPos", Client.json(bed), "result", result, "sleeping", isAsleep,
                "hint", isAsleep ? null : "it may be day, or a monster may be near");
    }
}
