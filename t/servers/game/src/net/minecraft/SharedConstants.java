package net.minecraft;

public class SharedConstants {
    private record Version(String name, int protocolVersion) implements WorldVersion {}

    public static WorldVersion getCurrentVersion() {
        return new Version("26.2", 776);
    }
}
