"""Graph traversal."""

from collections.abc import Callable, Hashable, Iterable


def find_reachable_nodes[N: Hashable](start_node: N, list_neighbours: Callable[[N], Iterable[N]]) -> set[N]:
    """Return the nodes that are reachable from `start_node`, including itself."""
    visited_nodes, stack = {start_node}, [start_node]
    while stack:
        for neighbour in list_neighbours(stack.pop()):
            if neighbour not in visited_nodes:
                visited_nodes.add(neighbour)
                stack.append(neighbour)
    return visited_nodes
