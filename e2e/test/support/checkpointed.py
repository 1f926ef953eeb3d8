"""Trains until rank 0 finds /tmp/finish, or for STEPS steps, and goes on from CHECKPOINT if that exists.

The batches depend on the step and the rank alone, and the model is far from converging. So two runs of one length
end with the same weights only if neither lost or repeated an update, or the optimizer's momentum.
"""

import hashlib
import os
import signal
import time

import torch
import torch.distributed as dist

CHECKPOINT = os.environ["CHECKPOINT"]
STEPS = int(os.environ.get("STEPS", 0))


def leak(*_):
    """Takes twice the container's limit."""
    hoard = [b"x" * 2**26 for _ in range(24)]
    raise SystemExit(f"no limit stopped {len(hoard)} blocks of 64 MiB")


signal.signal(signal.SIGUSR1, leak)
with open("/tmp/pid", "w") as file:
    file.write(str(os.getpid()))

rank, size = int(os.environ["PET_NODE_RANK"]), int(os.environ["PET_NNODES"])
master = f"tcp://{os.environ['PET_MASTER_ADDR']}:{os.environ['PET_MASTER_PORT']}"
dist.init_process_group("gloo", init_method=master, rank=rank, world_size=size)

torch.set_num_threads(1)
torch.manual_seed(0)
network = torch.nn.Sequential(torch.nn.Linear(8, 16), torch.nn.Tanh(), torch.nn.Linear(16, 1))
optimizer = torch.optim.SGD(network.parameters(), lr=0.001, momentum=0.9)
step = 0
if os.path.exists(CHECKPOINT):
    step, weights, momentum = torch.load(CHECKPOINT)
    network.load_state_dict(weights)
    optimizer.load_state_dict(momentum)
model = torch.nn.parallel.DistributedDataParallel(network)
print(f"rank {rank} of {size} starts from {step}", flush=True)

finish = torch.zeros(1)
while not finish.item():
    x = torch.randn(4, 8, generator=torch.Generator().manual_seed(step * size + rank))
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(model(x), x.sin().sum(1, keepdim=True)).backward()
    optimizer.step()
    step += 1
    print(f"step {step}", flush=True)
    if rank == 0 and step % 10 == 0:
        torch.save((step, network.state_dict(), optimizer.state_dict()), CHECKPOINT + ".new")
        os.replace(CHECKPOINT + ".new", CHECKPOINT)
        print(f"saved {step}", flush=True)
    if not STEPS:
        time.sleep(0.2)
    finish.fill_(step == STEPS or os.path.exists("/tmp/finish"))
    dist.broadcast(finish, src=0)

weights = torch.nn.utils.parameters_to_vector(network.parameters()).detach()
assert weights.isfinite().all()
print(f"ends at {step} with weights {hashlib.sha256(weights.numpy().tobytes()).hexdigest()}", flush=True)
# A PyTorchJob is over when its master is, and the other ranks may then be stopped.
dist.barrier()
dist.destroy_process_group()
