# FILES='plugins/jobset/test/*.test.ts' and GREP='resumes' narrow a run. JOBS is the number of files that
# run at once; they mostly wait for Kubernetes, so it can exceed the number of cores.
JOBS ?= 3
TEST_FILES := {packages/*,plugins/*,examples/plugins/*,hack}/test/**
MOCHA = mocha --parallel --jobs $(JOBS) $${GREP:+--fgrep "$$GREP"}

.PHONY: test check check-format lint typecheck format unit cluster-test all-tests

test: setup ## Run every check and test
	@$(MAKE) --keep-going check-format lint typecheck all-tests

check: check-format lint typecheck ## Check formatting, lint rules and types

check-format: dependencies
	prettier --check --log-level warn --cache .

lint: dependencies
	eslint --max-warnings 0 .

typecheck: dependencies
	tsc -p tsconfig.json

format: dependencies ## Format every file
	prettier --write --log-level warn --cache .

unit: dependencies ## Run the tests that need no cluster (FILES=…, GREP=…)
	@$(MOCHA) --ignore '**/*.cluster.test.ts' $(or $(FILES),'$(TEST_FILES)/*.test.ts')

cluster-test: setup build ## Run the tests on a real control plane (FILES=…, GREP=…, KUBERNETES_VERSION=1.33)
	@$(MOCHA) $(or $(FILES),'$(TEST_FILES)/*.cluster.test.ts')

# The slow files go first, so that the quick ones fill the gaps at the end. Mocha runs a file
# once for each pattern that matches it.
all-tests: setup build
	@$(MOCHA) $(or $(FILES),'$(TEST_FILES)/*.cluster.test.ts' '$(TEST_FILES)/!(*.cluster).test.ts')
