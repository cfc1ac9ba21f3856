package net.minecraft.commands;

public interface CommandResultCallback {
    void onResult(boolean success, int result);
}
