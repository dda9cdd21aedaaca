"""Runs every verb on a random rule file, and checks each answer against the others.

The truth comes from a search with no reductions: of the Python rules where the game is small
enough, and else in the kernel. The tests run a slice. For a long run:

    .venv/bin/python -m tests.support.every_verb 20000
"""

import json
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import get_args
from unittest.mock import patch

import winnable
from tests.support.oracle import TooLargeError, reachable
from tests.support.players import quick_fair_hints, with_unseen_shuffled
from tests.support.random_rules import random_rule_file
from tests.support.reviews import check_shortcuts
from tests.support.stuck import is_stuck
from tests.support.verdicts import ALL_OFF, verdict
from winnable.cli.show import show
from winnable.layouts.cards import UNKNOWN
from winnable.layouts.games.registry import find_game
from winnable.layouts.moves import DRAW, REDEAL
from winnable.layouts.structs.models import as_model
from winnable.layouts.text.board_options import Format
from winnable.solvers.budget import Budget
from winnable.solvers.difficulty import bands
from winnable.solvers.engines import cp_sat_runner, klondike_cp_sat
from winnable.solvers.generate import daily_v1
from winnable.solvers.verbs import SOLITAIRE_VERBS, VERBS
from winnable.solvers.verbs.games import describe_game

NODES, UNREDUCED_NODES, ORACLE_POSITIONS = 3000, 10_000, 150


def exam_of(seed):
    rng = random.Random(seed)
    ranks = rng.choice([(2, 4), (3, 6), (3, 6), (5, 9), (10, 13)])
    return Exam(random_rule_file(rng, ranks), rng)


def has_timetable(game):
    return klondike_cp_sat.applies_to(game, game.deal(game.pack))


def examine(seed):
    """A count of what was checked. Any disagreement is raised, with the rules and the position."""
    exam = exam_of(seed)
    # Smaller samples run the same code in less time.
    with (
        patch.object(bands, "SAMPLE_SIZE", 4),
        patch.object(bands, "NODES_PER_SAMPLED_DEAL", 3000),
        patch.object(daily_v1, "MOST_SHUFFLES", 4),
        quick_fair_hints(),
    ):
        try:
            exam.run()
        except Exception as error:
            error.add_note(f"Seed {seed}: {exam.rules}, deal {exam.deal}, moves {exam.moves}")
            raise
    return exam.tally


