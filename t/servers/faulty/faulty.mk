test-jars: build/t/faulty.jar

build/t/faulty.jar: $(call java_files,t/servers/faulty) $(JAVA_LIBS)
	rm -rf $(JAVA_OUT)/faulty
	mkdir -p $(@D)
	$(JAVAC) --release 25 -cp $(JAVA_CLASSPATH) -d $(JAVA_OUT)/faulty $(filter %.java,$^)
	$(JAR) --create --file $@ --manifest t/servers/faulty/manifest.mf -C $(JAVA_OUT)/faulty . \
	    -C t/servers/faulty fabric.mod.json
