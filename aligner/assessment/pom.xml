<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.remblai</groupId>
    <artifactId>remblai</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>remblai-assessment</artifactId>
  <description>Assesses a page: votes, grounds, scores and blames, and gives its report.</description>

  <dependencies>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-aligner-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
