package net.minecraft.commands;

import java.util.List;
import net.minecraft.network.chat.Component;
import net.minecraft.network.chat.MutableComponent;
import net.minecraft.network.chat.Style;
import net.minecraft.server.level.ServerLevel;
import net.minecraft.world.phys.Vec3;

public class CommandSourceStack {
    private final CommandSource source;
    private final ServerLevel level;
    final CommandResultCallback callback;

    public CommandSourceStack(
            CommandSource source, ServerLevel level, CommandResultCallback callback) {
        this.source = source;
        this.level = level;
        this.callback = callback;
    }

    public CommandSourceStack withCallback(CommandResultCallback other) {
        return new CommandSourceStack(source, level, other);
    }

    public ServerLevel getLevel() {
        return level;
    }

    public Vec3 getPosition() {
        return new Vec3(0.5, 64, 0.5);
    }

    public void sendSuccess(Component message) {
        if (source.acceptsSuccess()) {
            source.sendSystemMessage(message);
        }
    }

    public void sendFailure(Component message) {
        if (source.acceptsFailure()) {
            source.sendSystemMessage(new MutableComponent(() -> "", Style.RED, List.of(message)));
        }
    }
}
