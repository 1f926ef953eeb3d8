"""What a data scientist does with the unmodified Kubeflow SDK. main.ts starts the cluster and runs this."""

import sys
import unittest

from kubeflow.trainer import (
    BuiltinTrainer,
    CustomTrainer,
    HuggingFaceDatasetInitializer,
    HuggingFaceModelInitializer,
    Initializer,
    KubernetesBackendConfig,
    LoraConfig,
    TorchTuneConfig,
    TrainerClient,
)
from kubeflow.trainer.options import Name

KUBECONFIG, NAMESPACE, ENDING_LABEL = sys.argv[1:]


def train():
    print("training")


class Session(unittest.TestCase):
    def setUp(self):
        self.client = TrainerClient(KubernetesBackendConfig(config_file=KUBECONFIG, namespace=NAMESPACE))

    def wait(self, name, status):
        return self.client.wait_for_job_status(name, status={status}, timeout=120, polling_interval=1)

    def let_succeed(self, steps):
        labels = {"metadata": {"labels": {ENDING_LABEL: "succeed"}}}
        for step in steps:
            self.client.backend.core_api.patch_namespaced_pod(step.pod_name, NAMESPACE, labels)

    def test_lists_the_stock_runtimes(self):
        frameworks = {runtime.name: runtime.trainer.framework for runtime in self.client.list_runtimes()}
        self.assertEqual(len(frameworks), 10)
        self.assertEqual(frameworks["torch-distributed"], "torch")
        self.assertEqual(self.client.get_runtime("torchtune-llama3.2-1b").trainer.device_count, "2")

    def test_trains_gets_lists_waits_for_and_deletes_a_job(self):
        name = self.client.train(trainer=CustomTrainer(func=train, num_nodes=2, resources_per_node={"cpu": 3}))
        job = self.wait(name, "Running")
        self.assertEqual((job.runtime.name, job.num_nodes), ("torch-distributed", 2))
        self.assertEqual(sorted((step.name, step.device_count) for step in job.steps), [("node-0", "3"), ("node-1", "3")])
        self.assertIn(name, [listed.name for listed in self.client.list_jobs()])

        self.let_succeed(job.steps)
        self.wait(name, "Complete")
        self.assertEqual(self.client.get_job(name).status, "Complete")
        self.client.delete_job(name)
        self.assertNotIn(name, [listed.name for listed in self.client.list_jobs()])

    def test_sees_an_mpi_job_run_on_as_many_nodes_as_it_asked_for(self):
        for nodes in (1, 3):
            with self.subTest(nodes=nodes):
                name = self.client.train("deepspeed-distributed", trainer=CustomTrainer(func=train, num_nodes=nodes))
                steps = self.wait(name, "Running").steps
                self.assertEqual(sorted(step.name for step in steps), [f"node-{index}" for index in range(nodes)])
                self.let_succeed(step for step in steps if step.name == "node-0")
                self.wait(name, "Complete")

    def test_submits_a_fine_tuning_job_with_initializers(self):
        initializer = Initializer(
            dataset=HuggingFaceDatasetInitializer(storage_uri="hf://example/data/train"),
            model=HuggingFaceModelInitializer(storage_uri="hf://example/model"),
        )
        config = TorchTuneConfig(epochs=1, peft_config=LoraConfig(), resources_per_node={"gpu": 1})
        name = self.client.train("torchtune-llama3.2-1b", initializer, BuiltinTrainer(config=config))
        self.assertEqual(self.client.get_job(name).runtime.trainer.framework, "torchtune")

    def test_shows_why_a_job_cannot_start(self):
        name = self.client.train(trainer=CustomTrainer(func=train), options=[Name("a" * 60)])

        def stop_at_an_event(_job):
            if self.client.get_job_events(name):
                raise StopIteration

        with self.assertRaises(StopIteration):
            self.client.wait_for_job_status(name, timeout=60, polling_interval=1, callbacks=[stop_at_an_event])
        self.assertEqual(self.client.get_job_events(name)[0].reason, "TrainJobResourcesCreationFailed")


unittest.main(argv=sys.argv[:1], verbosity=2)
