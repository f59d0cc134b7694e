# Two nodes on one PostgreSQL, behind HAProxy:
#   ATOLL_URL=https://hall.example.org ATOLL_DB_PASSWORD=... docker compose -f deploy/compose.yaml up --build
# Put a TLS proxy on this computer in front of port 8080. ATOLL_URL is the proxy's address.
name: atoll

x-node: &node
  build: ..
  # Only the balancer can reach the nodes, so they trust its X-Forwarded-For.
  command:
    - serve
    - --host=0.0.0.0
    - --url=${ATOLL_URL:?Give the address at which players reach the hall}
    - --trust-proxy=*
    - --log-format=json
  environment:
    ATOLL_DB: postgresql://atoll@database/atoll
    PGPASSWORD: ${ATOLL_DB_PASSWORD:?Choose a password for the database}
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped

services:
  one: *node
  two: *node

  balancer:
    image: haproxy:lts-alpine
    ports: ["127.0.0.1:8080:8080", "2222:2222"]
    environment:
      # Docker's networks, from whose gateway this computer's connections arrive. If you open port
      # 8080 to other computers, narrow this to the proxy's own address.
      ATOLL_TLS_PROXY: 172.16.0.0/12 192.168.0.0/16 10.0.0.0/8
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    depends_on: [one, two]
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: atoll
      POSTGRES_PASSWORD: ${ATOLL_DB_PASSWORD:?Choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=atoll]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
