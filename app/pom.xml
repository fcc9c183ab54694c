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

  <properties>
    <!-- With -Dsandbox.scope=provided the sandbox, and all that only it needs, stays out of lib/. -->
    <sandbox.scope>compile</sandbox.scope>
  </properties>

  <dependencies>
    <!-- First, so that a client command finds its classes without opening the other jars. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>contracts</artifactId>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>platform</artifactId>
    </dependency>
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
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Lets the console name a webjar's files without its version. -->
    <dependency>
      <groupId>org.webjars</groupId>
      <artifactId>webjars-locator-lite</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.raincheck</groupId>
      <artifactId>sandbox</artifactId>
      <scope>${sandbox.scope}</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>raincheck</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeScope>runtime</includeScope>
        </configuration>
        <executions>
          <!-- The system tests start the command from this list, so they need no packaging. -->
          <execution>
            <id>classpath</id>
            <phase>process-classes</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>lib</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The launcher builds again when a source is newer than this jar. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>io.raincheck.app.Raincheck</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds target/raincheck-VERSION.tar.gz. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/assembly/release.xml</descriptor>
                  </descriptors>
                  <finalName>raincheck-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
