# onepart on Typesense, with a small catalog and Jaeger to view its traces. Ports are on loopback only.
#
#   docker compose up --build --detach
#   docker compose exec onepart onepart token --subject me --role admin
#
# The console is then at http://127.0.0.1:8080 and the traces at http://127.0.0.1:16686.
name: onepart

x-typesense-key: &typesense-key ${TYPESENSE_API_KEY:-local-development-only}

x-onepart: &onepart
  build: .
  environment:
    ONEPART_TYPESENSE_NODES: http://typesense:8108
    ONEPART_TYPESENSE_API_KEY: *typesense-key
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: http://jaeger:4318/v1/traces
    ONEPART_CONFIG: /etc/onepart/config.yaml
  volumes:
    - ./examples/catalog:/etc/onepart:ro
    - onepart:/data
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  onepart:
    <<: *onepart
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      import: {condition: service_completed_successfully}
      jaeger: {condition: service_started}

  # Creates the collection and loads the catalog. Running it again changes nothing.
  import:
    <<: *onepart
    command: [import, --connection, ck, catalog.jsonl]
    healthcheck: {disable: true}
    depends_on:
      typesense: {condition: service_healthy}

  typesense:
    image: typesense/typesense:29.0
    environment:
      TYPESENSE_DATA_DIR: /data
      TYPESENSE_API_KEY: *typesense-key
    volumes: ["typesense:/data"]
    ports: ["127.0.0.1:8108:8108"]
    healthcheck:
      # The image has bash but no curl.
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/8108 && printf 'GET /health HTTP/1.0\r\n\r\n' >&3 && read -r _ status _ <&3 && test "$$status" = 200
      interval: 2s
      timeout: 2s
      retries: 60

  jaeger:
    image: jaegertracing/jaeger:2.5.0
    ports: ["127.0.0.1:16686:16686"]

volumes:
  onepart:
  typesense:
