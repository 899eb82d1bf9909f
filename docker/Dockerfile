# The graphwords command. Build it from the repository's root; compose.yaml does.
FROM python:3.12-slim

COPY pyproject.toml README.md requirements.lock /source/
COPY graphwords /source/graphwords
RUN pip install --no-cache-dir --constraint /source/requirements.lock /source && rm -r /source

# Caches go where any user id can write, so that `run --user` works.
ENV HOME=/tmp NUMBA_CACHE_DIR=/tmp/numba
USER 1000:1000
WORKDIR /files
ENTRYPOINT ["graphwords"]
CMD ["--help"]
