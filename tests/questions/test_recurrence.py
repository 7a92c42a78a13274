"""The recurrence of a table's terms, and when it counts as proved."""

from fractions import Fraction

import satpuzzle


def recurrence_of(name, lengths, first=1):
    return satpuzzle.recurrence([satpuzzle.count(name.format(n)) for n in lengths], first)


def test_a_strip_of_dominoes_is_proved_once_there_are_terms_enough(cli):
    *_, last = cli("count domino:4x1..40 --recurrence --json").lines
    assert (last["recurrence"], last["proved"]) == (["1", "5", "1", "-1"], True)
    *_, last = cli("count domino:6x1..22 --recurrence --json").lines
    assert (len(last["recurrence"]), last["proved"]) == (8, False)


def test_the_generating_function_starts_at_the_first_term():
    found = recurrence_of("domino:2x{}", range(3, 14), first=3)
    assert (found.coefficients, found.start) == ([Fraction(1), Fraction(1)], 5)
    assert found.generating_function == "(3 x^3 + 2 x^4) / (1 - x - x^2)"


def test_a_pattern_that_changes_late_is_never_proved():
    found = recurrence_of("domino:2x{},copies=0..12", range(1, 13))
    assert (found.coefficients, found.proved) == ([1, 1], False)


def test_a_genre_gets_a_guess(cli):
    outcome = cli("count slitherlink:1x1..10 --recurrence")
    assert "a(n) = 3 a(n-1) - 3 a(n-2) + a(n-3), from n = 4" in outcome.out
    assert "This is a guess" in outcome.out


def test_too_few_terms_show_none(cli):
    assert "No recurrence shows in 6 terms" in cli("count queens:1..6 --recurrence").out


def test_a_genre_has_no_term_for_a_side_of_0(cli):
    outcome = cli("count slitherlink:1x0..9 --recurrence")
    assert (outcome.status, "start the range at 1" in outcome.err) == (2, True)
    assert "a(n)" not in outcome.out
