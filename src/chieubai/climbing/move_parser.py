"""Reads typed moves, such as "3S 3C", "đánh đôi 7" or "bỏ lượt", with the climbing games' words for sets."""

from chieubai.climbing.cards import RANKED_DECK, write
from chieubai.core.caches import bounded_cache
from chieubai.core.card_grammar import GameWords
from chieubai.core.card_reader import PASS as PASS
from chieubai.core.card_reader import CardReader

WORDS = GameWords(
    pair="pair a_pair đôi cặp",
    triple="triple a_triple trips three_of_a_kind sám sám_cô xám bộ_ba",
    four="quad quads four_of_a_kind tứ_quý",
    run="straight a_straight run a_run sảnh dây",
    run_of_pairs="pairs consecutive_pairs đôi_thông",
    verbs="play plays lead leads cut cuts beat beats đánh ra đi chặt chặn bắt đè",
    passes="pass passes skip bỏ bỏ_lượt bỏ_qua qua thôi",
    lookalikes="đổi đợi đòi đây đấy",
)
_READER = CardReader(RANKED_DECK, WORDS)
read_cards, read_play, read_hands = _READER.read_cards, _READER.read_play, _READER.read_hands


@bounded_cache(4096)
def read_move(text: str) -> str:
    """Rewrite a typed move as `View.legal` spells it."""
    cards = read_play(text)
    return PASS if cards is None else write(cards)
