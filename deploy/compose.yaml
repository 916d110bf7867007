# Two nodes, a persistent Redis, PostgreSQL and a proxy. Put SITE and the two passwords in deploy/.env,
# as docs/deploying.md shows, and then:
#   docker compose -f deploy/compose.yaml up -d --build
name: doublecross

x-node: &node
  build: &build
    context: ..
    dockerfile: deploy/Dockerfile
    args:
      VERSION: ${VERSION:-devel}
  environment:
    DOUBLECROSS_REDIS: redis://:${REDIS_PASSWORD}@redis:6379
    DOUBLECROSS_DATABASE: postgres://doublecross@postgres/doublecross?sslmode=disable
    PGPASSWORD: &database-password ${DATABASE_PASSWORD:?put a random one in deploy/.env}
    DOUBLECROSS_PUBLIC_URL: ${SITE:-https://localhost}${BASE_PATH:-}
    DOUBLECROSS_TRUSTED_PROXIES: &front-subnet ${FRONT_SUBNET:-172.29.84.0/24}
    DOUBLECROSS_ADMIN_ADDR: ":9090"
    DOUBLECROSS_DRAIN: 5s
  networks:
    front:
      aliases: [node]
    store:
  depends_on:
    redis:
      condition: service_healthy
    postgres:
      condition: service_healthy
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 262144
  stop_grace_period: 30s
  restart: unless-stopped

services:
  node1: *node
  node2: *node

  redis:
    image: redis:8-alpine
    environment:
      REDISCLI_AUTH: &redis-password ${REDIS_PASSWORD:?put a random one, of letters and digits, in deploy/.env}
    command: [redis-server, --requirepass, *redis-password, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60
    networks: [store]
    volumes: ["rooms:/data"]
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: doublecross
      POSTGRES_PASSWORD: *database-password
    # Over TCP, since the server that makes a new database listens only on a socket.
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, doublecross]
      interval: 2s
      retries: 60
    networks: [store]
    shm_size: 256m
    volumes: ["database:/var/lib/postgresql/data"]
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    environment:
      SITE: ${SITE:-https://localhost}
      BASE_PATH: ${BASE_PATH:-}
      NODES: node1:8080 node2:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [public, front]
    depends_on: [node1, node2]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 524288
    restart: unless-stopped

  # Optional: add COMPOSE_PROFILES=ssh to deploy/.env. It goes straight to the nodes, since the proxy
  # would put its address in place of each visitor's.
  ssh:
    profiles: [ssh]
    build: *build
    entrypoint: [/doublecross, ssh, --addr, ":2222", --server, "http://node:8080", --config, /data]
    ports: ["${SSH_PORT:-2222}:2222"]
    networks: [public, front]
    depends_on: [node1, node2]
    volumes: ["ssh:/data"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1536m
    ulimits:
      nofile: 65536
    restart: unless-stopped

networks:
  # Without IPv6 here, Docker would relay all visitors over IPv6 from one address, and they would share its limits.
  public:
    enable_ipv6: true
  # Only the proxy, the gateway and the nodes are here, so the nodes believe forwarded addresses.
  front:
    internal: true
    ipam:
      config:
        - subnet: *front-subnet
  store:
    internal: true

volumes:
  rooms:
  database:
  certificates:
  ssh:
