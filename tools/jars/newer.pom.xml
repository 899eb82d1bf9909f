<?xml version="1.0" encoding="UTF-8"?>
<!-- A recent Neo4j without GDS, which the tests use as a person's own server. After a change, run tools/jars/pin.py. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>graphwords</groupId>
  <artifactId>newer-server</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>2026.08.1</version></dependency>
  </dependencies>
</project>
