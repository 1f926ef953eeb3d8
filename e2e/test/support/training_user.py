"""One step with the unmodified kubeflow-training client: NAMESPACE train JOB IMAGE | status JOB | logs JOB TYPE."""

import os
import sys

from ddp import fit
from kubeflow.training import TrainingClient

namespace, action, name, *arguments = sys.argv[1:]
client = TrainingClient(config_file=os.environ["KUBECONFIG"], namespace=namespace)

if action == "train":
    client.create_job(name=name, train_func=fit, base_image=arguments[0], num_workers=2, num_procs_per_worker=1)
elif action == "status":
    checks = {"Running": client.is_job_running, "Succeeded": client.is_job_succeeded, "Failed": client.is_job_failed}
    print(*(state for state, holds in checks.items() if holds(name)))
elif action == "logs":
    logs, _ = client.get_job_logs(name, is_master=arguments[0] == "master", replica_type=arguments[0])
    print(*logs.values())
else:
    sys.exit(__doc__)
