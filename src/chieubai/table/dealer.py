"""This module begins deals: shuffled ones, the daily deal, the lesson's, and positions set up for practice."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from chieubai.coach.daily import daily_deal, day_of
from chieubai.coach.review import choices
from chieubai.core.deal import Deal, Game
from chieubai.core.record import Record
from chieubai.core.record_links import unpack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import replay
from chieubai.record_loader import open_deal
from chieubai.table.current_deal import STARTING_PURSE, CurrentDeal
from chieubai.table.lesson import lesson_of
from chieubai.table.messages import SetUpPractice
from chieubai.table.replies import InterruptedDeal
from chieubai.table.room import Person, Room
from chieubai.table.saved import OWNER, AssistedMove, SavedTable
from chieubai.table.state import TableState

_DAY_IN_NUMBER = 100_000
"""An earlier day's deal is numbered with a multiple of this plus the day, so that a page can tell which it is shown."""


class Dealer:
    """The Dealer makes each new deal, and puts it on the table."""

    def __init__(self, state: TableState, chance: Random) -> None:
        self._state = state
        self._lesson = lesson_of(state.next_plugin.game) if state.mode == "guided" else None
        self._chance = chance

    def deal(self, last: CurrentDeal | None) -> None:
        """Begin the next deal. `last` is the deal before it, now over or void."""
        state = self._state
        game, seats = state.next_plugin.game, state.next_seats
        if self._lesson:
            deal = self._lesson.deal()
            accounts = tuple(range(deal.seats))
        else:
            accounts = state.room.accounts(seats) if state.room else tuple(range(seats))
            deal = game.shuffle(state.settings.rules, _opener(last, game, accounts), self._chance)
        purses = last.purses if last and state.mode != "practice" else {}
        previous = last.as_interrupted(accounts) if last and state.deal_in_progress else None
        state.start_deal(replace(self._numbered(game, deal, accounts, purses), previous=previous), last)

    def move_out_and_deal(self, last: CurrentDeal, person: Person) -> None:
        """Begin the next deal, and move the unfinished `last` to a new private table that is this person's.

        Any coins paid in it go with it, so the purses here are as they were before it.
        """
        state, game = self._state, self._state.next_plugin.game
        room = Room(game.name)
        maker = room.admit(person.player, person.name, last.deal.seats, public_name=True)
        room.move(maker.id, last.seat_of(person.id))
        moved = replace(last, number=1, accounts=room.accounts(last.deal.seats), purses_before={})
        saved_deal = moved.saved(room.names(moved.accounts))
        own_table = SavedTable(0, "shared", game.name, state.settings, room, purses=moved.purses, deal=saved_deal)

        accounts = state.require_room().accounts(state.next_seats)
        purses = dict.fromkeys(last.accounts, STARTING_PURSE) | last.purses_before
        deal = self._numbered(game, game.shuffle(state.settings.rules, None, self._chance), accounts, purses)
        previous = InterruptedDeal(void=False, coins=[None] * len(accounts), refilled=[], moved_for=person.id)
        state.move_deal(own_table, replace(deal, previous=previous))

    def deal_daily(self, now: float, asked: bool) -> None:
        """Begin today's daily deal, if it hasn't been dealt.

        Yesterday's, if it was begun, stays to be finished unless the player has `asked` for the new one.
        """
        state, today = self._state, day_of(now)
        last = state.current_unpaused() if state.started else None
        if last and last.number >= today:
            if asked:
                raise Refusal(RefusalCode.ONE_A_DAY, "there is one daily deal a day")
            return
        if last and not last.deal.over:
            if last.played and last.number == today - 1 and not asked:
                return
            last = replace(last, void=True)
        game = state.next_plugin.game
        deal = daily_deal(game, today)
        state.start_deal(CurrentDeal(today, game, deal, tuple(range(deal.seats)), {}, "hard"), last)

    def deal_past_daily(self, day: int, now: float) -> None:
        """Begin the daily deal of an earlier day, unless it is on the table already. It counts for no streak."""
        state = self._state
        if state.mode != "past_daily" or day >= day_of(now):
            raise Refusal(RefusalCode.ONE_A_DAY, "only an earlier day's deal can be asked for, at the table for those")
        game, (earlier, last_day) = state.current.game, divmod(state.current.number, _DAY_IN_NUMBER)
        if not earlier or day != last_day:
            deal, number = daily_deal(game, day), (earlier + 1) * _DAY_IN_NUMBER + day
            state.start_deal(CurrentDeal(number, game, deal, tuple(range(deal.seats)), {}, "hard"))

    def set_up_practice(self, message: SetUpPractice) -> None:
        """Begin a practice deal from a moment in any recorded deal."""
        self._require_practice()
        plugin, record, _ = open_deal(self._state.plugins, unpack(message.token), message.seat)
        if plugin.game is not self._state.current.game:
            raise Refusal(RefusalCode.NO_GAME, "that deal is of another game")
        given = (AssistedMove(message.seat, move, "given") for move in range(len(record.moves)))
        self._practise_from(record, message.at, message.seat, given)

    def take_back(self, deal: int) -> None:
        """Go back in a practice deal to just before the player's last move that wasn't forced."""
        self._require_practice()
        self._state.require_current(deal)
        current = self._state.current
        game, record, seat = current.game, current.deal.record(), current.seat_of(OWNER)
        own = [at for at, (mover, _) in enumerate(record.moves) if mover == seat]
        if not own:
            raise Refusal(RefusalCode.NOTHING_TO_TAKE_BACK, "you have made no move to take back")
        unforced = [choice.at for choice in choices(game, current.deal, seat)] if game.lists_moves else own
        self._practise_from(record, unforced[-1] if unforced else own[0], seat, current.aids or ())

    def _practise_from(self, record: Record, moves: int, seat: int, aids: Iterable[AssistedMove]) -> None:
        """Begin a deal after so many of the record's moves, with the player in `seat`. Keep those moves' aids."""
        game = self._state.current.game
        deal = replay(game, Record(record.tags, record.moves[:moves]))
        accounts = tuple((other - seat) % deal.seats for other in range(deal.seats))
        kept = tuple(aid for aid in aids if aid.move < deal.moves_by(aid.seat))
        self._state.start_deal(replace(self._numbered(game, deal, accounts, {}), aids=kept))

    def _numbered(self, game: Game, deal: Deal, accounts: tuple[int, ...], purses: dict[int, int]) -> CurrentDeal:
        number = self._state.current.number + 1 if self._state.started else 1
        level = None if self._lesson else self._state.cpu_level(game.name)
        return CurrentDeal(number, game, deal, accounts, purses, level)

    def _require_practice(self) -> None:
        if self._state.mode != "practice":
            raise Refusal(RefusalCode.NOT_PRACTICE, "that is only for the practice table")


def _opener(last: CurrentDeal | None, game: Game, accounts: tuple[int, ...]) -> int | None:
    """Return the seat that opens the next deal. The lead follows its player to wherever they now sit."""
    if last is None or last.game is not game or (seat := last.deal.next_opener) is None:
        return None
    return accounts.index(last.accounts[seat]) if last.accounts[seat] in accounts else None
