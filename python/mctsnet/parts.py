"""MCTSnet's parts as modules. After the arguments that each class names, its constructor's keyword
arguments are its config keys.

A part must treat the rows of a batch apart, and give the same answer each time, since training runs
it twice. It is always in eval mode. H is `Shapes.memory`, A the actions, and M the simulations.
"""

from typing import NamedTuple

from torch import Tensor, nn

from ._core import Edges, Neighbourhood, Shapes, Siblings, TowerOutput, Trace
from .errors import InputError


class Embedding(nn.Module):
    """ε, made with the GameSpec, the tower's channels and the size of its summary."""

    group = "agent/embedding"

    size: int
    """Of what `forward` gives."""
    with_tally: bool = True
    """Whether the mean of the values below a node is kept too, as the default parts need."""

    def forward(self, tower: TowerOutput) -> Tensor:
        """To [N, size]: each new node's first memory."""
        raise NotImplementedError


class Backup(nn.Module):
    """β, made with the Shapes."""

    group = "agent/backup"

    reads_first_memory: bool = False
    reads_siblings: bool = False

    def forward(self, parent: Tensor, child: Tensor, edges: Edges) -> Tensor:
        """[E, H] and [E, H] to the parents' new memories, of which any tally is overwritten."""
        raise NotImplementedError

    def pool_siblings(self, siblings: Siblings) -> Tensor:
        """With `reads_siblings`: to [E, C], which becomes `edges.siblings`."""
        raise NotImplementedError


class SimulationPolicy(nn.Module):
    """π, made with the Shapes."""

    group = "agent/simulation_policy"

    reads_readout: bool = False
    reads_context: bool = False

    def forward(self, nodes: Neighbourhood) -> Tensor:
        """To [K, A] logits, of which the illegal ones are ignored."""
        raise NotImplementedError


class ReadoutLogits(NamedTuple):
    """What a readout gives for K roots. A tuple of the first two will do."""

    policy_logits: Tensor  # [K, A]
    value_logits: Tensor  # [K, Shapes.value_size]
    move_logits: Tensor | None = None  # [K, A]: the sigmoid is a move's worth, from least to most
    log_doubt: Tensor | None = None  # [K]: how long to search, as a multiple of the usual


class Readout(nn.Module):
    """ρ, made with the Shapes."""

    group = "agent/readout"

    reads_context: bool = False

    def forward(self, roots: Neighbourhood) -> ReadoutLogits:
        """The answer at each root."""
        raise NotImplementedError


class Estimator(nn.Module):
    """From a trace and its losses [M + 1, B] to a scalar. As it stands it is plain REINFORCE.

    `progress` is the share of training done.
    """

    group = "trainer/estimator"

    searches_per_root: int = 1
    detaches_policy_inputs: bool = True

    def attach(self, shapes: Shapes) -> None:
        """Called once: the place for weights that depend on the search's sizes."""

    def objective(self, losses: Tensor) -> Tensor:
        """[B]: what training minimises in expectation."""
        return losses[-1]

    def returns(self, losses: Tensor, progress: float) -> Tensor:
        """[M, B]: what each simulation and those after it have gained."""
        return losses[:-1] - losses[-1]

    def credit(self, losses: Tensor, trace: Trace, progress: float) -> Tensor:
        """[M, B]: what `forward` gets for each path, without gradient."""
        return self.returns(losses, progress)

    def forward(self, losses: Tensor, trace: Trace, credit: Tensor, progress: float) -> Tensor:
        """The scalar to differentiate."""
        return (self.objective(losses) - (credit * trace.path_log_probability).sum(0)).mean()


def weights_to_share(part: nn.Module) -> list[tuple[str, Tensor]]:
    """A model file holds parameters alone, and a trainer trains them all."""
    weights = dict(part.eval().named_parameters())
    for name, tensor in part.state_dict(keep_vars=True).items():
        if not isinstance(tensor, nn.Parameter) or not tensor.requires_grad:
            raise InputError(
                f"{type(part).__name__}.{name} must be a parameter that is trained, or else a "
                "buffer with persistent=False that the constructor makes alike each time"
            )
    return list(weights.items())
