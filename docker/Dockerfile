# From the repository's root: docker build -f docker/Dockerfile -t winnable .
FROM python:3.12-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends g++
WORKDIR /source
COPY . .
RUN python -m venv /opt/winnable \
    && /opt/winnable/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.12-slim
RUN useradd --system --uid 10001 --home-dir /data --create-home winnable
COPY --from=build /opt/winnable /opt/winnable
ENV PATH=/opt/winnable/bin:$PATH WINNABLE_HOST=0.0.0.0 WINNABLE_PORT=8000 WINNABLE_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
    CMD python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$WINNABLE_PORT/readyz')"
ENTRYPOINT ["winnable"]
CMD ["serve"]
