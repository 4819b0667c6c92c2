FROM apache/airflow:slim-3.3.2-python3.11

USER root
COPY packages.txt /tmp/
RUN apt-get update \
    && xargs apt-get install --yes --no-install-recommends < /tmp/packages.txt \
    && rm -rf /var/lib/apt/lists/*

USER airflow
COPY --chown=airflow:root . /tmp/sitedex
# Naming the image's own version keeps pip from replacing Airflow. The FAB provider gives it user accounts.
RUN pip install --no-cache-dir "apache-airflow==${AIRFLOW_VERSION}" apache-airflow-providers-fab "/tmp/sitedex[celery,openlineage]"
COPY --chown=airflow:root dags /opt/airflow/dags
