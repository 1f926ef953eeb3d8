# FILES='plugins/jobset/test/*.test.ts', IGNORE='hack/**' and GREP='resumes' narrow a run. JOBS is the number of
# files that run at once; they often wait for Kubernetes, so it can exceed the number of cores.
JOBS ?= 4
MOCHA = NODE_COMPILE_CACHE='$(CURDIR)/node_modules/.cache/node' mocha --parallel --jobs $(JOBS) \
	$${GREP:+--fgrep "$$GREP"} $(if $(IGNORE),--ignore '$(IGNORE)')

# Mocha runs a file once for each pattern that matches it, so no two of these match the same one. Those that
# take longest come first, and the others fill the gaps at the end.
TEST_FOLDERS := {packages/*,plugins/*,examples/plugins/*,hack}/test/**
QUICK_FILES := \
	'plugins/*/test/**/!(*.slow).cluster.test.ts' \
	'{packages/*,examples/plugins/*,hack}/test/**/!(*.slow).cluster.test.ts' \
	'$(TEST_FOLDERS)/!(*.slow|*.cluster).test.ts'
SLOW_FILES := '$(TEST_FOLDERS)/*.slow.cluster.test.ts' '$(TEST_FOLDERS)/*.slow.test.ts'

.PHONY: test test-slow test-all test-tools mocha check check-format lint typecheck format unit cluster-test

# Mocha and ESLint, the longest check, each take one of make's jobs. The other checks take turns in the third.
test: setup build test-tools ## Run every check, and the tests that are not marked slow
	@$(MAKE) --keep-going --jobs=3 mocha lint check PATTERNS="$(QUICK_FILES)"

test-all: setup build test-tools ## Run every check and test
	@$(MAKE) --keep-going --jobs=3 mocha lint check PATTERNS="$(SLOW_FILES) $(QUICK_FILES)"

test-slow: setup build test-tools ## Run the tests that `make test` leaves out
	@$(MOCHA) $(or $(FILES),$(SLOW_FILES))

mocha:
	@$(MOCHA) $(or $(FILES),$(PATTERNS))

check: check-format lint typecheck ## Check formatting, lint rules and types

check-format: dependencies
	prettier --check --log-level warn --cache .

lint: dependencies
	eslint --max-warnings 0 .

typecheck: dependencies
	tsc -p tsconfig.json --incremental --tsBuildInfoFile node_modules/.cache/typecheck.tsbuildinfo

format: dependencies ## Format every file
	prettier --write --log-level warn --cache .

unit: dependencies test-tools ## Run the tests that need no cluster (FILES=…, GREP=…)
	@$(MOCHA) --ignore '**/*.cluster.test.ts' $(or $(FILES),'$(TEST_FOLDERS)/*.test.ts')

cluster-test: setup build test-tools ## Run the tests on a real control plane (FILES=…, GREP=…, KUBERNETES_VERSION=1.33)
	@$(MOCHA) $(or $(FILES),'$(TEST_FOLDERS)/*.cluster.test.ts')
