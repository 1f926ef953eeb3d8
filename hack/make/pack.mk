.PHONY: pack api reference

pack: build ## Write the tarballs of the command and the libraries to dist/
	@rm -f dist/*.tgz
	@node hack/pack/main.ts dist
	@ls ./dist/*.tgz

api: dependencies ## Write the report of the public API in api/, after a deliberate change to it
	@node hack/generated/main.ts api

reference: dependencies ## Write docs/reference/ from the schemas
	@node hack/generated/main.ts docs/reference
