FROM apache/airflow:slim-3.3.2-python3.11

USER root
COPY packages.txt /tmp/
# For sites with `ocr`: Tesseract's languages, such as "eng deu". Without any, Tesseract is left out.
ARG OCR_LANGUAGES=""
# For sites with `render`: "true" adds Chromium and Playwright.
ARG WITH_BROWSER=false
RUN for language in $OCR_LANGUAGES; do echo "tesseract-ocr tesseract-ocr-$language" | tr _ - >> /tmp/packages.txt; done \
    && if [ "$WITH_BROWSER" = true ]; then echo chromium-headless-shell >> /tmp/packages.txt; fi \
    && apt-get update \
    && xargs apt-get install --yes --no-install-recommends < /tmp/packages.txt \
    && rm -rf /var/lib/apt/lists/*

USER airflow
COPY requirements-image.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/requirements-image.txt
COPY requirements-browser.txt /tmp/
RUN [ "$WITH_BROWSER" != true ] || pip install --no-cache-dir --requirement /tmp/requirements-browser.txt
COPY --chown=airflow:root . /tmp/sitedex
# With no index, the build fails if the lock lacks something, rather than taking its newest release.
RUN pip install --no-cache-dir --no-index --no-build-isolation "/tmp/sitedex[image,serve]"
COPY --chown=airflow:root dags /opt/airflow/dags
