# Everything written in Java: the probe, the sandbox and the servers that tests start.
# JDK is the home of a JDK 25 or later. Maven only fetches libraries.

JAVA_OUT := build/java
SANDBOX := build/share/sandbox
JAVA_LIBS := $(JAVA_OUT)/libraries.stamp
JAVA_CLASSPATH := '$(SANDBOX)/lib/*'

# Joining strings inline saves each JVM from generating code for every "+" as it starts.
JAVAC = $(JDK)/bin/javac -encoding UTF-8 -Xlint:all -Werror -proc:none -XDstringConcat=inline
JAR = $(JDK)/bin/jar

java_files = $(shell find $(1) -type f)

.PHONY: jars test-jars
jars: build/share/mcrun-probe.jar $(SANDBOX)/sandbox.jsa build/share/instances/sandbox.json
test-jars: build/t/mcdev-standin.jar build/t/bare-minestom.jar

$(JAVA_LIBS): tools/sandbox/pom.xml
	rm -rf $(SANDBOX)/lib
	mkdir -p $(@D)
	JAVA_HOME=$(JDK) MAVEN_OPTS="$$MAVEN_OPTS --sun-misc-unsafe-memory-access=allow" \
	    mvn --batch-mode --quiet --file $< dependency:copy-dependencies \
	    -DoutputDirectory=$(abspath $(SANDBOX)/lib)
	touch $@

# The core runs in any game from Java 17 on. An adapter is loaded only into its own game.
build/share/mcrun-probe.jar: $(call java_files,probe/core probe/minestom) probe/manifest.mf \
                             $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/probe
	$(JAVAC) --release 17 -d $(JAVA_OUT)/probe $(filter probe/core/%,$^)
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH):$(JAVA_OUT)/probe -d $(JAVA_OUT)/probe \
	    $(filter probe/minestom/%,$^)
	$(JAR) --create --file $@ --no-compress --manifest probe/manifest.mf -C $(JAVA_OUT)/probe .

$(SANDBOX)/sandbox.jar: $(call java_files,tools/sandbox/src tools/sandbox/resources) $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/sandbox
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH) -d $(JAVA_OUT)/sandbox $(filter %.java,$^)
	(cd $(SANDBOX) && printf 'Enable-Native-Access: ALL-UNNAMED\nClass-Path: \n' && \
	    printf '  %s\n' lib/*.jar) > $(JAVA_OUT)/sandbox.mf
	$(JAR) --create --file $@ --manifest $(JAVA_OUT)/sandbox.mf --main-class mcrun.sandbox.Sandbox \
	    -C $(JAVA_OUT)/sandbox . -C tools/sandbox/resources .

# The JVM's ahead-of-time cache. Another JDK ignores it, and so does one with other modules, which
# is why java.instrument, the module that an agent adds, is named here and in instance.json.
$(SANDBOX)/sandbox.jsa: $(SANDBOX)/sandbox.jar
	cd $(SANDBOX) && $(abspath $(JDK))/bin/java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
	    --add-modules=java.instrument -XX:AOTCacheOutput=$(@F) \
	    -cp sandbox.jar mcrun.sandbox.Rehearsal > $(abspath $(JAVA_OUT))/rehearsal.log 2>&1 \
	    || { rm -f $(@F); cat $(abspath $(JAVA_OUT))/rehearsal.log; exit 1; }

build/share/instances/sandbox.json: tools/sandbox/instance.json
	mkdir -p $(@D)
	cp $< $@

# Gson is unpacked into the stand-in, which makes it one file.
build/t/mcdev-standin.jar: $(call java_files,t/servers/mcdev) $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/mcdev
	mkdir -p $(@D) $(JAVA_OUT)/mcdev
	cd $(JAVA_OUT)/mcdev && $(JAR) --extract --file $(abspath $(SANDBOX)/lib/gson.jar) com
	$(JAVAC) --release 17 -cp $(JAVA_CLASSPATH) -d $(JAVA_OUT)/mcdev $(filter %.java,$^)
	$(JAR) --create --file $@ --main-class mcdev.StandIn -C $(JAVA_OUT)/mcdev .

build/t/bare-minestom.jar: $(call java_files,t/probe/bare) $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/bare
	mkdir -p $(@D)
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH) -d $(JAVA_OUT)/bare $(filter %.java,$^)
	$(JAR) --create --file $@ --main-class bare.Launcher -C $(JAVA_OUT)/bare .
