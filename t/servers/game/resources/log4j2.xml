<?xml version="1.0" encoding="UTF-8"?>
<!-- As under Forge and Paper, the log does not pass through System.out. -->
<Configuration>
  <Appenders>
    <Console name="Console" direct="true">
      <PatternLayout pattern="[%d{HH:mm:ss}] [%t/%level]: %msg%n" />
    </Console>
  </Appenders>
  <Loggers>
    <Root level="debug">
      <AppenderRef ref="Console" level="info" />
    </Root>
  </Loggers>
</Configuration>
