.PHONY: soak soak-disturbances soak-leaks

soak: ## Run the long tests: disturbances, leaks and random orders
	@$(MAKE) --keep-going soak-disturbances soak-leaks soak-model

soak-disturbances: setup build ## Disturb the cluster while 200 workloads move (GREP=…, SOAK_WORKLOADS=…)
	@mocha $${GREP:+--fgrep "$$GREP"} packages/cli/test/soak/disturbances.soak.ts

soak-leaks: setup build ## Let 5,000 workloads come and go, and see what the operator still holds (SOAK_CHURN=…)
	@mocha packages/cli/test/soak/leaks.soak.ts
