.PHONY: pack

pack: build ## Write the tarballs of the command and the libraries to dist/
	@rm -f dist/*.tgz
	@node hack/pack/main.ts dist
	@ls dist/*.tgz
