.PHONY: bench

bench: setup build ## Measure time, CPU, memory and writes, beside the operators in PEER_BIN (BENCH='--help')
	@exec node hack/bench/main.ts $(BENCH)
