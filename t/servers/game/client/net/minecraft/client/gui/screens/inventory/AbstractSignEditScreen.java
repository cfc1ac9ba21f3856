package net.minecraft.client.gui.screens.inventory;

import java.util.stream.Stream;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.Component;
import net.minecraft.world.item.DyeColor;
import net.minecraft.world.level.block.entity.SignBlockEntity;
import net.minecraft.world.level.block.entity.SignText;

public class AbstractSignEditScreen extends Screen {
    private final String[] messages = {"", "", "", ""};
    private final BlockPos position;

    public AbstractSignEditScreen(BlockPos position) {
        super("sign.edit", "Schild");
        this.position = position;
    }

    @Override
    public void removed() {
        Component[] lines = Stream.of(messages).map(Component::literal).toArray(Component[]::new);
        minecraft.player.connection.toServer(player ->
                ((SignBlockEntity) player.level().getBlockEntity(position))
                        .setText(new SignText(lines, lines, DyeColor.BLACK, false), true));
    }
}
