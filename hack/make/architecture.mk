.PHONY: check-imports check-unused

check: check-imports check-unused

check-imports: dependencies
	depcruise --config hack/lint/imports.js --output-type err-long {packages,plugins,examples/plugins}/*/src

check-unused: dependencies
	knip --config hack/lint/unused.js --no-progress
