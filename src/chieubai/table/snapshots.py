"""This module builds the replies that show a page the deal and the room as they now are."""

from msgspec import UNSET
from msgspec.structs import replace

from chieubai.core.deal import SPECTATOR, Deal, open_hands
from chieubai.core.record_links import pack
from chieubai.table.attendance import Attendance
from chieubai.table.new_deal_vote import NewDealVote
from chieubai.table.replies import PROTOCOL, DealState, MatchScore, MatchState, Member, RoomState, SharedSettings
from chieubai.table.room import NOBODY, Room
from chieubai.table.state import TableState


def deal_for_everyone(state: TableState) -> DealState:
    """Return the part of the `state` reply that is the same for every page. `deal_for_seat` fills in the rest."""
    current = state.current
    deal, purses, names = current.deal, current.purses, state.names(current)
    shows_ready = deal.sealed and current.game.shows_ready
    faces = state.room.shown_faces() if state.room else {}
    return DealState(
        protocol=PROTOCOL,
        game=current.game.name,
        mode=state.mode,
        settings=state.settings,
        deal=current.number,
        turn=deal.turn,
        rules=deal.rules.text,
        names=[names.get(seat) for seat in range(deal.seats)],
        purses=[purses[account] for account in current.accounts],
        refilled=[current.seat_of(account) for account in current.refills],
        sealed=deal.sealed,
        over=deal.over,
        winner=deal.winner,
        token=pack(state.saved.deal.record) if deal.over and state.saved.deal else None,
        seat=SPECTATOR,
        in_play=False,
        moved=0,
        scene={},
        match=_match_state(state),
        hands=open_hands(deal) if state.mode == "practice" else UNSET,
        ready=[seat for seat in range(deal.seats) if seat not in deal.due] if shows_ready else UNSET,
        helps_off=True if state.room and not state.room.helps else UNSET,
        faces=[faces.get(account, 0) for account in current.accounts] if faces else UNSET,
    )


def deal_for_seat(for_everyone: DealState, deal: Deal, seat: int, bot: bool) -> DealState:
    """Return the `state` reply for one seat or a spectator, without its events."""
    view, due = deal.view(seat), seat in deal.due
    return replace(
        for_everyone,
        seat=seat,
        in_play=seat != SPECTATOR and deal.in_play(seat),
        moved=deal.moves_by(seat),
        scene=view.scene(),
        due=due or UNSET,
        request=view.request() if bot and due else UNSET,
    )


def room_for_everyone(
    state: TableState, room: Room, attendance: Attendance, vote: NewDealVote, now: float
) -> RoomState:
    """Return the part of the `company` reply that is the same for every page."""
    settings, match, faces = state.settings, state.shown_match, room.shown_faces()
    seats = {account: seat for seat, account in enumerate(state.current.accounts)} if state.started else {}
    return RoomState(
        protocol=PROTOCOL,
        game=state.current.game.name if state.started else room.game,
        started=state.started,
        host=room.host,
        maker=room.maker or NOBODY,
        people=[
            Member(
                person.id,
                person.shown_name,
                seat=seats.get(person.id),
                next_seat=person.seat,
                watching=person.watching,
                away=person.gone or attendance.why_away(person.id, now),
                bot=person.bot,
                face=faces.get(person.id, 0),
            )
            for person in room.people
        ],
        settings=SharedSettings(
            settings.level,
            settings.pace,
            settings.rules,
            game=room.game,
            clock=room.clock,
            offer=room.offer,
            hints=room.hints,
            match=match.length if match else 0,
            listed=room.listed,
            helps=room.helps,
            title=room.title,
        ),
        seats=state.next_seats,
        agreed=vote.agreed,
        dealers=vote.voters(now),
        settles=state.deal_in_progress and not vote.may_void(state.current.deal, now),
        public=room.public,
        on_phone=room.on_phone,
        link_renewals=room.link_renewals,
    )


def _match_state(state: TableState) -> MatchState | None:
    """Return the match's standings with the current deal counted in, or None while play is endless."""
    if (before := state.shown_match) is None:
        return None
    current = state.current
    match = before.including(current.number, current.deal, current.accounts)
    counts = match.counts(current.number)
    names = {person.id: person.shown_name for person in state.room.people} if state.room else {}
    seats = {account: seat for seat, account in enumerate(current.accounts)}
    totals = dict.fromkeys(seats if counts else (), 0) | match.coins
    scores = [MatchScore(account, names.get(account), seats.get(account), totals[account]) for account in totals]
    return MatchState(
        length=match.length,
        deal=match.played + (counts and not current.deal.over),
        over=state.ends_match(current),
        scores=sorted(scores, key=lambda score: (-score.coins, score.account)),
        deals=max(match.length, before.played + 1),
    )
