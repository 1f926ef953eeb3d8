# The SDK needs Python 3.10 or later, with the venv module.
PYTHON ?= python3
KUBEFLOW_VENV := $(COXSWAIN_TOOLS_DIR)/kubeflow-sdk

.PHONY: kubeflow-sdk

kubeflow-sdk: setup $(KUBEFLOW_VENV)/.installed ## Run TrainJobs with the Kubeflow Python SDK on a private control plane
	@node hack/kubeflow-sdk/main.ts '$(KUBEFLOW_VENV)/bin/python'

$(KUBEFLOW_VENV)/.installed: hack/kubeflow-sdk/requirements.txt
	@$(PYTHON) -m venv --clear '$(KUBEFLOW_VENV)'
	@'$(KUBEFLOW_VENV)/bin/pip' install --quiet --disable-pip-version-check --requirement $<
	@touch $@
