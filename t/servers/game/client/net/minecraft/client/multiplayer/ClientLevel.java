package net.minecraft.client.multiplayer;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.prediction.BlockStatePredictionHandler;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.Component;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;

public class ClientLevel extends Level {
    public static final Component DEFAULT_QUIT_MESSAGE = Component.literal("Quitting");

    final BlockStatePredictionHandler blockStatePredictionHandler =
            new BlockStatePredictionHandler();
    private final Map<BlockPos, BlockState> predicted = new HashMap<>();

    public ClientLevel() {
        super("overworld");
        thread = "Render thread";
    }

    @Override
    public BlockState getBlockState(BlockPos position) {
        return predicted.getOrDefault(position, super.getBlockState(position));
    }

    public Iterable<Entity> entitiesForRendering() {
        return entities;
    }

    void predictAir(BlockPos position) {
        blockStatePredictionHandler.retainKnownServerState(
                position, getBlockState(position), Minecraft.getInstance().player);
        predicted.put(position, air());
    }

    void handleBlockChangedAck(int sequence) {
        blockStatePredictionHandler.endPredictionsUpTo(sequence, predicted::remove);
    }
}
