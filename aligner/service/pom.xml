<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.remblai</groupId>
    <artifactId>remblai</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>remblai-aligner</artifactId>
  <description>Turns extractions into outcomes.</description>

  <properties>
    <allow.frameworks>true</allow.frameworks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-service</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-assessment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
