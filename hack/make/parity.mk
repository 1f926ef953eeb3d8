.PHONY: parity

parity: setup ## Compare CRDs and children with upstream's, kept in ../shared (ONLY=jobset- picks checks by name)
	@node hack/parity/main.ts "$${ONLY:-}"
