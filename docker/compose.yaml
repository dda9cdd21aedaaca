# docker compose -f docker/compose.yaml up --build
name: winnable

x-winnable: &winnable
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    WINNABLE_REDIS: redis://redis:6379/0
    WINNABLE_API_KEYS: ${WINNABLE_API_KEYS:-}
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 15s

# A worker has no port to probe, and its supervisor restarts whatever dies.
x-worker: &worker
  <<: *winnable
  healthcheck:
    disable: true

services:
  api:
    <<: *winnable
    command: [serve, --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]

  quick:
    <<: *worker
    command: [worker, --queue, quick]

  bulk:
    <<: *worker
    command: [worker, --queue, bulk]
    # Bulk workers lower their priority, but that counts only within their container. This gives
    # the container as a whole the same low weight against the others.
    cpu_shares: 110

  redis:
    image: redis:7-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  redis:
