# Airflow with Celery workers, and the index. docs/deployment.md tells how to make the secrets in .env.
name: sitedex

x-environment: &environment
  AIRFLOW__CORE__EXECUTOR: CeleryExecutor
  AIRFLOW__CORE__AUTH_MANAGER: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080${BASE_PATH:-}/execution/
  AIRFLOW__CORE__LOAD_EXAMPLES: "false"
  AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "false"
  AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?see docs/deployment.md}
  # A name without a value takes it from .env, or else stays unset. Airflow does not take an empty one for unset.
  AIRFLOW__API__BASE_URL:
  AIRFLOW__FAB__COOKIE_SECURE:
  FORWARDED_ALLOW_IPS:
  AIRFLOW__API__SECRET_KEY: ${API_SECRET_KEY:?see docs/deployment.md}
  AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?see docs/deployment.md}
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:${AIRFLOW_DB_PASSWORD:?see docs/deployment.md}@postgres/airflow
  AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?see docs/deployment.md}@redis:6379/0
  AIRFLOW__CELERY__WORKER_CONCURRENCY: ${WORKER_CONCURRENCY:-2}
  AIRFLOW__SCHEDULER__ENABLE_HEALTH_CHECK: "true"
  AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT: "60"  # The tasks of a lost worker are retried after this.
  SITEDEX_DATABASE_URL: postgresql://sitedex:${SITEDEX_DB_PASSWORD:?see docs/deployment.md}@postgres/sitedex
  SITEDEX_CONFIG: /opt/airflow/include/sites.yaml

x-airflow: &airflow
  build:
    context: .
    args:
      OCR_LANGUAGES: ${OCR_LANGUAGES:-}
      WITH_BROWSER: ${WITH_BROWSER:-false}
  environment: *environment
  volumes:
    - ./include:/opt/airflow/include:ro
    - ./plugins:/opt/airflow/plugins:ro
    - logs:/opt/airflow/logs
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-health: &health
  interval: 30s
  timeout: 20s
  retries: 5
  start_period: 60s

services:
  postgres:
    image: postgres:16
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB, -c, max_wal_size=2GB]
    shm_size: 512mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
      AIRFLOW_DB_PASSWORD: ${AIRFLOW_DB_PASSWORD:?}
      SITEDEX_DB_PASSWORD: ${SITEDEX_DB_PASSWORD:?}
    configs:
      - {source: databases, target: /docker-entrypoint-initdb.d/databases.sql}
    volumes:
      - postgres:/var/lib/postgresql/data
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    healthcheck:
      <<: *health
      # Over TCP, on which the server does not listen until the databases are made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:7.2-bookworm
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    volumes:
      - redis:/data
    healthcheck:
      <<: *health
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
    restart: unless-stopped

  migrate:
    <<: *airflow
    command:
      - bash
      - -ec
      - |
        airflow db migrate
        sitedex db migrate
        airflow users create --username admin --password="$$ADMIN_PASSWORD" --role Admin \
          --firstname Airflow --lastname Admin --email admin@example.org
    environment:
      <<: *environment
      ADMIN_PASSWORD: ${ADMIN_PASSWORD:?see docs/deployment.md}
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  api-server:
    <<: *airflow
    command: api-server --proxy-headers
    ports:
      - 127.0.0.1:${AIRFLOW_PORT:-8080}:8080
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, "http://localhost:8080${BASE_PATH:-}/api/v2/monitor/health"]

  scheduler:
    <<: *airflow
    command: scheduler
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, http://localhost:8974/health]

  dag-processor:
    <<: *airflow
    command: dag-processor
    healthcheck:
      <<: *health
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  worker:
    <<: *airflow
    command: celery worker
    environment:
      <<: *environment
      DUMB_INIT_SETSID: "0"  # A stop signal goes to Celery alone, which lets its tasks end.
    stop_grace_period: 1m
    security_opt:
      - seccomp=./seccomp.json  # Docker's own profile forbids the namespaces that Chromium's sandbox is made of.
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --destination "celery@$$HOSTNAME"
    depends_on:
      api-server: {condition: service_healthy}

  # Optional: docs/deployment.md tells how to turn it on.
  search:
    <<: *airflow
    profiles: [search]
    init: true
    entrypoint: [sitedex]
    command: serve --host 0.0.0.0 ${SERVE_OPTIONS:-}
    environment:
      SITEDEX_DATABASE_URL: postgresql://sitedex:${SITEDEX_DB_PASSWORD:?}@postgres/sitedex
      SITEDEX_SERVE_TOKEN:
    volumes: []
    ports:
      - 127.0.0.1:${SERVE_PORT:-8000}:8000
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, http://localhost:8000/]
    depends_on:
      migrate: {condition: service_completed_successfully}

configs:
  databases:
    content: |
      \getenv airflow_password AIRFLOW_DB_PASSWORD
      \getenv sitedex_password SITEDEX_DB_PASSWORD
      create role airflow login password :'airflow_password';
      create role sitedex login password :'sitedex_password';
      create database airflow owner airflow;
      create database sitedex owner sitedex;
      revoke connect on database airflow from public;

volumes:
  postgres:
  redis:
  logs:
