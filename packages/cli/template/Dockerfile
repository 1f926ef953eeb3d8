# The Coxswain image with this plugin added. `make image` in a Coxswain checkout builds coxswain:dev.
ARG COXSWAIN_IMAGE=coxswain:dev

FROM docker.io/library/node:24.16.0-bookworm-slim AS build
WORKDIR /plugin
COPY . .
RUN npm install --ignore-scripts && npm run build

FROM ${COXSWAIN_IMAGE}
# `coxswain manifests` and the chart look for a plugin in the folder that has its name.
COPY --from=build /plugin/dist/ /opt/coxswain/plugins/mykind/
CMD ["run", "--plugin", "/opt/coxswain/plugins/mykind"]
