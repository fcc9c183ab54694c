<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level %logger{20} %msg%n</pattern>
    </encoder>
  </appender>
  <!-- The broker in this JVM, and clients that wait for a server to come back. -->
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="kafka" level="ERROR"/>
  <!-- It logs as errors the appends that a producer simply tries again. -->
  <logger name="kafka.server.ReplicaManager" level="OFF"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
