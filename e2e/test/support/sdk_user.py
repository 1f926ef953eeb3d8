"""One step of a data scientist with the unmodified Kubeflow SDK: NAMESPACE train | status JOB | logs JOB STEP."""

import os
import sys

from ddp import fit
from kubeflow.trainer import CustomTrainer, KubernetesBackendConfig, TrainerClient

namespace, action, *arguments = sys.argv[1:]
client = TrainerClient(KubernetesBackendConfig(config_file=os.environ["KUBECONFIG"], namespace=namespace))

if action == "train":
    print(client.train(trainer=CustomTrainer(func=fit, num_nodes=2, resources_per_node={"cpu": "500m"})))
elif action == "status":
    print(client.get_job(arguments[0]).status)
elif action == "logs":
    print("\n".join(client.get_job_logs(arguments[0], step=arguments[1])))
else:
    sys.exit(__doc__)
