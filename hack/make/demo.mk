.PHONY: demo dev

# The shell is replaced, so that a signal from make reaches the program that has to clean up.
demo: setup ## Move one workload of each kind from spot to on-demand nodes, on a private control plane
	@exec node packages/cli/src/main.ts demo

dev: setup ## Keep the demo's cluster and operator up, to try things with kubectl
	@exec node packages/cli/src/main.ts demo --keep
