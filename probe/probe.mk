# The core runs in any game from Java 17 on. An adapter is loaded only into its own game.
PROBE_ADAPTERS := $(call java_files,probe/minestom probe/mojang)

build/share/mcrun-probe.jar: $(call java_files,probe/core probe/names) $(PROBE_ADAPTERS) \
                             probe/manifest.mf $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/probe
	$(JAVAC) --release 17 -d $(JAVA_OUT)/probe $(filter probe/core/%,$^)
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH):$(JAVA_OUT)/probe -d $(JAVA_OUT)/probe \
	    $(PROBE_ADAPTERS)
	$(JAR) --create --file $@ --no-compress --manifest probe/manifest.mf \
	    -C $(JAVA_OUT)/probe . -C probe names
