"""A game and a part of each kind, as a user would write them."""

import torch
from torch import nn

import mctsnet


class Sticks(mctsnet.Rules):
    """Take one to three from a heap; the last wins. With `dice`, chance may then take one more."""

    actions = 6

    def __init__(self, heap=7, dice=False):
        self.heap, self.dice, self.max_plies = heap, dice, 4 * heap

    def start(self):
        return self.heap, self.heap - 2, 0, 0

    def mover(self, state):
        return mctsnet.CHANCE if state[3] else state[2]

    def legal_actions(self, state):
        return [0, 1] if state[3] else [a for a in range(6) if a % 3 < state[a // 3]]

    def play(self, state, action):
        *heaps, mover, rolls = state
        if rolls:
            return (heaps[0] - action, heaps[1], mover, 0), (0, 0)
        heaps[action // 3] -= action % 3 + 1
        reward = 0 if any(heaps) else 1 - 2 * mover
        return (*heaps, 1 - mover, self.dice and heaps[0] > 1), (reward, -reward)

    def encode(self, state):
        return [[[stick < heap for stick in range(self.heap)] for heap in (*state[:2], state[3])]]


class Blend(mctsnet.Backup):
    def __init__(self, shapes, rate=0.25):
        super().__init__()
        self.rate = rate
        self.flip = nn.Sequential(nn.Linear(shapes.memory, shapes.memory), nn.Tanh())

    def forward(self, parent, child, edges):
        return parent.lerp(self.flip(child), self.rate)


class Pooling(Blend):
    reads_siblings = reads_first_memory = True

    def pool_siblings(self, siblings):
        sums = siblings.memory.new_zeros(siblings.owners, siblings.memory.size(1))
        return sums.index_add(0, siblings.owner, siblings.memory)

    def forward(self, parent, child, edges):
        return super().forward(edges.first_memory, child + edges.siblings, edges)


class Narrow(mctsnet.Embedding):
    def __init__(self, spec, channels, summary, size=6):
        super().__init__()
        self.size, self.layer = size, nn.Linear(summary, size)
        self.register_buffer("order", torch.arange(size).flip(0), persistent=False)

    def forward(self, tower):
        return self.layer(tower.summary).tanh()[:, self.order]


class Curious(mctsnet.SimulationPolicy):
    reads_context = True

    def __init__(self, shapes):
        super().__init__()
        self.score = nn.Linear(shapes.memory, 1)

    def forward(self, nodes):
        scores = nodes.by_action(self.score(nodes.child_memory))
        return nodes.log_prior - nodes.visits + scores / (1 + nodes.context.depth)


class Direct(mctsnet.Readout):
    def __init__(self, shapes):
        super().__init__()
        self.policy = nn.Linear(shapes.memory, shapes.actions)
        self.value = nn.Linear(shapes.memory, shapes.value_size)

    def forward(self, roots):
        return mctsnet.ReadoutLogits(self.policy(roots.memory), self.value(roots.memory))


class Centred(mctsnet.Estimator):
    def attach(self, shapes):
        self.baseline = nn.Parameter(torch.zeros(1))

    def credit(self, losses, trace, progress):
        return self.returns(losses, progress) - self.baseline

    def forward(self, losses, trace, credit, progress):
        surprise = self.returns(losses, progress).detach() - self.baseline
        return super().forward(losses, trace, credit, progress) + surprise.square().mean()


ALL_PARTS = {"embedding": Narrow, "backup": Blend, "simulation_policy": Curious, "readout": Direct}
