"""How each kind of table begins a deal."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from chieubai.coach.daily import daily_deal, day_of
from chieubai.coach.review import choices
from chieubai.core.deal import Deal, Game
from chieubai.core.links import unpack
from chieubai.core.record import Record
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import replay
from chieubai.records import open_deal
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.lesson import script_of
from chieubai.table.messages import SetUp
from chieubai.table.saved import OWNER, Aid
from chieubai.table.state import TableState


class Dealer:
    def __init__(self, ledger: TableState, chance: Random) -> None:
        self._ledger = ledger
        self._script = script_of(ledger.next_kit.game) if ledger.mode == "guided" else None
        self._chance = chance

    def deal(self, last: CurrentDeal | None) -> None:
        """`last` is the deal before, now over or void."""
        ledger = self._ledger
        game, seats = ledger.next_kit.game, ledger.next_seats
        if self._script:
            deal = self._script.deal()
            accounts = tuple(range(deal.seats))
        else:
            accounts = ledger.company.accounts(seats) if ledger.company else tuple(range(seats))
            deal = game.shuffle(ledger.settings.rules, _opener(last, game, accounts), self._chance)
        purses = last.purses if last and ledger.mode != "practice" else {}
        if last and not ledger.sitting.deal.over:
            ledger.cut_short = last.cut_short(accounts)
        ledger.set_sitting(self._sitting(game, deal, accounts, purses), last)

    def deal_for_the_day(self, now: float, asked: bool) -> None:
        """Each day has one. Yesterday's, if it was begun, may be finished first."""
        ledger, today = self._ledger, day_of(now)
        last = ledger.settled() if ledger.current else None
        if last and last.number >= today:
            if asked:
                raise Refusal(RefusalCode.ONE_A_DAY, "there is one daily deal a day")
            return
        if last and not last.deal.over:
            if last.played and last.number == today - 1 and not asked:
                return
            last = replace(last, void=True)
        game = ledger.next_kit.game
        deal = daily_deal(game, today)
        ledger.set_sitting(CurrentDeal(today, game, deal, tuple(range(deal.seats)), {}, "hard"), last)

    def set_up(self, message: SetUp) -> None:
        """Practise from a moment in any deal."""
        self._require_practice()
        kit, record, _ = open_deal(self._ledger.kits, unpack(message.token), message.seat)
        if kit.game is not self._ledger.sitting.game:
            raise Refusal(RefusalCode.NO_GAME, "that deal is of another game")
        given = (Aid(message.seat, move, "given") for move in range(len(record.moves)))
        self._practise(record, message.at, message.seat, given)

    def take_back(self, deal: int) -> None:
        """To just before the player's last real choice."""
        self._require_practice()
        self._ledger.require_current(deal)
        sitting = self._ledger.sitting
        record, seat = sitting.deal.record(), sitting.seat_of(OWNER)
        own = [choice.at for choice in choices(sitting.game, sitting.deal, seat)]
        own = own or [at for at, (mover, _) in enumerate(record.moves) if mover == seat][:1]
        if not own:
            raise Refusal(RefusalCode.NOTHING_TO_TAKE_BACK, "you have made no move to take back")
        self._practise(record, own[-1], seat, sitting.aids or ())

    def _practise(self, record: Record, moves: int, seat: int, aids: Iterable[Aid]) -> None:
        """Begins a deal after so many of the record's moves. It keeps the aids of those moves."""
        game = self._ledger.sitting.game
        deal = replay(game, Record(record.tags, record.moves[:moves]))
        accounts = tuple((other - seat) % deal.seats for other in range(deal.seats))
        kept = tuple(aid for aid in aids if aid.move < deal.moves_by(aid.seat))
        self._ledger.set_sitting(replace(self._sitting(game, deal, accounts, {}), aids=kept))

    def _sitting(self, game: Game, deal: Deal, accounts: tuple[int, ...], purses: dict[int, int]) -> CurrentDeal:
        number = self._ledger.current.number + 1 if self._ledger.current else 1
        return CurrentDeal(
            number, game, deal, accounts, purses, None if self._script else self._ledger.level(game.name)
        )

    def _require_practice(self) -> None:
        if self._ledger.mode != "practice":
            raise Refusal(RefusalCode.NOT_PRACTICE, "that is only for the practice table")


def _opener(last: CurrentDeal | None, game: Game, accounts: tuple[int, ...]) -> int | None:
    """The lead belongs to the winner, wherever they now sit."""
    if last is None or last.game is not game or (seat := last.deal.next_opener) is None:
        return None
    return accounts.index(last.accounts[seat]) if last.accounts[seat] in accounts else None
