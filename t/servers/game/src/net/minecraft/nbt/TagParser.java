package net.minecraft.nbt;

import com.mojang.brigadier.exceptions.CommandSyntaxException;

public class TagParser {
    public static CompoundTag parseCompoundFully(String text) throws CommandSyntaxException {
        if (text.replace("{", "").length() != text.replace("}", "").length()) {
            throw new CommandSyntaxException("Expected '}'");
        }
        return new CompoundTag(text);
    }
}
