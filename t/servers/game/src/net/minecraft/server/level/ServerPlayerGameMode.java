package net.minecraft.server.level;

import net.minecraft.core.BlockPos;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.resources.Identifier;
import net.minecraft.world.Container;
import net.minecraft.world.InteractionHand;
import net.minecraft.world.InteractionResult;
import net.minecraft.world.inventory.AbstractContainerMenu;
import net.minecraft.world.inventory.AnvilMenu;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.level.GameType;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.phys.BlockHitResult;

public class ServerPlayerGameMode {
    GameType mode = GameType.SURVIVAL;
    ServerPlayer player;

    public GameType getGameModeForPlayer() {
        return mode;
    }

    public boolean destroyBlock(BlockPos position) {
        return mode != GameType.ADVENTURE
                && player.level().destroyBlock(position, mode == GameType.SURVIVAL);
    }

    public InteractionResult useItemOn(ServerPlayer user, Level level, ItemStack held,
            InteractionHand hand, BlockHitResult hit) {
        BlockState clicked = level.getBlockState(hit.position());
        Block block = BuiltInRegistries.BLOCK.getValue(Identifier.tryParse(held.getItem().name));
        if (level.getBlockEntity(hit.position()) instanceof Container chest) {
            user.containerMenu = new AbstractContainerMenu(1, chest, user.getInventory());
        } else if (clicked.getBlock().name.equals("anvil")) {
            user.containerMenu = new AnvilMenu(user.getInventory());
        } else if (clicked.getBlock().name.equals("red_bed")) {
            user.sleeping = clicked.toString().contains("occupied=false");
        } else if (clicked.getBlock().name.equals("lever")) {
            boolean isOn = clicked.toString().contains("powered=true");
            level.setBlock(hit.position(),
                    new BlockState(clicked.getBlock(), "[powered=" + !isOn + "]"), null);
        } else if (held.isEmpty() || block.defaultBlockState().isAir()) {
            return new InteractionResult.Pass();
        } else {
            BlockPos at = clicked.canBeReplaced()
                    ? hit.position() : hit.position().relative(hit.direction());
            level.setBlock(at, block.defaultBlockState(), null);
            held.shrink(mode == GameType.CREATIVE ? 0 : 1);
        }
        return new InteractionResult.Success();
    }

    public InteractionResult useItem(
            ServerPlayer user, Level level, ItemStack held, InteractionHand hand) {
        user.usingItem = held.getItem().name.equals("apple");
        return user.usingItem ? new InteractionResult.Success() : new InteractionResult.Pass();
    }
}
