test-jars: build/t/modlab-standin.jar

# Gson is unpacked into the stand-in, which makes it one file.
build/t/modlab-standin.jar: $(wildcard t/servers/modlab/*.java) $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/modlab
	mkdir -p $(@D) $(JAVA_OUT)/modlab
	cd $(JAVA_OUT)/modlab && $(JAR) --extract --file $(abspath $(SANDBOX)/lib/gson.jar) com
	$(JAVAC) --release 21 -cp $(JAVA_CLASSPATH) -d $(JAVA_OUT)/modlab $(filter %.java,$^)
	$(JAR) --create --file $@ -C $(JAVA_OUT)/modlab .
