"""Writes include/argand/scalar/math/series.hpp to standard output. Needs mpmath; pipe it through clang-format."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import mpmath as mp  # type: ignore[import-untyped, import-not-found, unused-ignore]

Real = Any
GRID_POINTS = 600


@dataclass(frozen=True)
class Series:
    """whole(r) = head(r) + r^power * P(r^2) for |r| <= reach. Each pair is for float, then for double."""

    name: str
    formula: str
    whole: Callable[[Real], Real]
    head: Callable[[Real], Real]
    power: int
    reach: tuple[float, float]
    terms: tuple[int, int]


SERIES = [
    Series("sin", "sin r = r + r^3 P(r^2)", mp.sin, lambda r: r, 3, (0.83, 0.786), (3, 6)),
    Series("cos", "cos r = 1 - r^2 / 2 + r^4 P(r^2)", mp.cos, lambda r: 1 - r * r / 2, 4, (0.83, 0.786), (3, 6)),
    Series("sinh", "sinh r = r + r^3 P(r^2)", mp.sinh, lambda r: r, 3, (0.347, 0.347), (2, 5)),
    Series("cosh", "cosh r = 1 + r^2 P(r^2)", mp.cosh, lambda _: 1, 2, (0.347, 0.347), (3, 5)),
    Series(
        "log", "2 atanh r = 2 r + r^3 P(r^2)", lambda r: 2 * mp.atanh(r), lambda r: 2 * r, 3, (0.172, 0.172), (3, 7)
    ),
    Series("atan", "atan r = r + r^3 P(r^2)", mp.atan, lambda r: r, 3, (1, 1), (8, 20)),
]


def alternating_peaks(errors: list[Real]) -> list[int]:
    """The index of the largest error in each run of one sign."""
    peaks = [0]
    for i, error in enumerate(errors):
        if error * errors[peaks[-1]] < 0:
            peaks.append(i)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = i
    return peaks


def minimax(rows: list[list[Real]], targets: list[Real]) -> list[Real]:
    """The x that minimises the largest of |row . x - target|, by Remez's exchange."""
    unknowns = len(rows[0])
    peaks = [(i + 1) * (len(rows) - 1) // (unknowns + 1) for i in range(unknowns + 1)]
    for _ in range(8):
        system = mp.matrix([[*rows[peak], (-1) ** i] for i, peak in enumerate(peaks)])
        solution = list(mp.lu_solve(system, [targets[peak] for peak in peaks]))[:unknowns]
        errors = [mp.fdot(row, solution) - target for row, target in zip(rows, targets, strict=True)]
        peaks = alternating_peaks(errors)[-unknowns - 1 :]
    return solution


def fit(series: Series, reach: float, terms: int, bits: int) -> tuple[list[float], Real]:
    """The coefficients and their relative error. Each is rounded in turn, and the later ones are fitted again."""
    grid = [reach * mp.sin(mp.pi / 2 * (i + 1) / GRID_POINTS) for i in range(GRID_POINTS)]
    rows = [[r ** (series.power + 2 * k) / series.whole(r) for k in range(terms)] for r in grid]
    remainder = [1 - series.head(r) / series.whole(r) for r in grid]
    coefficients = []
    for k in range(terms):
        best = minimax([row[k:] for row in rows], remainder)[0]
        with mp.workprec(bits):
            rounded = +best
        coefficients.append(float(rounded))
        remainder = [left - row[k] * rounded for row, left in zip(rows, remainder, strict=True)]
    return coefficients, max(abs(left) for left in remainder)


def overload(series: Series, is_double: bool) -> str:
    """The C++ function for one precision."""
    bits, digits, suffix = (53, 17, "") if is_double else (24, 9, "F")
    reach = series.reach[is_double]
    coefficients, error = fit(series, reach, series.terms[is_double], bits)
    literals = ", ".join(f"{c:.{digits}g}{suffix}" for c in coefficients)
    name = f"{series.name}_series"
    definition = f"ARGAND_INLINE float {name}(float square) {{ return polynomial(square, {literals}); }}"
    if is_double:
        definition = f"ARGAND_DOUBLE_POLYNOMIAL({name}, {literals})"
    return f"/// {series.formula} for |r| <= {reach}, to {float(error * 2**bits):.2g} u.\n{definition}"


def main() -> None:
    mp.mp.prec = 300
    print("// Minimax polynomials, written by tests/math/fit_series.py. u is 2^-24 for float and 2^-53 for double.")
    print("#pragma once\n\n#include <argand/scalar/math/real/polynomial.hpp>\n\nnamespace argand::detail::math {\n")
    for series in SERIES:
        print(overload(series, is_double=False), overload(series, is_double=True), "", sep="\n")
    print("} // namespace argand::detail::math")


if __name__ == "__main__":
    main()
