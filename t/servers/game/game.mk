# A stand-in for Mojang's game. src is a 26.2 server with the mod loaders' classes, paper has what
# differs in Paper for 26.3, client is a client around that server, and launcher keeps them
# from the class path, as a mod loader does.
GAME_LIBS := $(JAVA_OUT)/libraries-game.stamp
GAME_CLASSPATH := 'build/t/game/lib/*'

test-jars: build/t/game.jar build/t/game-paper.jar build/t/game-client.jar \
           build/t/game-client-26.1.jar build/t/game-launcher.jar

$(GAME_LIBS): t/servers/game/pom.xml | $(OLDER_LIBS)
	$(call fetch_libraries,build/t/game)

# Log4j's classes mention annotations that it does not bring, which -classfile lets pass.
build/t/game.jar: $(call java_files,t/servers/game/src t/servers/game/resources) $(GAME_LIBS)
	rm -rf $(JAVA_OUT)/game
	$(JAVAC) -Xlint:-classfile --release 25 -cp $(GAME_CLASSPATH) -d $(JAVA_OUT)/game \
	    $(filter %.java,$^)
	(cd $(@D) && printf 'Class-Path: \n' && printf '  %s\n' game/lib/*.jar) > $(JAVA_OUT)/game.mf
	$(JAR) --create --file $@ --manifest $(JAVA_OUT)/game.mf \
	    -C $(JAVA_OUT)/game . -C t/servers/game/resources .

build/t/game-paper.jar: $(call java_files,t/servers/game/paper) build/t/game.jar
	rm -rf $(JAVA_OUT)/game-paper
	$(JAVAC) --release 25 -cp $(JAVA_OUT)/game -d $(JAVA_OUT)/game-paper $(filter %.java,$^)
	$(JAR) --create --file $@ -C $(JAVA_OUT)/game-paper .

build/t/game-clients.jar: $(call java_files,t/servers/game/client) build/t/game.jar
	rm -rf $(JAVA_OUT)/game-client
	cp -R $(JAVA_OUT)/game $(JAVA_OUT)/game-client
	$(JAVAC) -Xlint:-classfile --release 25 -cp $(JAVA_OUT)/game:$(GAME_CLASSPATH) \
	    -d $(JAVA_OUT)/game-client $(filter %.java,$^)
	$(JAR) --create --file $@ -C $(JAVA_OUT)/game-client .

# The client's source has the members of both versions, and each jar hides those of the other.
GAME_ONLY_IN_26_1 := Minecraft.screen Minecraft.getOverlay Minecraft.getMainRenderTarget \
    Gui.getChat Gui.overlayMessageString Gui.overlayMessageTime LocalPlayer.swing/1 \
    LocalPlayer.drop WorldPresets.createFlatWorldDimensions
GAME_ONLY_IN_26_3 := Gui.screen Gui.overlay Gui.hud GameRenderer.mainRenderTarget Hud.getChat \
    Hud.overlayMessageString Hud.overlayMessageTime LocalPlayer.swing/3 KeyEvent.keycode \
    MultiPlayerGameMode.dropItem ServerboundPunchPacket.INSTANCE \
    WorldPresets.createTestWorldDimensions

build/t/game-client.jar: build/t/game-clients.jar build/t/game-launcher.jar
	$(JDK)/bin/java -jar build/t/game-launcher.jar --without '$(GAME_ONLY_IN_26_1)' $< $@

build/t/game-client-26.1.jar: build/t/game-clients.jar build/t/game-launcher.jar
	$(JDK)/bin/java -jar build/t/game-launcher.jar --without '$(GAME_ONLY_IN_26_3)' $< $@

build/t/game-launcher.jar: $(call java_files,t/servers/game/launcher)
	rm -rf $(JAVA_OUT)/game-launcher
	mkdir -p $(@D)
	$(JAVAC) --release 25 -d $(JAVA_OUT)/game-launcher $^
	$(JAR) --create --file $@ --main-class launcher.Launcher -C $(JAVA_OUT)/game-launcher .
