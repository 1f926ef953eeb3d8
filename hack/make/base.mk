SHELL := bash
.SHELLFLAGS := -euo pipefail -c
MAKEFLAGS += --no-print-directory

export COXSWAIN_TOOLS_DIR ?= $(CURDIR)/.tools
export KUBERNETES_VERSION ?= 1.34
export PATH := $(COXSWAIN_TOOLS_DIR)/bin:$(CURDIR)/node_modules/.bin:$(PATH)

.PHONY: setup dependencies build clean

setup: dependencies tool-kubernetes tool-etcd ## Install the pinned tools into .tools/, and the npm packages

# `tool-helm` installs what hack/toolchain/helm.sh describes.
tool-%:
	@hack/toolchain.sh $*

dependencies: node_modules/.installed

node_modules/.installed: pnpm-lock.yaml pnpm-workspace.yaml $(wildcard package.json */*/package.json examples/plugins/*/package.json) | tool-node
	@pnpm install --frozen-lockfile --config.confirm-modules-purge=false --config.update-notifier=false \
		--reporter=append-only >&2
	@touch $@

build: dependencies ## Bundle the command into dist/, for bin/coxswain
	@node hack/build.ts

clean: ## Remove what was built or installed
	rm -rf dist .artifacts .tools node_modules {packages,plugins,examples/plugins}/*/node_modules
