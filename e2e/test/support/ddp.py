"""The training function that both Python clients send to the cluster."""


def fit():
    """Fits y = 3x until rank 0 finds /tmp/finish. Alone, the ranks would find 2 and 4."""
    import os
    import time

    import torch
    import torch.distributed as dist

    dist.init_process_group("gloo")
    rank = dist.get_rank()
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1, bias=False))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.25)
    x = torch.ones(1)
    y = x * (2 + 2 * rank)

    finish = torch.zeros(1)
    while not finish.item():
        for _ in range(30):
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(x), y).backward()
            optimizer.step()
        print(f"rank {rank} of {dist.get_world_size()}: weight {model.module.weight.item():.3f}", flush=True)
        time.sleep(1)
        finish.fill_(os.path.exists("/tmp/finish"))
        dist.broadcast(finish, src=0)
    print(f"rank {rank} is done", flush=True)
    dist.destroy_process_group()
