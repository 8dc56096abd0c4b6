FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY requirements.lock ./
RUN python -m venv /opt/veedor \
    && /opt/veedor/bin/pip install --no-cache-dir --only-binary :all: --no-deps -r requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY shared shared
COPY services services
RUN /opt/veedor/bin/pip install --no-cache-dir --no-deps . \
    && /opt/veedor/bin/pip check

FROM python:3.11-slim-bookworm
# A new named volume takes its owner from the folder that it is mounted on.
RUN groupadd --gid 10001 veedor \
    && useradd --uid 10001 --gid 10001 --home-dir /tmp --no-create-home --no-log-init veedor \
    && install -d -o 10001 -g 10001 -m 0700 /var/lib/veedor /var/lib/veedor/keyring
COPY --from=build /opt/veedor /opt/veedor
ENV PATH="/opt/veedor/bin:$PATH" \
    PYTHONDONTWRITEBYTECODE=1 \
    PYTHONUNBUFFERED=1 \
    VEEDOR_HOME=/var/lib/veedor/home
USER 10001:10001
WORKDIR /tmp
EXPOSE 8000 9000
ENTRYPOINT ["veedor"]
CMD ["--help"]
