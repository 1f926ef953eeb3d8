.PHONY: test-kueue

test-kueue: ## Run the real Kueue against the operator (KUEUE_BIN=…, KUEUE_MANIFESTS=…, GREP=…)
	$(if $(and $(KUEUE_BIN),$(KUEUE_MANIFESTS)),,$(error Set KUEUE_BIN to a Kueue v0.19 binary and KUEUE_MANIFESTS to the config/ folder of its source))
	@$(MAKE) setup
	@mocha $${GREP:+--fgrep "$$GREP"} 'interop/kueue/test/*.test.ts'
