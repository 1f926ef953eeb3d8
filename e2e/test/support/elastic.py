"""Fits a weight until some rank finds the file `finish`. Two ranks agree on 3, and three on 4.

torchrun starts it again whenever a worker joins. It then goes on from the newest checkpoint that any rank has.
"""

import os
import tempfile
import time

import torch
import torch.distributed as dist

CHECKPOINT = os.path.join(tempfile.gettempdir(), "checkpoint")
FINISH = os.path.join(tempfile.gettempdir(), "finish")

dist.init_process_group("gloo")
rank, size = dist.get_rank(), dist.get_world_size()

checkpoints = [None] * size
dist.all_gather_object(checkpoints, torch.load(CHECKPOINT) if os.path.exists(CHECKPOINT) else (0, 0.0))
step, weight = max(checkpoints)
print(f"one of {size} starts at step {step} with weight {weight:.3f}", flush=True)

layer = torch.nn.Linear(1, 1, bias=False)
torch.nn.init.constant_(layer.weight, weight)
model = torch.nn.parallel.DistributedDataParallel(layer)
optimizer = torch.optim.SGD(model.parameters(), lr=0.25)
x = torch.ones(1)
y = x * (2 + 2 * rank)

finish = torch.zeros(1)
while not finish.item():
    for _ in range(30):
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(model(x), y).backward()
        optimizer.step()
        step += 1
    torch.save((step, layer.weight.item()), CHECKPOINT + ".new")
    os.replace(CHECKPOINT + ".new", CHECKPOINT)
    print(f"one of {size} has weight {layer.weight.item():.3f}", flush=True)
    time.sleep(1)
    finish.fill_(os.path.exists(FINISH))
    dist.all_reduce(finish, op=dist.ReduceOp.MAX)
dist.destroy_process_group()
