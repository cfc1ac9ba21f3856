package net.minecraft.world.level;

import net.minecraft.network.chat.Component;
import net.minecraft.server.level.ServerLevel;

public class BaseCommandBlock {
    private String command = "";
    private int successCount;

    public String getCommand() {
        return command;
    }

    public void setCommand(String line) {
        command = line;
        successCount = 0;
    }

    public boolean performCommand(ServerLevel level) {
        successCount = command.startsWith("say ") ? 1 : 0;
        return true;
    }

    public int getSuccessCount() {
        return successCount;
    }

    public Component getLastOutput() {
        return Component.literal("");
    }

    public boolean isTrackOutput() {
        return true;
    }
}
