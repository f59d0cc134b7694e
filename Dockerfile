# A container can't see the address that players use, so give it for links and reminders:
#   docker build -t atoll .
#   docker run -v atoll:/data -p 8080:8080 -p 2222:2222 -e ATOLL_URL=http://hall.example.org:8080 atoll
FROM python:3.12-slim
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
# uv, run in the project's folder, keeps to its pinned versions.
RUN pip install --no-cache-dir uv \
    && uv pip install --directory /source --system --no-cache --compile-bytecode . \
    && pip uninstall --yes uv \
    && useradd --create-home atoll \
    && install -d -o atoll /data
USER atoll
ENV ATOLL_HOME=/data NUMBA_CACHE_DIR=/data/compiled
VOLUME /data
EXPOSE 8080 2222
HEALTHCHECK CMD ["python", "-m", "atoll.server.health"]
ENTRYPOINT ["atoll"]
CMD ["serve", "--host", "0.0.0.0", "--log-format", "json"]
