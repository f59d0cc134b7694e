"""A menu that is drawn from the player's account, and follows it."""

from functools import partial

from atoll.hall.accounts.service import Account
from atoll.present.accounts.account import AccountPage, account_page
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.menu import Menu


class AccountMenu(Menu):
    account: Account
    page: AccountPage

    def __init__(self, context: HallContext) -> None:
        super().__init__(context.session, "", [])
        self.context, self.accounts = context, context.hall.accounts

    def list_items(self) -> None:
        raise NotImplementedError

    async def open(self) -> None:
        await self.load()
        await self.session.show(self)

    async def live(self) -> None:
        follow = partial(self.context.hall.feed.follow, self.context.actor)
        await self.context.follow(self, follow, self.load)

    async def load(self) -> None:
        hall, actor = self.context.hall, self.context.actor
        shown = await hall.accounts.overview(actor)
        self.page = account_page(shown, await hall.pairing.privacy(actor))
        self.account = shown.account
        self.list_items()

    async def run(self, number: int) -> None:
        await super().run(number)
        await self.load()
