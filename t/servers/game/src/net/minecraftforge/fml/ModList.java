package net.minecraftforge.fml;

import java.util.List;
import net.minecraftforge.forgespi.language.IModInfo;

public class ModList {
    private record Info(String getModId, String getDisplayName, Object getVersion)
            implements IModInfo {}

    public static List<IModInfo> getMods() {
        return List.of(new Info("lamps", "Lamps", "1.2"));
    }
}
