"""Tests reading and writing the 52 cards in different games' orders of rank."""

import pytest

from chieubai.core.card_grammar import GameWords
from chieubai.core.card_reader import CardReader
from chieubai.core.deck import DECK, Deck, each
from chieubai.core.record import BadRecord, Record
from chieubai.core.refusal import Refusal

ACE_LOW, ACE_HIGH, TWO_HIGH = Deck("A23456789TJQK"), Deck("23456789TJQKA"), Deck("3456789TJQKA2")


@pytest.mark.parametrize(
    ("deck", "written"), [(ACE_LOW, "AC AH 2S TD KS"), (ACE_HIGH, "2S TD KS AC AH"), (TWO_HIGH, "TD KS AC AH 2S")]
)
@pytest.mark.parametrize("typed", ["KS AH 2S TD AC", "k♠ a♥ 2♠ 10♦ a♣", "già bích, át cơ tép, hai bích, mười rô"])
def test_cards_are_written_in_the_decks_own_order(deck, written, typed):
    assert deck.write(CardReader(deck).read_cards(typed)) == written


@pytest.mark.parametrize("deck", [ACE_LOW, ACE_HIGH, TWO_HIGH])
def test_every_card_reads_back_in_the_order_given(deck):
    cards = each(DECK)[::-1]
    assert CardReader(deck).read_in_order(deck.write_in_order(cards)) == cards


@pytest.mark.parametrize(("typed", "message"), [("6D 5H 6d", "6D is named twice"), ("6D 5", "give the suits")])
def test_cards_in_order_must_be_distinct_and_have_suits(typed, message):
    with pytest.raises(Refusal, match=message):
        CardReader(ACE_LOW).read_in_order(typed)


def test_a_game_reads_only_its_own_words_for_sets():
    hand = CardReader(ACE_LOW).read_cards("AS 2S 3S 2H QD KD")
    reader = CardReader(ACE_LOW, GameWords(run="dây", verbs="hạ"))
    assert ACE_LOW.write(reader.read_cards("hạ dây A bích đến 3 bích", hand & ~reader.read_cards("2H"))) == "AS 2S 3S"
    assert ACE_LOW.write(reader.read_cards("hai con 2", hand)) == "2S 2H"
    for typed in ("đôi 2", "dây QD KD AS"):
        with pytest.raises(Refusal, match=f"can't read a card at '{typed.split()[0]}"):
            reader.read_cards(typed, hand)


def test_a_records_hands_may_differ_in_size_but_share_no_card():
    reader = CardReader(ACE_HIGH)
    hands = reader.read_hands(Record({"Hand0": "AS 2C", "Hand1": "3D"}), [2, 1])
    assert list(map(ACE_HIGH.write, hands)) == ["2C AS", "3D"]
    with pytest.raises(BadRecord, match="AS is in both Hand0 and Hand1"):
        reader.read_hands(Record({"Hand0": "AS 2C", "Hand1": "AS"}), [2, 1])


def test_a_deck_must_have_each_rank_once():
    with pytest.raises(ValueError, match="each of the thirteen ranks"):
        Deck("A23456789TJQKA")
