package net.neoforged.fml;

import java.util.List;
import net.neoforged.neoforgespi.language.IModInfo;

public class ModList {
    private record Info(String getModId, String getDisplayName, Object getVersion)
            implements IModInfo {}

    public static ModList get() {
        return new ModList();
    }

    public List<IModInfo> getMods() {
        return List.of(new Info("lamps", "Lamps", "1.2"));
    }
}
