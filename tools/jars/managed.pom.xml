<?xml version="1.0" encoding="UTF-8"?>
<!-- The managed server: Neo4j, Browser and GDS. After a change, run tools/jars/pin.py. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphwords</groupId>
  <artifactId>managed-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <properties>
    <gds.version>2.13.9</gds.version>
  </properties>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>5.26.30</version></dependency>
    <dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>5.24.0</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc</artifactId><version>${gds.version}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc-sysinfo</artifactId><version>${gds.version}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>opengds-extension</artifactId><version>${gds.version}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-model-catalog</artifactId><version>${gds.version}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-write-services</artifactId><version>${gds.version}</version></dependency>
  </dependencies>
</project>
