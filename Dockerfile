# One browser and one set of fonts, for CI and for a Mac or Windows laptop. See docs/install.md.
FROM --platform=linux/amd64 debian:12 AS build
COPY . /source
RUN apt-get update && apt-get install -y --no-install-recommends make && make -C /source deb

FROM --platform=linux/amd64 debian:12
ARG CHROMIUM_VERSION=156.0.8078.159-1~deb12u1
COPY --from=build /source/build/*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/framegate_*.deb fonts-dejavu-core ca-certificates \
    "chromium-headless-shell=$CHROMIUM_VERSION" "chromium-common=$CHROMIUM_VERSION" \
    && apt-mark hold chromium-headless-shell chromium-common && rm -rf /tmp/*.deb /var/lib/apt/lists/*
# The mounted checkout belongs to another user than root.
ENV GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0=/work
WORKDIR /work
ENTRYPOINT ["framegate"]
