package net.minecraft.world.level;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.minecraft.core.BlockPos;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.core.registries.Registries;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.resources.Identifier;
import net.minecraft.resources.ResourceKey;
import net.minecraft.server.MinecraftServer;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.item.ItemEntity;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.Vec3;

public class Level implements LevelReader, EntityGetter {
    public final List<Entity> entities = new ArrayList<>();
    public volatile long gameTime;
    protected String thread = MinecraftServer.NAME;

    private final Map<BlockPos, BlockState> states = new HashMap<>();
    private final Map<BlockPos, BlockEntity> blockEntities = new HashMap<>();
    private final String name;

    public Level(String name) {
        this.name = name;
    }

    public ResourceKey dimension() {
        return ResourceKey.create(Registries.DIMENSION, Identifier.tryParse(name));
    }

    public long getGameTime() {
        return gameTime;
    }

    public long getOverworldClockTime() {
        return gameTime + 1000;
    }

    @Override
    public BlockState getBlockState(BlockPos position) {
        if (!Thread.currentThread().getName().equals(thread)) {
            throw new IllegalStateException("the world was read from another thread");
        }
        return states.getOrDefault(position, air());
    }

    public BlockEntity getBlockEntity(BlockPos position) {
        return blockEntities.get(position);
    }

    public void setBlock(BlockPos position, BlockState state, String data) {
        states.put(position, state);
        blockEntities.put(position,
                state.getBlock().newBlockEntity(new CompoundTag(data == null ? "{}" : data)));
    }

    public boolean destroyBlock(BlockPos position, boolean drops) {
        BlockState state = getBlockState(position);
        setBlock(position, air(), null);
        if (drops && !state.isAir() && !state.getBlock().name.equals("glass")) {
            add(new ItemEntity(this, state.getCloneItemStack(this, position, false)),
                    new Vec3(position.x() + 0.5, position.y() + 0.25, position.z() + 0.5));
        }
        return !state.isAir();
    }

    public void sendBlockUpdated(BlockPos position, BlockState old, BlockState now, int flags) {}

    @Override
    public List<Entity> entities() {
        return entities;
    }

    public void add(Entity entity, Vec3 position) {
        entity.snapTo(position);
        entities.add(entity);
    }

    public Entity getEntity(int id) {
        return entities.stream().filter(entity -> entity.getId() == id).findFirst().orElse(null);
    }

    public void copyFrom(Level other) {
        states.clear();
        states.putAll(other.states);
        blockEntities.clear();
        blockEntities.putAll(other.blockEntities);
        entities.clear();
        entities.addAll(other.entities);
    }

    protected static BlockState air() {
        return BuiltInRegistries.BLOCK.getValue(Identifier.tryParse("air")).defaultBlockState();
    }
}
