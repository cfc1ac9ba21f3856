package net.minecraft.world.level.block;

public class BedBlock extends Block {
    public BedBlock() {
        super("red_bed");
    }
}
