package net.minecraft.world.level.block;

import java.util.List;
import net.minecraft.core.BlockPos;
import net.minecraft.nbt.CompoundTag;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.ItemInstance;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.entity.ChestBlockEntity;
import net.minecraft.world.level.block.entity.CommandBlockEntity;
import net.minecraft.world.level.block.entity.SignBlockEntity;
import net.minecraft.world.level.block.state.BlockState;

public class Block {
    public final String name;

    public Block(String name) {
        this.name = name;
    }

    public static List<ItemStack> getDrops(BlockState state, ServerLevel level, BlockPos position,
            BlockEntity blockEntity, Entity breaker, ItemInstance tool) {
        return state.getBlock().name.equals("glass")
                ? List.of()
                : List.of(state.getCloneItemStack(level, position, false));
    }

    public BlockState defaultBlockState() {
        return new BlockState(this, "");
    }

    public BlockEntity newBlockEntity(CompoundTag data) {
        BlockEntity entity = switch (name) {
            case "chest" -> new ChestBlockEntity(data);
            case "oak_sign" -> new SignBlockEntity(data);
            case "command_block" -> new CommandBlockEntity(data);
            default -> null;
        };
        if (entity != null) {
            entity.data = data;
        }
        return entity;
    }
}
