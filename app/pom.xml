<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.raincheck</groupId>
    <artifactId>raincheck</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>app</artifactId>
  <name>app</name>
  <description>The raincheck command and the console.</description>

  <dependencies>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>redpacket-service</artifactId>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>grab-ledger</artifactId>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>reminder-producer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>notifier-consumer</artifactId>
    </dependency>
  </dependencies>
</project>
