# A stand-in for Mojang's game. Each folder with Java in it is a part: src has the classes of the
# server and those that both sides share, and launcher keeps them from the class path, as a mod
# loader does.
GAME_SOURCES := $(shell find t/servers/game -name '*.java' -not -path '*/launcher/*')
GAME_LAUNCHER := $(call java_files,t/servers/game/launcher)

test-jars: build/t/game.jar build/t/game-launcher.jar

build/t/game.jar: $(GAME_SOURCES)
	rm -rf $(JAVA_OUT)/game
	mkdir -p $(@D)
	$(JAVAC) --release 25 -d $(JAVA_OUT)/game $^
	$(JAR) --create --file $@ -C $(JAVA_OUT)/game .

build/t/game-launcher.jar: $(GAME_LAUNCHER)
	rm -rf $(JAVA_OUT)/game-launcher
	mkdir -p $(@D)
	$(JAVAC) --release 25 -d $(JAVA_OUT)/game-launcher $^
	$(JAR) --create --file $@ --main-class launcher.Launcher -C $(JAVA_OUT)/game-launcher .
