test-jars: build/t/rcon-standin.jar

build/t/rcon-standin.jar: $(wildcard t/servers/rcon/*.java) $(SANDBOX)/sandbox.jar
	rm -rf $(JAVA_OUT)/rcon
	mkdir -p $(@D)
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH):$(SANDBOX)/sandbox.jar -d $(JAVA_OUT)/rcon \
	    $(filter %.java,$^)
	$(JAR) --create --file $@ -C $(JAVA_OUT)/rcon .