class Exam:
    def __init__(self, rules, rng):
        self.rules, self.rng, self.game = rules, rng, find_game(rules)
        self.deal, self.moves, self.positions = rng.randint(1, 10**6), [], []
        self.tally = Counter()
        #: For each position that anything has decided: its verdict, and who said so first.
        self.claims = {}

    def run(self):
        self.play_at_random()
        self.search_without_reductions(self.now)
        self.read_and_write()
        self.solve()
        self.explain()
        self.hint()
        self.hint_fairly()
        self.play_blindly()
        self.review()
        self.rate()
        self.generate()
        self.daily()
        self.survey()
        unasked = set(SOLITAIRE_VERBS) - self.tally.keys()
        assert not unasked, f"Exam.run must ask every verb, and does not ask {unasked}."

    @property
    def now(self):
        return self.positions[-1]

    def ask(self, verb, **keys):
        """The result, which must print, read back from its JSON, and keep to its nodes."""
        self.tally[verb] += 1
        request = VERBS[verb].read({"game": self.rules, **keys})
        result = VERBS[verb].run(request, None)
        assert show(verb, result, request)
        assert VERBS[verb].result.model_validate(result.to_json()) == as_model(result)
        if "max_nodes" in keys:
            assert result.stats.nodes <= keys["max_nodes"] * keys.get("count", 1)
        return result

    def ask_now(self, verb, max_nodes=NODES, **keys):
        return self.ask(
            verb, deal=self.deal, moves=self.moves, max_nodes=max_nodes, timeout=600, **keys
        )

    def claim(self, who, position, said):
        if said == "unknown":
            return
        first = self.claims.setdefault(self.game.essence(position), (said, who))
        assert first[0] == said, f"{who} says {said} and {first[1]} {first[0]}, at {position!r}"

    def claim_win(self, who, position, line):
        assert self.ask("verify", position=position, moves=line).won, f"{who}'s line does not win"
        self.claim(who, position, "solvable")

    def search_without_reductions(self, position):
        self.claim("the kernel", position, verdict(self.game, position, ALL_OFF, UNREDUCED_NODES))

    def oracle(self):
        """Every position that can be reached from now, unless they are too many."""
        with suppress(TooLargeError):
            return list(reachable(self.game, self.now, ORACLE_POSITIONS))
        return None

    def play_at_random(self):
        length = self.rng.choice([0, 0, self.rng.randint(1, 12), self.rng.randint(1, 60)])
        while True:
            dealt = self.ask("deal", deal=self.deal, moves=self.moves)
            self.positions.append(dealt.position)
            if len(self.moves) == length or not dealt.legal_moves:
                break
            self.moves.append(self.rng.choice(dealt.legal_moves))
        verified = self.ask("verify", deal=self.deal, moves=self.moves)
        assert (verified.legal, verified.won) == (True, dealt.won)
        self.reached = self.oracle()
        if self.reached:
            self.tally["searched in Python"] += 1
            can_win = any(self.game.is_won(position) for position, _ in self.reached)
            self.claim("the oracle", self.now, "solvable" if can_win else "unsolvable")

    def read_and_write(self):
        assert sorted(describe_game(self.game).pack) == sorted(self.game.pack)
        assert self.ask("deal", position=self.now.to_json()).position == self.now
        # A board has no mark to say that no card is face down any more, but a request has.
        is_turned_up = any(self.positions[0].face_down) and not any(self.now.face_down)
        face_down = "none" if is_turned_up else None
        read = self.ask("deal", board=str(self.now), board_face_down=face_down)
        assert read.position == self.now
        with suppress(winnable.InputError):  # most formats hold only some games
            self.ask("deal", position=self.now, format=self.rng.choice(get_args(Format)))

    def solve(self):
        solved = self.ask_now("solve", shortest=True)
        self.claim("solve", self.now, solved.verdict)
        self.tally[solved.verdict] += 1
        if solved.moves is not None:
            self.claim_win("solve", self.now, solved.moves)
            assert solved.lower_bound <= len(solved.moves)
            if self.reached:
                fewest = min(made for at, made in self.reached if self.game.is_won(at))
                assert solved.lower_bound <= fewest
                assert not solved.shortest or len(solved.moves) == fewest
        # `solve` asks CP-SAT only at the end of a minute, so here it is asked directly.
        if klondike_cp_sat.applies_to(self.game, self.now) and len(self.game.pack) <= 24:
            model = klondike_cp_sat.Timetable(self.game, self.now).model
            self.tally["timetables"] += 1
            if cp_sat_runner.is_infeasible(model, Budget(seconds=5)):
                self.claim("the timetable", self.now, "unsolvable")

    def explain(self):
        # With a single node the search seldom decides, so the deadlock test is on its own.
        for nodes in (1, NODES):
            explained = self.ask_now("explain", max_nodes=nodes)
            self.claim(f"explain, by {explained.proof}", self.now, explained.verdict)
            assert (explained.proof is not None) == (explained.verdict == "unsolvable")
            if explained.cards:
                for position, _ in self.reached or ():
                    assert not set(explained.cards).isdisjoint(position.cards_in_play())
        if explained.proof:
            self.tally[f"proofs by {explained.proof}"] += 1

    def hint(self):
        for nodes in (10, NODES):
            hint = self.ask_now("hint", max_nodes=nodes, all=True)
            self.claim("hint", self.now, hint.verdict)
            if hint.move:
                self.claim("hint's move", self.game.play(self.now, [hint.move]), hint.verdict)
        if self.game.is_won(self.now):
            return
        assert (hint.move is not None) == (hint.verdict != "unsolvable")
        assert [option.move for option in hint.options] == self.game.legal_moves(self.now)
        for option in hint.options:
            self.claim("hint's option", self.game.play(self.now, [option.move]), option.verdict)
        for option in self.rng.sample(hint.options, min(len(hint.options), 2)):
            self.search_without_reductions(self.game.play(self.now, [option.move]))

    def hint_fairly(self):
        hint = self.ask_now("hint", peek=False, max_nodes=self.rng.choice([50, 20_000]))
        self.tally["fair hints"] += 1
        assert (hint.fair, hint.verdict) == (True, None)
        assert self.ask("verify", position=self.now, moves=hint.plan).legal
        self.claim_fair_loss(hint)
        if self.game.is_won(self.now):
            return
        assert (hint.move is not None) == (hint.stuck is False)
        if hint.stuck is not None:
            with suppress(TooLargeError):
                assert hint.stuck == is_stuck(self.game, self.now, self.moves, ORACLE_POSITIONS)
                self.tally["stuck"] += hint.stuck

    def claim_fair_loss(self, hint):
        """It holds for the true position, and for any other that looks the same to the player."""
        assert hint.lost in (True, None)
        if not hint.lost:
            return
        self.tally["fair losses"] += 1
        self.claim("the fair hint", self.now, "unsolvable")
        if REDEAL not in self.moves:  # or else the position alone may not tell what has been seen
            other = with_unseen_shuffled(self.game, self.now, random.Random(self.deal))
            self.claim("the fair hint", other, "unsolvable")
            self.search_without_reductions(other)

    def play_blindly(self):
        """Any card may be given as ??. That may be refused, but no card may be lost by it."""
        cards = list(self.now.cards_in_play())
        text = json.dumps(self.now.to_json())
        for card in self.rng.sample(cards, min(len(cards), 3)):
            text = text.replace(f'"{card}"', f'"{UNKNOWN}"', 1)
        try:
            dealt = self.ask("deal", position=json.loads(text))
        except winnable.InputError:
            return
        with suppress(winnable.InputError):
            if self.ask("hint", position=dealt.position, max_nodes=NODES).lost:
                self.claim("the hint for a board with ??", self.now, "unsolvable")
        for move in dealt.legal_moves:
            after = self.game.play(dealt.position, [move])
            if "f" not in move.from_ + move.to and move != DRAW:
                suits_gone = len(after.foundations) - len(dealt.position.foundations)
                cards_gone = suits_gone * self.game.form.pack.ranks
                assert len(list(after.cards_in_play())) == len(cards) - cards_gone, move

    def review(self):
        reviewed = self.ask_now("review", all=True)
        self.claim("review", self.now, reviewed.verdict)
        check_shortcuts(self.game, self.positions, reviewed)
        for entry in reviewed.analysis:
            self.claim("review", self.positions[entry.number], entry.verdict)
            if entry.waste and entry.better and entry.verdict == "solvable":
                better = self.game.play(self.positions[entry.number - 1], [entry.better])
                self.claim("review's shortcut", better, "solvable")
        if reviewed.losing_move:
            self.tally["losing moves"] += 1
            before, after = self.positions[reviewed.losing_move - 1 :][:2]
            self.claim("review", before, "solvable")
            self.claim("review", after, "unsolvable")
            self.search_without_reductions(after)
            if reviewed.instead:
                better = self.game.play(before, [reviewed.instead])
                self.claim("review's move", better, "solvable")
                self.search_without_reductions(better)

    def rate(self):
        rated = self.ask_now("rate", max_nodes=10 * NODES)
        self.claim("rate", self.now, rated.verdict)
        if rated.verdict == "solvable" and not rated.reason:
            assert 0 <= rated.score <= 100
            assert rated.difficulty

    def generate(self):
        difficulty = self.rng.choice([None, None, *bands.DIFFICULTIES])
        nodes = (10 if difficulty else 1) * NODES
        made = self.ask("generate", difficulty=difficulty, seed=self.deal, max_nodes=nodes)
        assert bool(made.deals) == (made.reason is None)
        for deal in made.deals:
            self.tally["generated deals"] += 1
            assert self.ask("deal", deal=deal.deal).position == deal.position
            self.claim_win("generate", deal.position, deal.moves)
            if difficulty:
                rated = self.ask("rate", deal=deal.deal, timeout=600)
                assert (rated.difficulty, rated.score) == (difficulty, deal.score)

    def daily(self):
        difficulty = self.rng.choice([None, *bands.DIFFICULTIES])
        try:
            served = self.ask("daily", date="2026-01-01", difficulty=difficulty, solution=True)
        except winnable.InputError as error:
            if "no daily deal" in str(error):
                return
            raise
        self.tally["daily deals"] += 1
        self.claim_win("daily", served.position, served.moves)
        self.claim("solve", served.position, self.verdict_of(served.deal))

    def survey(self):
        keys = {"start": self.deal, "count": 2, "max_nodes": NODES, "timeout": 600}
        surveyed = self.ask("survey", **keys)
        verdicts = [self.verdict_of(self.deal + offset) for offset in range(2)]
        self.claim("solve", self.positions[0], verdicts[0])
        assert surveyed.solvable == verdicts.count("solvable")
        assert surveyed.unsolvable == verdicts.count("unsolvable")

    def verdict_of(self, deal):
        return self.ask("solve", deal=deal, max_nodes=NODES, timeout=600).verdict


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        tally = sum(pool.map(examine, range(int(sys.argv[1])), chunksize=20), Counter())
    print("No disagreement.", *(f"{key}: {n:,}" for key, n in sorted(tally.items())), sep="\n")
