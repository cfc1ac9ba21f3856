# The stand-in for Velocity, and the built-in network that it serves. Uses java.mk.

PROXY := build/share/proxy
PROXY_LIBS := $(JAVA_OUT)/libraries-proxy.stamp

jars: $(PROXY)/proxy.jar build/share/instances/sandbox-network.json

# Its turn at Maven is after the sandbox's, and before those of the older games.
$(OLDER_LIBS): | $(PROXY_LIBS)
$(PROXY_LIBS): tools/proxy/pom.xml | $(JAVA_LIBS)
	$(call fetch_libraries,$(PROXY))

$(PROXY)/proxy.jar: $(call java_files,tools/proxy/src) tools/proxy/manifest.mf $(PROXY_LIBS)
	rm -rf $(JAVA_OUT)/proxy
	$(JAVAC) --release 25 -cp '$(PROXY)/lib/*' -d $(JAVA_OUT)/proxy $(filter %.java,$^)
	$(JAR) --create --file $@ --manifest tools/proxy/manifest.mf -C $(JAVA_OUT)/proxy .

build/share/instances/sandbox-network.json: tools/proxy/instance.json
	mkdir -p $(@D)
	cp $< $@
