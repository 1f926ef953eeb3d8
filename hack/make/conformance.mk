SEED ?= 1
MODEL_RUNS ?= 120
CONFORMANCE_FILES = $(or $(FILES),'plugins/*/test/conformance.cluster.test.ts' $(EXAMPLE_FILES))
# No built-in plugin is queued as pod sets, so an example shows that promise in the table.
conformance: EXAMPLE_FILES := examples/plugins/evaluation/test/conformance.slow.cluster.test.ts
CONFORMANCE_REPORT := .artifacts/conformance.jsonl

# `quick` tries every promise, with fewer random orders and with all fault points in two runs.
export COXSWAIN_DEPTH ?= quick
conformance soak-model test-all test-slow: export COXSWAIN_DEPTH := full
# `make test` and `make test-slow` together must leave nothing out.
test-slow: SLOW_FILES += 'plugins/*/test/conformance.cluster.test.ts'

.PHONY: conformance soak-model

conformance: setup ## Hold each plugin to the promises, and print a table (FILES=…, GREP=…, SEED=…, LIKE=1.36)
	@mkdir -p .artifacts && : > $(CONFORMANCE_REPORT)
	@status=0; \
	COXSWAIN_SEED='$(SEED)' COXSWAIN_LIKE='$(LIKE)' COXSWAIN_CONFORMANCE_REPORT=$(CONFORMANCE_REPORT) $(MOCHA) $(CONFORMANCE_FILES) || status=$$?; \
	node hack/conformance/main.ts $(CONFORMANCE_REPORT); \
	exit $$status

soak-model: setup ## Try many random orders of events on each plugin (MODEL_RUNS=120, SEED=…, FILES=…)
	@COXSWAIN_SEED='$(SEED)' COXSWAIN_MODEL_RUNS='$(MODEL_RUNS)' mocha --fgrep 'Random orders' $(CONFORMANCE_FILES)
