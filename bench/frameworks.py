"""Times whichever of PyTorch, CuPy and JAX are installed on the tensor rows, whose names give the shapes."""

import importlib
import importlib.util
import math
import os
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Key = tuple[str, str, int]
Shape = tuple[int, ...]


@dataclass
class Framework:
    name: str
    module: Any
    random: Callable[[int, str], Any]
    prepare: Callable[[Callable[..., Any]], Callable[..., Any]]
    """Turns a function of arrays into one that returns when its result is ready."""
    contiguous: Callable[[Any], Any]
    """A row-major copy, even of an array that is row-major already."""


def pytorch() -> Framework:
    torch = importlib.import_module("torch")
    return Framework(
        "PyTorch",
        torch,
        lambda n, kind: torch.randn(n, dtype=getattr(torch, kind), device="cuda"),
        lambda work: lambda *arrays: (work(*arrays), torch.cuda.synchronize()),
        lambda array: array.clone(memory_format=torch.contiguous_format),
    )


def cupy() -> Framework:
    cp = importlib.import_module("cupy")
    return Framework(
        "CuPy",
        cp,
        lambda n, kind: cp.random.rand(2 * n).view("complex128").astype(kind),
        lambda work: lambda *arrays: (work(*arrays), cp.cuda.runtime.deviceSynchronize()),
        lambda array: array.copy(order="C"),
    )


def jax() -> Framework:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    library = importlib.import_module("jax")
    library.config.update("jax_enable_x64", True)

    def prepare(work: Callable[..., Any]) -> Callable[..., Any]:
        compiled = library.jit(work)
        return lambda *arrays: compiled(*arrays).block_until_ready()

    return Framework(
        "JAX",
        library.numpy,
        lambda n, kind: library.random.normal(library.random.key(1), (n,), dtype=kind),
        prepare,
        lambda array: array,
    )


def resolved(pattern: str, n: int) -> Shape:
    others = math.prod(int(extent) for extent in pattern.split("x") if extent != "N")
    return tuple(n // others if extent == "N" else int(extent) for extent in pattern.split("x"))


def work_for(peer: Framework, op: str, shapes: list[Shape]) -> tuple[Callable[..., Any], list[Shape]]:
    """A row's work, and the shapes of its inputs."""
    first = shapes[0]
    known: dict[str, tuple[Callable[..., Any], list[Shape]]] = {
        "reduce_axis": (lambda x: x.sum(1), [first]),
        "dotc_axis": (lambda x, y: (x.conj() * y).sum(1), [first, first]),
        "argmax_axis": (lambda x: abs(x).argmax(1), [first]),
        "multiply_by_row": (lambda x, y: x * y, [first, (1, first[1])]),
        "multiply_by_column": (lambda x, y: x * y, [first, (first[0], 1)]),
        "crop": (lambda x: peer.contiguous(x[:, 1:-1]), [first]),
        "transpose": (lambda x: peer.contiguous(x.T), [first]),
        "reverse_axes": (lambda x: peer.contiguous(x.swapaxes(0, 2)), [first]),
        "kron": (peer.module.kron, shapes),
    }
    return known[op]


def median_microseconds(run: Callable[..., Any], arrays: list[Any]) -> float:
    run(*arrays)
    times: list[float] = []
    while sum(times) < 0.01:
        start = time.perf_counter()
        run(*arrays)
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6


def measure(keys: Iterable[Key]) -> dict[Key, dict[str, float]]:
    ops = (
        "reduce_axis",
        "dotc_axis",
        "argmax_axis",
        "multiply_by_row",
        "multiply_by_column",
        "crop",
        "transpose",
        "reverse_axes",
        "kron",
    )
    times: dict[Key, dict[str, float]] = {key: {} for key in keys if key[0].split()[0] in ops}
    for package, load in (("torch", pytorch), ("cupy", cupy), ("jax", jax)):
        if not times or importlib.util.find_spec(package) is None:
            continue
        peer = load()
        values = {kind: peer.random(1 << 27, name) for kind, name in (("c64", "complex64"), ("c128", "complex128"))}
        for (name, kind, n), row in times.items():
            op, *patterns = name.split()
            work, shapes = work_for(peer, op, [resolved(pattern, n) for pattern in patterns])
            # A second input is a copy, so that it is read from memory of its own.
            arrays = [values[kind][: math.prod(shape)].reshape(shape) for shape in shapes]
            row[peer.name] = median_microseconds(peer.prepare(work), [arrays[0], *(x + 0 for x in arrays[1:])])
    return times
