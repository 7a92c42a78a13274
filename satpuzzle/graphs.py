"""The graph algorithms, from networkx. It takes longer to import than a small puzzle to solve."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from satpuzzle.watch import Watch

Node = TypeVar("Node", bound=Hashable)

GREEDY_UP_TO = 1000  # pairs; the greedy try is quadratic


def components(groups: Sequence[Collection[Node]], watch: Watch) -> list[set[Node]]:
    """The connected parts, where each group joins its members. No group is empty."""
    if not groups:
        return []
    if whole := _evidently_whole(groups, watch):
        return [whole]
    import networkx

    graph = networkx.Graph()
    for group in watch.through(groups, 16):
        networkx.add_path(graph, group)
    return list(networkx.connected_components(graph))


def _evidently_whole(groups: Sequence[Collection[Node]], watch: Watch) -> set[Node] | None:
    """All the nodes, if a few passes join them: most boards then do without the import."""
    reached = set(groups[0])
    for _ in range(4):
        missed = []
        for group in watch.through(groups):
            if reached.isdisjoint(group):
                missed.append(group)
            else:
                reached.update(group)
        groups = missed[::-1]
    return None if groups else reached


def largest_matching(pairs: Iterable[tuple[Node, Node]], watch: Watch) -> dict[Node, Node] | None:
    """Each matched left node with its right node; None if the graph is too stringy to tell."""
    pairs = list(watch.through(pairs))
    if len(pairs) <= GREEDY_UP_TO and (complete := _evidently_complete(pairs)) is not None:
        return complete
    import networkx

    class WatchedGraph(networkx.Graph):  # type: ignore[misc]
        def __getitem__(self, node: Hashable) -> Any:
            watch.tick()
            return super().__getitem__(node)

    graph = WatchedGraph((((0, a), (1, b)) for a, b in watch.through(pairs)))
    left = [node for node in graph if node[0] == 0]
    try:
        partners = networkx.bipartite.hopcroft_karp_matching(graph, left)
    except RecursionError:  # networkx recurses along each augmenting path
        return None
    return {a: b for (side, a), (_, b) in partners.items() if side == 0}


def _evidently_complete(pairs: Iterable[tuple[Node, Node]]) -> dict[Node, Node] | None:
    """A partner for every left node, if it works to serve those with the least choice first."""
    wishes: dict[Node, list[Node]] = {}
    for left, right in dict.fromkeys(pairs):
        wishes.setdefault(left, []).append(right)
    partners: dict[Node, Node] = {}
    while wishes:
        left = min(wishes, key=lambda node: len(wishes[node]))
        if not (options := wishes.pop(left)):
            return None
        partners[left] = taken = options[0]
        for others in wishes.values():
            if taken in others:
                others.remove(taken)
    return partners


def share_out(
    wishes: Sequence[Sequence[Node]], quotas: Mapping[Node, tuple[int, int]]
) -> list[Node]:
    """One wish from each list, keeping every node within its (low, high) quota if that can be."""
    if all(len(options) == 1 for options in wishes):
        return [options[0] for options in wishes]
    import networkx

    graph = networkx.DiGraph()
    for index, options in enumerate(wishes):
        graph.add_edge("source", index, capacity=1)
        graph.add_edges_from((index, ("node", node)) for node in options)
    for node, (low, high) in quotas.items():
        graph.add_edge(("node", node), ("owed", node), capacity=low, weight=-1)
        graph.add_edge(("owed", node), "sink")
        graph.add_edge(("node", node), "sink", capacity=high - low)
    flow = networkx.max_flow_min_cost(graph, "source", "sink")
    return [max(options, key=lambda n: flow[i]["node", n]) for i, options in enumerate(wishes)]
