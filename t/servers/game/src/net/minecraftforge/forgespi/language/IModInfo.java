package net.minecraftforge.forgespi.language;

public interface IModInfo {
    String getModId();

    String getDisplayName();

    Object getVersion();
}
