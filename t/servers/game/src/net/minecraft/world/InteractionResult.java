package net.minecraft.world;

public interface InteractionResult {
    record Success() implements InteractionResult {}

    record Pass() implements InteractionResult {}
}
