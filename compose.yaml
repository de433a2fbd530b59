# Put POSTGRES_PASSWORD (letters and digits) in .env first. See docs/deploying.md.
x-trendsite: &trendsite
  build: .
  init: true
  restart: unless-stopped
  volumes: ["data:/data"]
  env_file: .env
  environment:
    DATABASE_URL: postgres://trendsite:${POSTGRES_PASSWORD:?set it in .env}@postgres/trendsite
    REDIS_URL: redis://redis/0
    # Other containers can reach it by the service's name, so readers sign in.
    TRENDSITE_ALLOWED_HOSTS: ${TRENDSITE_ALLOWED_HOSTS:-localhost,127.0.0.1,trendsite}
  # The web server migrates the database before it listens.
  depends_on:
    trendsite: {condition: service_healthy}

services:
  trendsite:
    <<: *trendsite
    command: ["serve", "--web-only", "--host", "0.0.0.0"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: ["CMD", "python", "-c", "import socket; socket.create_connection(('127.0.0.1', 8000))"]
      interval: 10s
      start_period: 30m
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
  worker:
    <<: *trendsite
    command: ["worker"]
  scheduler:
    <<: *trendsite
    command: ["scheduler"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb  # parallel queries outgrow Docker's 64 MB
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: trendsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=trendsite"]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
volumes:
  data:
  postgres:
