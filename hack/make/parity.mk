.PHONY: parity openapi

parity: setup ## Compare CRDs and children with upstream's, kept in ../shared (ONLY=jobset- picks checks by name)
	@node hack/parity/main.ts "$${ONLY:-}"

openapi: setup ## Take the Pod, Job, claim and metric schemas for our CRDs from a real API server again
	@node hack/openapi/main.ts
