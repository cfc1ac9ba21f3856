package net.minecraft.client;

public class Options {
    public final KeyMapping keyUp = new KeyMapping("key.forward", "key.keyboard.w");
    public final KeyMapping keyJump = new KeyMapping("key.jump", "key.keyboard.space");
    public final KeyMapping keySprint = new KeyMapping("key.sprint", "key.keyboard.left.control");
    /** This player has made it a toggle. */
    public final KeyMapping keyShift = new KeyMapping("key.sneak", "key.keyboard.left.shift") {
        @Override
        public void setDown(boolean down) {
            super.setDown(isDown() != down);
        }
    };
    public final KeyMapping keyAttack = new KeyMapping("key.attack", "key.mouse.left");
    public final KeyMapping keyChat = new KeyMapping("key.chat", "key.keyboard.t");
    public final KeyMapping keyMod = new KeyMapping("key.lamps.open", "key.keyboard.k");
    public final KeyMapping[] keyMappings = {
        keyUp, keyAttack, keyChat, keyMod,
        new KeyMapping("key.lamps.spare", "key.keyboard.unknown"),
    };
}
