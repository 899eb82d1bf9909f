# Neo4j with Graph Data Science, and the graphwords command against it. docs/servers.md shows how to use it.
name: graphwords

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: ${GRAPHWORDS_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${GRAPHWORDS_PAGE_CACHE:-1g}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - store:/data
    healthcheck:
      # The image starts without GDS if it cannot download it, so the check asks for GDS.
      test: [CMD-SHELL, 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#neo4j/}" "RETURN gds.version()"']
      interval: 10s
      timeout: 20s
      retries: 6
      start_period: 3m

  graphwords:
    profiles: [cli]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      GRAPHWORDS_DB: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
    volumes:
      - ${GRAPHWORDS_FILES:-..}:/files

volumes:
  store:
