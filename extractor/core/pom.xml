<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.remblai</groupId>
    <artifactId>remblai</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>remblai-extractor-core</artifactId>
  <description>Extracts records from pages.</description>

  <dependencies>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-assessment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The reference that the tagger's own CRF is tested against. -->
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-classification-sgd</artifactId>
      <version>4.3.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.remblai</groupId>
      <artifactId>remblai-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Only so that its jar is built before the tests start it as a process. -->
      <groupId>org.remblai</groupId>
      <artifactId>remblai-runtime</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
