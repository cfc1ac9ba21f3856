package net.fabricmc.loader.api;

import java.util.Collection;
import java.util.List;
import net.fabricmc.loader.api.metadata.ModMetadata;

public interface FabricLoader {
    record Metadata(String getId, String getName, Version getVersion) implements ModMetadata {}

    static FabricLoader getInstance() {
        return () -> List.of(() -> new Metadata("lamps", "Lamps", () -> "1.2"));
    }

    Collection<ModContainer> getAllMods();
}
