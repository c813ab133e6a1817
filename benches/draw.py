"""Prints FFT cases drawn at random, in the classes and the numbers of cases.tsv."""

import argparse
import math
from collections.abc import Callable, Iterator
from random import Random

COMPLEX = ["c2c", "c2c-inverse", "c2c-inplace"]
REAL = ["r2c", "c2r"]
ANY = COMPLEX + REAL + REAL
REAL_BYTES = {"f16": 2, "f32": 4, "f64": 8}
SIDE_BYTES = 256 << 20
MOST_SIDE_BYTES = 1 << 30
TWOS = [2]
SMALL_PRIMES = [2, 2, 2, 3, 3, 5]
MORE_PRIMES = [2, 2, 3, 3, 5, 5, 7, 11, 13]

Shape = Callable[[Random], list[int]]


def product(draws: Random, factors: list[int], low: float, high: float) -> int:
    """A length from 2^low to 2^high."""
    while True:
        wanted, length = 2 ** draws.uniform(low - 1, high), 1
        while length < wanted:
            length *= draws.choice(factors)
        if 2**low <= length <= 2**high:
            return length


def line(factors: list[int], low: float, high: float) -> Shape:
    return lambda draws: [product(draws, factors, low, high)]


def prime(draws: Random) -> list[int]:
    length = int(2 ** draws.uniform(4, 20))
    while any(length % factor == 0 for factor in range(2, math.isqrt(length) + 1)):
        length += 1
    return [length]


def grid(rank: int, low: float, high: float, kinds: list[list[int]]) -> Shape:
    """Half are squares or cubes."""

    def draw(draws: Random) -> list[int]:
        factors = draws.choice(kinds)
        sides = [product(draws, factors, low, high) for _ in range(rank)]
        return draws.choice([sides, sides[:1] * rank])

    return draw


# Each has a count, operations, a shape, and whether it is a lone transform.
CLASSES: dict[str, tuple[int, list[str], list[Shape], bool]] = {
    "pow2-small": (8, COMPLEX, [line(TWOS, 2, 12)], False),
    "pow2-mid": (7, COMPLEX, [line(TWOS, 13, 16)], False),
    "large-1d": (8, COMPLEX, [line(TWOS, 17, 26)], False),
    "smooth": (9, COMPLEX, [line(MORE_PRIMES, 5, 20)], False),
    "prime": (9, COMPLEX, [prime], False),
    "real-1d": (9, REAL, [line(SMALL_PRIMES, 7, 20), line(MORE_PRIMES, 7, 17)], False),
    "2d": (8, ANY, [grid(2, 6, 12, [TWOS, SMALL_PRIMES])], False),
    "3d": (9, ANY, [grid(3, 5, 9, [TWOS, SMALL_PRIMES, SMALL_PRIMES])], False),
    "3d-single": (4, ANY, [grid(3, 5.5, 7, [SMALL_PRIMES])], True),
    "half": (4, ["c2c"], [line(TWOS, 6, 17), grid(2, 6, 10, [TWOS])], False),
    "fft-latency": (
        5,
        ANY,
        [line(SMALL_PRIMES, 7, 16), grid(2, 5, 7, [SMALL_PRIMES])],
        True,
    ),
}


def cases(draws: Random, kind: str) -> Iterator[str]:
    count, operations, shapes, is_lone = CLASSES[kind]
    seen: set[str] = set()
    while len(seen) < count:
        operation, lengths = draws.choice(operations), draws.choice(shapes)(draws)
        real = "f16" if kind == "half" else draws.choice(["f32", "f32", "f64"])
        size = math.prod(lengths) * REAL_BYTES[real] * (1 if operation in REAL else 2)
        shape = "x".join(map(str, lengths))
        name = f"{operation}-{real}-{shape}" + ("-b1" if is_lone else "")
        if size <= MOST_SIDE_BYTES and name not in seen:
            seen.add(name)
            batch = 1 if is_lone else max(1, round(SIDE_BYTES / size))
            yield "\t".join([name, kind, operation, real, shape, str(batch)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    draws = Random(parser.parse_args().seed)
    print("#case\tclass\top\ttype\tshape\tbatch")
    for kind in CLASSES:
        print(*cases(draws, kind), sep="\n")


if __name__ == "__main__":
    main()
