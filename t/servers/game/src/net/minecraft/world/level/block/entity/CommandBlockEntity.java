package net.minecraft.world.level.block.entity;

import net.minecraft.nbt.CompoundTag;
import net.minecraft.world.level.BaseCommandBlock;

public class CommandBlockEntity extends BlockEntity {
    public enum Mode { SEQUENCE, AUTO, REDSTONE }

    private final BaseCommandBlock commandBlock = new BaseCommandBlock();
    private boolean auto;

    public CommandBlockEntity(CompoundTag data) {
        data.find("Command:\"(.*?)\"").ifPresent(commandBlock::setCommand);
    }

    public BaseCommandBlock getCommandBlock() {
        return commandBlock;
    }

    public Mode getMode() {
        return Mode.REDSTONE;
    }

    public boolean isAutomatic() {
        return auto;
    }

    public void setAutomatic(boolean automatic) {
        auto = automatic;
    }

    public boolean isConditional() {
        return false;
    }

    public boolean isPowered() {
        return false;
    }
}
