package mcrun.sandbox.command;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import mcrun.sandbox.Blocks;
import mcrun.sandbox.Worlds;
import net.kyori.adventure.key.Key;
import net.kyori.adventure.nbt.ByteBinaryTag;
import net.kyori.adventure.nbt.IntBinaryTag;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** execute, with in, as, at, positioned, if, unless, store and run. */
final class ExecuteCommand {
    private static final int MAX_COMPARED = 32768;

    private final Commands commands;
    private final Worlds worlds;
    private final DataCommand data;

    ExecuteCommand(Commands commands, Worlds worlds, DataCommand data) {
        this.commands = commands;
        this.worlds = worlds;
        this.data = data;
    }

    void register() {
        commands.forOperators(
                "execute (as|at|if|in|positioned|run|store|unless) ...", this::parse);
    }

    private Action parse(Input input) {
        return switch (input.word()) {
            case "run" -> input.skip("execute") ? parse(input) : storing(commands.parse(input));
            case "store" -> store(input);
            case "in" -> in(input);
            case "as" -> as(input);
            case "at" -> at(input);
            case "positioned" -> positioned(input);
            case "if" -> condition(input, true);
            case "unless" -> condition(input, false);
            default -> throw input.incorrectArgument();
        };
    }

    private Action in(Input input) {
        String id = input.toId(input.word()).asString();
        return then(input, source -> {
            Instance world = worlds.named(id).orElseThrow(
                    () -> new Refusal("argument.dimension.invalid", "Unknown dimension '%s'", id));
            double scale = source.world().getCachedDimensionType().coordinateScale()
                    / world.getCachedDimensionType().coordinateScale();
            Pos position = source.position().mul(scale, 1, scale);
            return List.of(source.at(world, position));
        });
    }

    private Action as(Input input) {
        Selector targets = Selector.parse(input);
        return then(input, source -> targets.find(source).stream().map(source::as).toList());
    }

    private Action at(Input input) {
        Selector targets = Selector.parse(input);
        return then(input, source -> targets.find(source).stream()
                .map(entity -> source.at(entity.getInstance(), entity.getPosition()))
                .toList());
    }

    private Action positioned(Input input) {
        Coordinates where = Coordinates.ofPoint(input);
        return then(input, source -> List.of(source.at(source.world(), where.point(source))));
    }

    private Action condition(Input input, boolean wanted) {
        String subject = input.oneOf("block", "blocks", "entity", "loaded");
        if (subject.equals("blocks") && wanted) {
            return compareRegions(input);
        }
        boolean aboutEntities = subject.equals("entity");
        ToIntFunction<Source> matches = switch (subject) {
            case "entity" -> entityMatches(input);
            case "block" -> blockMatches(input);
            case "loaded" -> loaded(input);
            default -> throw input.incorrectArgument();
        };
        if (input.hasMore()) {
            return then(input, source ->
                    matches.applyAsInt(source) > 0 == wanted ? List.of(source) : List.of());
        }
        return storing(source -> {
            int count = matches.applyAsInt(source);
            if (count > 0 != wanted) {
                throw new Refusal("commands.execute.conditional.fail", "Test failed");
            }
            if (aboutEntities && wanted) {
                source.reply(
                        "commands.execute.conditional.pass_count", "Test passed, count: %s", count);
                return count;
            }
            source.reply("commands.execute.conditional.pass", "Test passed");
            return 1;
        });
    }

    /** Counts the blocks that were compared; {@code masked} leaves out the first region's air. */
    private static Action compareRegions(Input input) {
        Coordinates from = Coordinates.ofBlock(input);
        Coordinates to = Coordinates.ofBlock(input);
        Coordinates other = Coordinates.ofBlock(input);
        boolean skipsAir = input.oneOf("all", "masked").equals("masked");
        return storing(source -> {
            BlockVec low = from.block(source).min(to.block(source));
            BlockVec size = from.block(source).max(to.block(source)).sub(low).add(1);
            BlockVec otherLow = other.block(source);
            long volume = (long) size.blockX() * size.blockY() * size.blockZ();
            if (volume > MAX_COMPARED) {
                throw new Refusal("commands.execute.blocks.toobig",
                        "Too many blocks in the specified area (maximum %s, specified %s)",
                        MAX_COMPARED, volume);
            }
            int count = 0;
            for (int i = 0; i < volume; i++) {
                int row = i / size.blockX();
                BlockVec step =
                        new BlockVec(i % size.blockX(), row % size.blockY(), row / size.blockY());
                Block block = Worlds.blockAt(source.world(), low.add(step));
                if (skipsAir && Blocks.isAir(block)) {
                    continue;
                }
                if (!block.equals(Worlds.blockAt(source.world(), otherLow.add(step)))) {
                    throw new Refusal("commands.execute.conditional.fail", "Test failed");
                }
                count++;
            }
            source.reply(
                    "commands.execute.conditional.pass_count", "Test passed, count: %s", count);
            return count;
        });
    }

    private static ToIntFunction<Source> loaded(Input input) {
        Coordinates where = Coordinates.ofBlock(input);
        return source -> source.world().isChunkLoaded(where.block(source)) ? 1 : 0;
    }

    private Action store(Input input) {
        boolean wantsResult = input.oneOf("result", "success").equals("result");
        input.oneOf("storage");
        Key id = input.toId(input.word());
        String name = input.word();
        boolean isByte = input.oneOf("byte", "int").equals("byte");
        double scale = input.toDouble(input.word());
        return then(input, source -> List.of(source.storing((success, result) -> {
            int value = (int) (scale * (wantsResult ? result : success ? 1 : 0));
            data.store(id, name, isByte
                    ? ByteBinaryTag.byteBinaryTag((byte) value)
                    : IntBinaryTag.intBinaryTag(value));
        })));
    }

    private static Action storing(Action action) {
        return source -> source.runAndStore(action);
    }

    private static ToIntFunction<Source> entityMatches(Input input) {
        Selector targets = Selector.parse(input);
        return source -> targets.find(source).size();
    }

    private static ToIntFunction<Source> blockMatches(Input input) {
        Coordinates where = Coordinates.ofBlock(input);
        BlockSpec wanted = BlockSpec.parse(input);
        return source ->
                wanted.matches(Worlds.blockAt(source.world(), where.block(source))) ? 1 : 0;
    }

    /** Runs the rest of the line for each derived source; one refusal does not stop the others. */
    private Action then(Input input, Function<Source, List<Source>> derive) {
        Action rest = parse(input);
        return source ->
                derive.apply(source).stream().mapToInt(each -> Commands.run(rest, each)).sum();
    }
}
