package mcrun.sandbox.command;

import java.util.function.Function;
import mcrun.sandbox.Worlds;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;

/** Three coordinates: absolute, relative to the source (~) or along its line of sight (^). */
public record Coordinates(Axis x, Axis y, Axis z, boolean local) {
    private static final int WORLD_EDGE = 30_000_000;

    record Axis(double value, boolean relative) {
        /** An axis that takes whole numbers only, unless it is relative. */
        static Axis ofBlock(Input input, String word) {
            return isRelative(word) ? of(input, word) : new Axis(input.toInteger(word), false);
        }

        /** An axis on which a whole number means the middle of that block. */
        static Axis centred(Input input, String word) {
            boolean whole = !isRelative(word) && !word.contains(".");
            return whole ? new Axis(input.toDouble(word) + 0.5, false) : of(input, word);
        }

        static Axis of(Input input, String word) {
            if (isRelative(word)) {
                return new Axis(word.length() == 1 ? 0 : input.toDouble(word.substring(1)), true);
            }
            return new Axis(input.toDouble(word), false);
        }

        private static boolean isRelative(String word) {
            return word.startsWith("~") || word.startsWith("^");
        }

        double from(double origin) {
            return relative ? origin + value : value;
        }
    }

    public static Coordinates ofBlock(Input input) {
        String[] words = words(input);
        return new Coordinates(Axis.ofBlock(input, words[0]), Axis.ofBlock(input, words[1]),
                Axis.ofBlock(input, words[2]), words[0].startsWith("^"));
    }

    static Coordinates ofPoint(Input input) {
        String[] words = words(input);
        return new Coordinates(Axis.centred(input, words[0]), Axis.of(input, words[1]),
                Axis.centred(input, words[2]), words[0].startsWith("^"));
    }

    /** The point that follows, or the source's own if none does. */
    static Function<Source, Pos> ofPointOrHere(Input input) {
        return input.hasMore() ? ofPoint(input)::point : Source::position;
    }

    private static String[] words(Input input) {
        String[] words = {input.word(), input.word(), input.word()};
        for (String word : words) {
            if (word.startsWith("^") != words[0].startsWith("^")) {
                throw input.error("argument.pos.mixed", "Cannot mix world & local coordinates "
                        + "(everything must either use ^ or not)");
            }
        }
        return words;
    }

    /** The place, facing as the source does. */
    Pos point(Source source) {
        Pos origin = source.position();
        Pos point = local
                ? origin.add(alongSight(origin))
                : origin.withCoord(x.from(origin.x()), y.from(origin.y()), z.from(origin.z()));
        if (Math.max(Math.abs(point.x()), Math.abs(point.z())) >= WORLD_EDGE
                || Math.abs(point.y()) >= WORLD_EDGE) {
            throw outOfWorld();
        }
        return point;
    }

    public BlockVec block(Source source) {
        BlockVec block = point(source).asBlockVec();
        if (!Worlds.withinHeight(source.world(), block)) {
            throw outOfWorld();
        }
        return block;
    }

    private Vec alongSight(Pos origin) {
        Vec forward = origin.direction();
        double yaw = Math.toRadians(origin.yaw());
        Vec left = new Vec(Math.cos(yaw), 0, Math.sin(yaw));
        return left.mul(x.value()).add(forward.cross(left).mul(y.value()))
                .add(forward.mul(z.value()));
    }

    private static Refusal outOfWorld() {
        return new Refusal("argument.pos.outofworld", "That position is out of this world!");
    }
}
