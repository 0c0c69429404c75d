# One browser and one set of fonts, for CI and for a Mac or Windows laptop. See docs/install.md.
FROM --platform=linux/amd64 mambaorg/micromamba:2.9.0 AS micromamba

# Debian 12 has no GCC 16, so `make deb` gets it with micromamba.
FROM --platform=linux/amd64 debian:12 AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY . /source
RUN apt-get update && apt-get install -y --no-install-recommends make ca-certificates && make -C /source deb

FROM --platform=linux/amd64 debian:12
ARG CHROMIUM_VERSION=156.0.8078.159-1~deb12u1
COPY --from=build /source/build/*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/framegate_*.deb fonts-dejavu-core ca-certificates \
    "chromium-headless-shell=$CHROMIUM_VERSION" "chromium-common=$CHROMIUM_VERSION" \
    && apt-mark hold chromium-headless-shell chromium-common && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 framegate && install -d -o framegate -g framegate /work
USER 1000:1000
# The mounted checkout may belong to another user.
ENV GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=safe.directory GIT_CONFIG_VALUE_0=/work
WORKDIR /work
ENTRYPOINT ["framegate"]
