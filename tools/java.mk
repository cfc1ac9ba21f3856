# Everything written in Java: the probe, the sandbox and the servers that tests start.
# JDK is the home of a JDK 25 or later. Maven only fetches libraries.

JAVA_OUT := build/java
SANDBOX := build/share/sandbox
JAVA_LIBS := $(JAVA_OUT)/libraries.stamp
JAVA_CLASSPATH := '$(SANDBOX)/lib/*'

# Joining strings inline saves each JVM from generating code for every "+" as it starts.
JAVAC = $(JDK)/bin/javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
        -encoding UTF-8 -Xlint:all -Werror -proc:none -XDstringConcat=inline
JAR = $(JDK)/bin/jar

java_files = $(shell find $(1) -type f)

# $(call fetch_libraries,FOLDER,MAVEN OPTIONS) fills FOLDER/lib.
define fetch_libraries
rm -rf $(1)/lib
mkdir -p $(@D)
JAVA_HOME=$(JDK) MAVEN_OPTS="$$MAVEN_OPTS --sun-misc-unsafe-memory-access=allow" \
    mvn --batch-mode --quiet --file $< $(2) dependency:copy-dependencies \
    -DoutputDirectory=$(abspath $(1)/lib)
touch $@
endef

# $(call build_sandbox,FOLDER FOR CLASSES) builds against the lib folder beside the target.
define build_sandbox
rm -rf $(1)
$(JAVAC) --release 25 -cp '$(@D)/lib/*' -d $(1) $(filter %.java,$^)
(cd $(@D) && printf 'Enable-Native-Access: ALL-UNNAMED\nClass-Path: \n' && \
    printf '  %s\n' lib/*.jar) > $(1).mf
$(JAR) --create --file $@ --manifest $(1).mf --main-class mcrun.sandbox.Sandbox \
    -C $(1) . -C tools/sandbox/resources .
endef

SANDBOX_SOURCES := $(call java_files,tools/sandbox/src tools/sandbox/resources)

# Tests also play on the sandbox for older games.
OLDER_GAMES := 26.1.2 1.21.11
MINESTOM_26.1.2 := 2026.07.01-26.1.2
MINESTOM_1.21.11 := 2026.05.11-1.21.11
OLDER_LIBS := $(OLDER_GAMES:%=$(JAVA_OUT)/libraries-%.stamp)
OLDER_SANDBOXES := $(OLDER_GAMES:%=build/t/sandbox-%/sandbox.jar)

.PHONY: jars test-jars
jars: build/share/mcrun-probe.jar $(SANDBOX)/sandbox.jsa build/share/instances/sandbox.json
test-jars: build/t/mcdev-standin.jar build/t/bare-minestom.jar $(OLDER_SANDBOXES)

$(JAVA_LIBS): tools/sandbox/pom.xml
	$(call fetch_libraries,$(SANDBOX))

# Two Mavens must not fill their shared repository at once, so each waits for the one before.
$(JAVA_OUT)/libraries-1.21.11.stamp: | $(JAVA_OUT)/libraries-26.1.2.stamp
$(OLDER_LIBS): $(JAVA_OUT)/libraries-%.stamp: tools/sandbox/pom.xml | $(JAVA_LIBS)
	$(call fetch_libraries,build/t/sandbox-$*,-Dminestom=$(MINESTOM_$*))

include probe/probe.mk

$(SANDBOX)/sandbox.jar: $(SANDBOX_SOURCES) tools/sandbox/release/26.2/Release.java $(JAVA_LIBS)
	$(call build_sandbox,$(JAVA_OUT)/sandbox)

$(OLDER_SANDBOXES): build/t/sandbox-%/sandbox.jar: $(SANDBOX_SOURCES) \
                    tools/sandbox/release/%/Release.java $(JAVA_OUT)/libraries-%.stamp
	$(call build_sandbox,$(JAVA_OUT)/sandbox-$*)

# The JVM's ahead-of-time cache. Another JDK ignores it, and so does one with other modules, which
# is why java.instrument, the module that an agent adds, is named here and in instance.json.
$(SANDBOX)/sandbox.jsa: $(SANDBOX)/sandbox.jar
	rm -rf $(JAVA_OUT)/rehearsal
	cd $(SANDBOX) && $(abspath $(JDK))/bin/java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
	    --add-modules=java.instrument -XX:AOTCacheOutput=$(@F) \
	    -cp sandbox.jar mcrun.sandbox.Rehearsal $(abspath $(JAVA_OUT))/rehearsal \
	    > $(abspath $(JAVA_OUT))/rehearsal.log 2>&1 \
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
