# LoRA fine-tuning on one GPU, after the model and the data set are downloaded. Needs the stock runtimes.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: tune-qwen
spec:
  runtimeRef:
    name: torchtune-qwen2.5-1.5b
  initializer:
    model:
      storageUri: hf://Qwen/Qwen2.5-1.5B-Instruct
    dataset:
      storageUri: hf://tatsu-lab/alpaca
  trainer:
    command: [tune, run]
    args:
      - model.lora_attn_modules=[q_proj,v_proj]
      - dataset=torchtune.datasets.alpaca_dataset
      - epochs=1
    resourcesPerNode:
      limits:
        nvidia.com/gpu: 1
