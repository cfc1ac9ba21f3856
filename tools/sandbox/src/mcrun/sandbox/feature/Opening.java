package mcrun.sandbox.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mcrun.sandbox.Blocks;
import mcrun.sandbox.Worlds;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/** The upright rectangle inside an obsidian frame, from its lowest corner. */
record Opening(Instance world, BlockVec corner, boolean alongX, int width, int height) {
    private static final int MIN_WIDTH = 2;
    private static final int MIN_HEIGHT = 3;
    private static final int MAX_SIZE = 21;
    private static final BlockVec UP = new BlockVec(0, 1, 0);

    /** The opening that holds {@code start}, if a whole frame surrounds it. */
    static Optional<Opening> around(Instance world, BlockVec start) {
        return around(world, start, true).or(() -> around(world, start, false));
    }

    private static Optional<Opening> around(Instance world, BlockVec start, boolean alongX) {
        BlockVec side = side(alongX);
        BlockVec floor = start.sub(UP.mul(clearance(world, start, UP.neg())));
        BlockVec corner = floor.sub(side.mul(clearance(world, floor, side.neg())));
        Opening opening = new Opening(world, corner, alongX,
                clearance(world, corner, side) + 1, clearance(world, corner, UP) + 1);
        return Optional.of(opening).filter(it -> it.contains(world, start) && it.isFramed());
    }

    /** How many clear blocks follow {@code from} in a direction. */
    private static int clearance(Instance world, BlockVec from, BlockVec step) {
        int count = 0;
        while (count < MAX_SIZE && isClear(Worlds.blockAt(world, from.add(step.mul(count + 1))))) {
            count++;
        }
        return count;
    }

    private static boolean isClear(Block block) {
        return Blocks.isAir(block) || block.compare(Block.FIRE) || Blocks.isSign(block);
    }

    private static BlockVec side(boolean alongX) {
        return alongX ? new BlockVec(1, 0, 0) : new BlockVec(0, 0, 1);
    }

    private boolean isFramed() {
        return width >= MIN_WIDTH && width <= MAX_SIZE && height >= MIN_HEIGHT && height <= MAX_SIZE
                && inside().stream().allMatch(at -> isClear(Worlds.blockAt(world, at)))
                && frame().stream()
                        .allMatch(at -> Worlds.blockAt(world, at).compare(Block.OBSIDIAN));
    }

    List<BlockVec> inside() {
        List<BlockVec> cells = new ArrayList<>();
        for (int up = 0; up < height; up++) {
            for (int across = 0; across < width; across++) {
                cells.add(cell(across, up));
            }
        }
        return cells;
    }

    /** The blocks that must be obsidian, which the corners need not be. */
    List<BlockVec> frame() {
        List<BlockVec> cells = new ArrayList<>();
        for (int across = 0; across < width; across++) {
            cells.add(cell(across, -1));
            cells.add(cell(across, height));
        }
        for (int up = 0; up < height; up++) {
            cells.add(cell(-1, up));
            cells.add(cell(width, up));
        }
        return cells;
    }

    boolean contains(Instance otherWorld, Point point) {
        BlockVec block = point.asBlockVec();
        BlockVec nearestInside = block.max(corner).min(cell(width - 1, height - 1));
        return otherWorld == world && nearestInside.equals(block);
    }

    /** The place in {@code other} that corresponds to a place in this one, in proportion. */
    Pos carry(Pos from, Opening other) {
        Pos offset = from.sub(corner);
        double across = (alongX ? offset.x() : offset.z()) * other.width / width;
        double depth = alongX ? offset.z() : offset.x();
        double up = offset.y() * other.height / height;
        Pos to = from.withCoord(other.alongX
                ? other.corner.add(across, up, depth)
                : other.corner.add(depth, up, across));
        // Swapping x and z mirrors the direction of travel.
        return alongX == other.alongX ? to : to.withYaw(-90 - from.yaw());
    }

    private BlockVec cell(int across, int up) {
        return corner.add(side(alongX).mul(across)).add(0, up, 0);
    }

    @Override
    public String toString() {
        return world.getDimensionName()
                + " " + corner.blockX() + " " + corner.blockY() + " " + corner.blockZ();
    }
}
