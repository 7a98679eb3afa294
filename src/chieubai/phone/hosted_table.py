"""Runs a shared table on a phone, for its owner and their guests. `docs/contributors/relay.md` has the design.

The table runs only while its host's page is connected and awake. The page does the encryption and the networking, and
hands each guest's messages to this module as plain text.
"""

from msgspec import Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.phone.connection import PhoneConnection
from chieubai.service.running_tables import TableRequest, TableVisit
from chieubai.service.service import Service, player_of
from chieubai.service.table_runner import TableRunner
from chieubai.table.messages import AskForInvitation, CreateTable, Message
from chieubai.table.replies import Invitation

LEASE_S = 4
"""The host's page sends a message every second. After this long without one, it is taken to have been asleep."""


class TableKeys(Struct):
    """What the host's page needs in order to answer guests."""

    keys: str
    """As the page made them: see `newTableKeys` in `web/relay/handshake.js`."""
    codes: list[str]
    """Each code is one invitation's. The current one is first."""


class TableHost:
    """Creates a phone's shared tables, and serves the connections of the one that it is hosting."""

    def __init__(self, service: Service, owner: str) -> None:
        self._service = service
        self._owner = owner
        self._hosted: TableRunner | None = None

    async def create(self, wanted: CreateTable, keys: str) -> Invitation:
        """Creates a table that has these keys, and returns its code."""
        return Invitation(await self._service.tables.create_shared_table(self._owner, wanted, keys))

    async def keys(self, code: str) -> TableKeys:
        """Returns a table's keys and codes. It gives no codes while the owner has left the table."""
        saved = await self._service.store.load_shared_table(code)
        if not (saved and saved.room and saved.room.on_phone):
            raise Refusal(RefusalCode.NO_TABLE, "this device hosts no table with that code")
        return TableKeys(saved.room.relay_keys, await self._service.store.codes_for_member(code, self._owner))

    async def serve_host(self, connection: PhoneConnection, code: str) -> None:
        """Runs the table until the host's page disconnects. That disconnects the guests too."""
        request = TableRequest(self._owner, code=code, name=await self._owners_name(code))
        async with self._service.tables.visit(connection, request) as visit:
            self._hosted = visit.runner
            try:
                visit.runner.renew_lease(LEASE_S)
                async for message in connection.messages(visit):
                    visit.runner.renew_lease(LEASE_S)
                    await self._handle(visit, request, message)
            finally:
                await visit.runner.close()

    async def serve_guest(self, connection: PhoneConnection, code: str, key: str, name: str | None) -> None:
        """Connects a guest who came by the invitation with that code. Their key identifies them, as a cookie would."""
        if not self._hosted or self._hosted.closed.is_set():
            return
        request = TableRequest(player_of(key), code=code, name=name)
        if not await self._may_use(code, request.player):
            raise Refusal(RefusalCode.NO_TABLE, "that invitation has been replaced")
        async with self._service.tables.visit(connection, request) as visit:
            if visit.runner is self._hosted:
                async for message in connection.messages(visit):
                    await self._handle(visit, request, message)

    async def _may_use(self, code: str, player: str) -> bool:
        """Says whether this is the current code, or else the player is a member. Having been one isn't enough."""
        store = self._service.store
        is_current = (await store.codes_for_member(code, self._owner))[:1] == [code]
        return is_current or bool(await store.codes_for_member(code, player))

    async def _owners_name(self, code: str) -> str | None:
        """Returns the name under which the owner comes back, if they had left the table."""
        saved = await self._service.store.load_shared_table(code)
        owner = saved.room.find(self._owner) if saved and saved.room else None
        return owner.name if owner and owner.gone else None

    async def _handle(self, visit: TableVisit, request: TableRequest, message: Message) -> None:
        if not isinstance(message, AskForInvitation):
            await visit.send(message)
        # One query checks membership and reads the code, so someone who is being removed can't learn the new one.
        elif codes := await self._service.store.codes_for_member(request.code, request.player):
            visit.page.send(Invitation(codes[0]))
