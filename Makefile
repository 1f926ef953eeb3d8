# Targets live in hack/make/*.mk. A `## ` comment after a target puts it in the list below.
.DEFAULT_GOAL := help

include hack/make/base.mk
include $(filter-out hack/make/base.mk,$(sort $(wildcard hack/make/*.mk)))

.PHONY: help
help: ## List the targets
	@awk -F ':.*## ' '/^[a-z][a-z0-9-]*:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
