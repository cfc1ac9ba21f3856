package mcrun.sandbox.command;

import mcrun.sandbox.Blocks;
import mcrun.sandbox.Drops;
import mcrun.sandbox.Rules;
import mcrun.sandbox.Worlds;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** setblock and fill. */
final class BlockCommands {
    private static final int MAX_FILL = 32768;

    private enum Mode { REPLACE, STRICT, KEEP, DESTROY, HOLLOW, OUTLINE }

    private final Drops drops;

    BlockCommands(Rules rules) {
        drops = new Drops(rules);
    }

    void register(Commands commands) {
        commands.forOperators("setblock <pos> <block> [destroy|keep|replace]", this::setblock);
        commands.forOperators(
                "fill <from> <to> <block> [destroy|hollow|keep|outline|replace [<filter>]]",
                this::fill);
    }

    private Action setblock(Input input) {
        Coordinates where = Coordinates.ofBlock(input);
        Block block = BlockSpec.parse(input).block();
        Mode mode = input.hasMore() ? input.oneOf(Mode.class) : Mode.REPLACE;
        if (mode == Mode.HOLLOW || mode == Mode.OUTLINE) {
            throw input.incorrectArgument();
        }
        return source -> {
            BlockVec at = where.block(source);
            if (!place(source.world(), at, block, mode)) {
                throw new Refusal("commands.setblock.failed", "Could not set the block");
            }
            source.report("commands.setblock.success", "Changed the block at %s, %s, %s",
                    at.blockX(), at.blockY(), at.blockZ());
            return 1;
        };
    }

    private Action fill(Input input) {
        Coordinates from = Coordinates.ofBlock(input);
        Coordinates to = Coordinates.ofBlock(input);
        Block block = BlockSpec.parse(input).block();
        Mode mode = input.hasMore() ? input.oneOf(Mode.class) : Mode.REPLACE;
        BlockSpec filter = mode == Mode.REPLACE && input.hasMore() ? BlockSpec.parse(input) : null;
        return source -> {
            BlockVec low = from.block(source).min(to.block(source));
            BlockVec high = from.block(source).max(to.block(source));
            int filled = fill(source.world(), low, high, block, mode, filter);
            if (filled == 0) {
                throw new Refusal("commands.fill.failed", "No blocks were filled");
            }
            source.report("commands.fill.success", "Successfully filled %s block(s)", filled);
            return filled;
        };
    }

    private int fill(
            Instance world, BlockVec low, BlockVec high, Block block, Mode mode, BlockSpec filter) {
        BlockVec size = high.sub(low).add(1);
        long volume = (long) size.blockX() * size.blockY() * size.blockZ();
        if (volume > MAX_FILL) {
            throw new Refusal("commands.fill.toobig",
                    "Too many blocks in the specified area (maximum %s, specified %s)",
                    MAX_FILL, volume);
        }
        int filled = 0;
        for (int i = 0; i < volume; i++) {
            int row = i / size.blockX();
            BlockVec at = low.add(i % size.blockX(), row % size.blockY(), row / size.blockY());
            boolean inner = isBetween(low, at, high);
            if (inner && mode == Mode.OUTLINE
                    || filter != null && !filter.matches(Worlds.blockAt(world, at))) {
                continue;
            }
            if (place(world, at, inner && mode == Mode.HOLLOW ? Block.AIR : block, mode)) {
                filled++;
            }
        }
        return filled;
    }

    private static boolean isBetween(BlockVec low, BlockVec at, BlockVec high) {
        return low.x() < at.x() && at.x() < high.x()
                && low.y() < at.y() && at.y() < high.y()
                && low.z() < at.z() && at.z() < high.z();
    }

    /** Returns whether anything changed. */
    private boolean place(Instance world, BlockVec at, Block block, Mode mode) {
        Block old = Worlds.blockAt(world, at);
        boolean same = old.stateId() == block.stateId()
                && (!block.hasNbt() || block.nbt().equals(old.nbt()));
        if (mode == Mode.DESTROY && !Blocks.isAir(old)) {
            drops.drop(world, at, old);
        } else if (same || mode == Mode.KEEP && !Blocks.isAir(old)) {
            return false;
        }
        world.setBlock(at, block);
        return true;
    }
}
