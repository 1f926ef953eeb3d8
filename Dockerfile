# Run `make build` first: the image holds the bundle in dist/. `make image` does both.
ARG NODE_IMAGE=docker.io/library/node:24.16.0-bookworm-slim

FROM ${NODE_IMAGE} AS assemble
COPY . /source
RUN /source/hack/image/rootfs.sh /rootfs

# With no Docker engine, hack/image/dockerfile.ts reads the settings below.
FROM scratch
COPY --from=assemble /rootfs /
LABEL org.opencontainers.image.title=coxswain
LABEL org.opencontainers.image.licenses=Apache-2.0
ENV PATH=/opt/coxswain/bin:/usr/local/bin:/bin
ENV COXSWAIN_TOOLS_DIR=/usr/local
USER 65532:65532
ENTRYPOINT ["/opt/coxswain/bin/coxswain"]
CMD ["run"]
