package mcrun.probe;

import java.util.List;
import java.util.Locale;

/** The parameters that mean the same in every game. */
public final class Inputs {
    public static final int HOTBAR_IN_MENU = 36;
    public static final int SIGN_LINES = 4;

    private static final int WORLD_EDGE = 30_000_000;
    private static final int HOTBAR_SIZE = 9;
    private static final int OFFHAND_BUTTON = 40;
    private static final List<String> GAME_MODES =
            List.of("SURVIVAL", "CREATIVE", "ADVENTURE", "SPECTATOR");

    public record Point(double x, double y, double z) {}

    public record Cell(int x, int y, int z) {
        public Cell beside(String face) {
            return new Cell(x + step(face, "east", "west"), y + step(face, "up", "down"),
                    z + step(face, "south", "north"));
        }

        private static int step(String face, String forward, String backward) {
            return face.equals(forward) ? 1 : face.equals(backward) ? -1 : 0;
        }

        @Override
        public String toString() {
            return x + "," + y + "," + z;
        }
    }

    public record Look(float yaw, float pitch) {}

    public record Click(int slot, int button, String input) {}

    private Inputs() {}

    /** The query's x, y and z. */
    public static Cell cell(Params query) {
        return new Cell(query.integer("x", 0, -WORLD_EDGE, WORLD_EDGE),
                query.integer("y", 64, -WORLD_EDGE, WORLD_EDGE),
                query.integer("z", 0, -WORLD_EDGE, WORLD_EDGE));
    }

    /** Fractions are cut toward zero, as the mcdev_probe mod cuts them. */
    public static Cell cell(Params body, String name) {
        Point point = point(body, name);
        return new Cell((int) point.x(), (int) point.y(), (int) point.z());
    }

    /** The {@code pos} of a POST, or else x, y and z, which have no defaults here. */
    public static Cell requiredCell(Request request) {
        if (request.isPost()) {
            return cell(request.body(), "pos");
        }
        Params query = request.query();
        if (!query.has("x") || !query.has("y") || !query.has("z")) {
            throw ApiError.badRequest("x, y and z are required");
        }
        return cell(query);
    }

    public static Point point(Params body, String name) {
        double[] xyz = body.tuple(name, "x", "y", "z");
        for (double coordinate : xyz) {
            if (Math.abs(coordinate) > WORLD_EDGE) {
                throw ApiError.badRequest(name + " is outside the world");
            }
        }
        return new Point(xyz[0], xyz[1], xyz[2]);
    }

    /** Null if the body has none. */
    public static Look look(Params body) {
        if (!body.has("look")) {
            return null;
        }
        double[] look = body.tuple("look", "yaw", "pitch");
        return new Look((float) (look[0] % 360), (float) Math.max(-90, Math.min(90, look[1])));
    }

    public static String face(Params body) {
        return body.choice("face", "up", "down", "north", "south", "east", "west");
    }

    public static boolean isMainHand(Params body) {
        return body.choice("hand", "main", "main_hand", "off", "off_hand").startsWith("main");
    }

    /** In upper case. */
    public static String gameMode(Params body) {
        String mode = body.string("mode").toUpperCase(Locale.ROOT);
        if (!GAME_MODES.contains(mode)) {
            throw ApiError.badRequest(
                    "mode must be one of survival, creative, adventure, spectator");
        }
        return mode;
    }

    /** A hotbar slot may be given by its number in the hotbar or in the player's menu. */
    public static int hotbarSlot(Params body) {
        int given = body.integer("slot");
        int slot = given >= HOTBAR_IN_MENU ? given - HOTBAR_IN_MENU : given;
        if (slot < 0 || slot >= HOTBAR_SIZE) {
            throw ApiError.badRequest("slot must be from 0 to 8, or from 36 to 44");
        }
        return slot;
    }

    public static Click click(Params body) {
        return new Click(body.integer("slot"), body.integer("button", 0, 0, OFFHAND_BUTTON),
                body.choice("input", "pickup", "quick_move", "swap", "clone", "throw",
                        "quick_craft", "pickup_all"));
    }

    /** All of a sign's lines; those not given are empty. */
    public static List<String> signLines(Params body) {
        List<String> lines = body.strings("lines");
        if (lines.size() > SIGN_LINES) {
            throw ApiError.badRequest("a sign has " + SIGN_LINES + " lines");
        }
        while (lines.size() < SIGN_LINES) {
            lines.add("");
        }
        return lines;
    }

    /** Why nobody answers to the parameter {@code player}. */
    public static String absence(Params params) {
        return params.has("player")
                ? params.string("player") + " is not online"
                : "nobody is online";
    }
}
