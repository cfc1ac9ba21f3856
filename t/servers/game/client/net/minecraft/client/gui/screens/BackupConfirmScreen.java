package net.minecraft.client.gui.screens;

import java.util.function.Consumer;
import net.minecraft.client.gui.components.Button;

public class BackupConfirmScreen extends Screen {
    public BackupConfirmScreen(Consumer<Boolean> answer) {
        super("selectWorld.backupQuestion.experimental", "Sicherung?");
        children.add(new Button(
                0, "selectWorld.backupJoinConfirmButton", "Sichern", () -> answer.accept(true)));
        children.add(new Button(
                1, "selectWorld.backupJoinSkipButton", "Ohne", () -> answer.accept(false)));
    }
}
