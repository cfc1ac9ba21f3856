package net.minecraft.world.level;

public record LevelSettings(String name, GameType gameType, DifficultySettings difficulty,
        boolean allowCommands, WorldDataConfiguration data) {
    public record DifficultySettings() {
        public static final DifficultySettings DEFAULT = new DifficultySettings();
    }
}
