package net.minecraft.client.multiplayer.prediction;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;

public class BlockStatePredictionHandler implements AutoCloseable {
    private final Map<BlockPos, Integer> serverVerifiedStates = new HashMap<>();
    private int currentSequenceNr;

    public BlockStatePredictionHandler startPredicting() {
        currentSequenceNr++;
        return this;
    }

    public int currentSequence() {
        return currentSequenceNr;
    }

    public void retainKnownServerState(BlockPos position, BlockState state, LocalPlayer player) {
        serverVerifiedStates.put(position, currentSequenceNr);
    }

    public void endPredictionsUpTo(int sequence, Consumer<BlockPos> restore) {
        for (BlockPos position : List.copyOf(serverVerifiedStates.keySet())) {
            if (serverVerifiedStates.get(position) <= sequence) {
                serverVerifiedStates.remove(position);
                restore.accept(position);
            }
        }
    }

    @Override
    public void close() {}
}
