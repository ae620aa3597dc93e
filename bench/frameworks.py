"""Times whichever of PyTorch, CuPy and JAX are installed on the tensor rows, whose names give the shapes."""

import functools
import importlib
import importlib.util
import math
import multiprocessing
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier, Lock
from typing import Any, NamedTuple

Shape = tuple[int, ...]

FAMILIES = ("axes", "broadcasts")
VIEWS = ("fftshift", "roll", "windowed_product", "plus_transpose", "permute")
REDUCERS = ("block_sums", "coherence", "mean_variance", "marginal")
SCANS = ("scan_rows", "scan_columns")
MOST_AXES = 12
LEAST_ELEMENTS = 10**7
"""On fewer, a framework's time is that of Python."""
LONGEST_SECONDS = 0.05
"""A peer that is this slow is not timed again."""


class Key(NamedTuple):
    family: str
    op: str
    kind: str
    n: int
    way: str


@dataclass
class Framework:
    name: str
    module: Any
    random: Callable[[int, str], Any]
    compile: Callable[[Callable[..., Any]], Callable[..., Any]]
    wait: Callable[[Any], Any]
    contiguous: Callable[[Any], Any]
    """A row-major copy, even of an array that is row-major already."""


def pytorch() -> Framework:
    torch = importlib.import_module("torch")
    return Framework(
        "PyTorch",
        torch,
        lambda n, kind: torch.randn(n, dtype=getattr(torch, kind), device="cuda"),
        lambda work: work,
        lambda _: torch.cuda.synchronize(),
        lambda array: array.clone(memory_format=torch.contiguous_format),
    )


def cupy() -> Framework:
    cp = importlib.import_module("cupy")
    return Framework(
        "CuPy",
        cp,
        lambda n, kind: cp.random.rand(2 * n).view("complex128").astype(kind),
        lambda work: work,
        lambda _: cp.cuda.runtime.deviceSynchronize(),
        lambda array: array.copy(order="C"),
    )


def jax() -> Framework:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    library = importlib.import_module("jax")
    library.config.update("jax_enable_x64", True)
    return Framework(
        "JAX",
        library.numpy,
        lambda n, kind: library.random.normal(library.random.key(1), (n,), dtype=kind),
        library.jit,
        library.block_until_ready,
        lambda array: array,
    )


def resolved(pattern: str, n: int) -> Shape:
    others = math.prod(int(extent) for extent in pattern.split("x") if extent != "N")
    return tuple(n // others if extent == "N" else int(extent) for extent in pattern.split("x"))


def work_for(peer: Framework, op: str, shapes: list[Shape]) -> tuple[Callable[..., Any], list[Shape]]:
    """A row's work, and the shapes of its inputs."""
    first = shapes[0]
    axes = tuple(axis for axis, flag in enumerate(shapes[-1]) if flag == 1)
    known: dict[str, tuple[Callable[..., Any], list[Shape]]] = {
        "reduce_axis": (lambda x: x.sum(1), [first]),
        "dotc_axis": (lambda x, y: (x.conj() * y).sum(1), [first, first]),
        "argmax_axis": (lambda x: abs(x).argmax(1), [first]),
        "block_sums": (lambda x: x.sum(axes), [first]),
        "coherence": (
            lambda x, y: (
                abs((x * y.conj()).sum(axes)) / math.prod((z.real**2 + z.imag**2).sum(axes) for z in (x, y)) ** 0.5
            ),
            [first, first],
        ),
        "mean_variance": (lambda x: (x.mean(axes), x.var(axes)), [first]),
        "marginal": (lambda x: (x.real**2 + x.imag**2).sum(axes), [first]),
        "scan_rows": (lambda x: x.cumsum(1), [first]),
        "scan_columns": (lambda x: x.cumsum(1), [first]),
        "multiply_by_row": (lambda x, y: x * y, [first, (1, first[1])]),
        "multiply_by_column": (lambda x, y: x * y, [first, (first[0], 1)]),
        "crop": (lambda x: peer.contiguous(x[:, 1:-1]), [first]),
        "transpose": (lambda x: peer.contiguous(x.T), [first]),
        "reverse_axes": (lambda x: peer.contiguous(x.swapaxes(0, 2)), [first]),
        "kron": (peer.module.kron, shapes),
        "fftshift": (peer.module.fft.fftshift, [first]),
        "roll": (lambda x: peer.module.roll(x, 7, 1), [first]),
        "windowed_product": (lambda x, y, z: x * y.conj() * z, [first, first, (first[1],)]),
        "plus_transpose": (lambda x, y: x + y.T, [first, first[::-1]]),
        "permute": (lambda x: peer.contiguous(peer.module.moveaxis(x, shapes[1], tuple(range(len(first))))), [first]),
    }
    return known[op]


def median_microseconds(peer: Framework, run: Callable[[], Any], calls: int) -> float:
    """Of each of `calls` that share one wait."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < LONGEST_SECONDS:
        start = time.perf_counter()
        for _ in range(calls - 1):
            run()
        peer.wait(run())
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e6 / calls


def times_of(
    load: Callable[[], Framework], keys: list[Key], all_warm: Barrier, turn: Lock
) -> list[tuple[Key, str, float]]:
    """Each framework has a process. They compile side by side, and then take turns on the GPU."""
    peer = load()
    values = {kind: peer.random(1 << 27, name) for kind, name in (("c64", "complex64"), ("c128", "complex128"))}

    def warmed(key: Key, compiled: Callable[..., Any] | None = None) -> tuple[Callable[..., Any], list[Any]]:
        op, *patterns = key.op.split()
        work, shapes = work_for(peer, op, [resolved(pattern, key.n) for pattern in patterns])
        first, *others = (values[key.kind][: math.prod(shape)].reshape(shape) for shape in shapes)
        arrays = [first, *(x + 0 for x in others)]  # A second input is read from memory of its own.
        compiled = compiled or peer.compile(work)
        peer.wait(compiled(*arrays))
        return compiled, arrays

    with ThreadPoolExecutor(3) as threads:
        functions = list(threads.map(lambda key: warmed(key)[0], keys))
    all_warm.wait()
    times = []
    with turn:
        for key, function in zip(keys, functions, strict=True):
            run = functools.partial(function, *warmed(key, function)[1])
            times.append((key, peer.name, median_microseconds(peer, run, 1)))
            times.append((key._replace(way="queued"), peer.name, median_microseconds(peer, run, 2)))
    return times


def has_peers(key: Key) -> bool:
    op, *patterns = key.op.split()
    is_known = key.family in FAMILIES or (op in VIEWS + REDUCERS + SCANS and patterns[0].count("x") < MOST_AXES)
    return is_known and key.n >= LEAST_ELEMENTS and key.way == "waiting"


def measure(rows: Iterable[Key]) -> dict[Key, dict[str, float]]:
    keys = list(filter(has_peers, rows))
    loads = [
        load for name, load in (("torch", pytorch), ("cupy", cupy), ("jax", jax)) if importlib.util.find_spec(name)
    ]
    times: dict[Key, dict[str, float]] = defaultdict(dict)
    if keys and loads:
        with multiprocessing.Manager() as shared, ProcessPoolExecutor(len(loads)) as processes:
            all_warm, turn = shared.Barrier(len(loads), timeout=120), shared.Lock()
            for job in [processes.submit(times_of, load, keys, all_warm, turn) for load in loads]:
                for key, name, microseconds in job.result():
                    times[key][name] = microseconds
    return times
