"""How other programs shuffle: their generators, and the order that their packs start in.

The numbers in the generators are those programs' own. To change one would change every deal.
Those of Microsoft and PySolFC are in native/shuffles.cpp.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from winnable.layouts import _native
from winnable.layouts.cards import CARDS, Card, Pile

#: Given n, a number from 0 to n - 1.
Pick = Callable[[int], int]

#: The generators compute with 32-bit words, so modulo this.
WORD = 2**32
#: How many different seeds a position can have for its redeals.
SEEDS = 1_000_000
#: PySolFC shuffles as Microsoft does below this number, and with the Mersenne Twister from it on.
FIRST_PYSOL_TWISTER_DEAL = 32000
TWISTER_WORDS = 624
GREEN_FELT_ROUNDS = 7
KLONDIKE_SOLVER_SWAPS = 269


def microsoft(pack: Pile, number: int) -> list[Card]:
    return _native.microsoft_shuffle(_microsoft_order(pack), number)


def pysol(pack: Pile, number: int) -> list[Card]:
    if number < FIRST_PYSOL_TWISTER_DEAL:
        return microsoft(pack, number)
    high_bits, low_bits = divmod(number, WORD**2)
    return _native.twister_shuffle(_by_suit(pack, "CSHD"), low_bits, high_bits)


class Copy(NamedTuple):
    card: Card
    #: Which pack it was in before the shuffle, from 0.
    pack: int


def pysolfc(pack: Pile, number: int, is_microsoft: bool) -> list[Copy]:
    """As `pysol`, except that a short pack always starts by suit, and like cards are told apart."""
    if is_microsoft or number < FIRST_PYSOL_TWISTER_DEAL:
        order = _microsoft_order(pack) if len(pack) == len(CARDS) else _by_suit(pack, "CSHD")
        return _native.microsoft_shuffle(_copies(order), number)
    high_bits, low_bits = divmod(number, WORD**2)
    return _native.twister_shuffle(_copies(_by_suit(pack, "CSHD")), low_bits, high_bits)


@cache
def _copies(pack: Pile) -> tuple[Copy, ...]:
    return tuple(Copy(card, index // len(CARDS)) for index, card in enumerate(pack))


def seed_of(cards: Sequence[Card]) -> int:
    """The seed for a deal's redeals. It follows from the order of the cards that were dealt."""
    return crc32(" ".join(cards).encode()) % SEEDS


@lru_cache(maxsize=64)
def reshuffled(pack: Pile, seed: int, pass_: int) -> Pile:
    """The whole pack, shuffled for one pass. A redeal deals its gathered cards in this order."""
    return tuple(pysol(pack, (seed + 1) * SEEDS + pass_))


def solvitaire(pack: Pile, number: int) -> list[Card]:
    return _shuffle_downward(_by_rank(pack, "CHSD"), _cpp_twister_pick(number))


def green_felt(pack: Pile, number: int) -> list[Card]:
    cards, state = list(_by_suit(pack, "CDHS")), number
    for _ in range(GREEN_FELT_ROUNDS):
        for index in range(len(cards)):
            state = 16807 * state % (2**31 - 1)  # Park and Miller's generator
            other = state % len(cards)
            cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1]


def klondike_solver(pack: Pile, number: int) -> list[Card]:
    cards = list(_by_suit(pack, "CDSH"))
    values = _klondike_solver_values(number)
    for _ in range(KLONDIKE_SOLVER_SWAPS):
        first = next(values) % len(cards)
        second = next(values) % len(cards)
        cards[first], cards[second] = cards[second], cards[first]
    return cards


@cache
def _microsoft_order(pack: Pile) -> Pile:
    is_one_pack = len(set(pack)) == len(pack)
    return _by_rank(pack, "CDHS") if is_one_pack else _by_suit(pack, "CSHD")


@cache
def _by_rank(pack: Pile, suits: str) -> Pile:
    return tuple(sorted(pack, key=lambda card: (card.rank, suits.index(card.suit))))


@cache
def _by_suit(pack: Pile, suits: str) -> Pile:
    """Sorted by suit and then by rank. Of two packs, the second follows the whole of the first.

    In a pack of fewer suits, each suit also takes the turns of those that it stands in for.
    """
    cards = sorted(set(pack), key=lambda card: card.rank)
    present = [suit for suit in suits if any(card.suit == suit for card in cards)]
    turns = min(len(suits) // len(present), len(pack) // len(cards))
    single = [card for suit in present for _ in range(turns) for card in cards if card.suit == suit]
    return tuple(single) * (len(pack) // len(single))


def _shuffle_downward(pack: Pile, pick: Pick) -> list[Card]:
    """The Fisher-Yates shuffle, from the last card to the first."""
    cards = list(pack)
    for index in range(len(cards) - 1, 0, -1):
        other = pick(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards


def _cpp_twister_pick(seed: int) -> Pick:
    """C++'s `mt19937(seed)`: Python's generator, but seeded from one word."""
    import random  # slow to import

    words = [seed]
    for index in range(1, TWISTER_WORDS):
        seed = (1812433253 * (seed ^ (seed >> 30)) + index) & (WORD - 1)
        words.append(seed)
    twister = random.Random(0)
    # Python's state: its version, the words and the index of the next one, and no spare Gaussian.
    twister.setstate((random.Random.VERSION, (*words, len(words)), None))

    def pick(count: int) -> int:
        bucket_size = WORD // count
        while True:
            choice = twister.getrandbits(32) // bucket_size
            if choice < count:  # what lies beyond the last whole bucket is drawn again
                return choice

    return pick


def _klondike_solver_values(number: int) -> Iterator[int]:
    """Klondike-Solver's generator. It is seeded again at step 50, and warms up for 1000 steps."""
    value, mix, twist = number, 51651237, 895213268
    for step in range(2**31):
        if step == 50:
            value = 0x9417B3AF ^ number ^ (number >> 15)
        blend = (twist - mix) ^ twist ^ value ^ mix
        mix ^= twist ^ value
        value ^= twist - mix
        twist ^= value ^ blend
        value ^= (twist << 7) ^ (_signed(mix) >> 16) ^ (blend << 8)
        value, mix, twist = value % WORD, mix % WORD, twist % WORD
        if step >= 1000:
            yield value % 2**31


def _signed(word: int) -> int:
    """The word as C reads a signed 32-bit integer."""
    return (word + 2**31) % WORD - 2**31
