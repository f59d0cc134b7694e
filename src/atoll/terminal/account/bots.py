"""A player's bot accounts."""

from functools import partial

from atoll.hall.accounts.bot_accounts import BotToken
from atoll.language import gettext
from atoll.present.accounts.account import OwnBotRow
from atoll.present.parts import Action
from atoll.terminal.account.menu import AccountMenu
from atoll.terminal.ui.actions import choose_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.dialogs import Prompt
from atoll.terminal.ui.menu import WIDTH, Item
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import ALERT


class BotsMenu(AccountMenu):
    def list_items(self) -> None:
        make = Item("n", gettext("Make a bot"), "", self._make)
        bots = [
            (bot.id, Item(str(key), bot.name, bot.state, partial(self._manage, bot)))
            for key, bot in enumerate(self.page.bots, 1)
        ]
        self.offer([("make", make), *bots])

    def draw(self, canvas: Canvas) -> None:
        top = paragraph(canvas, (canvas.width - WIDTH) // 2, 2, WIDTH, self.page.about_bots)
        self.draw_items(canvas, top + 1)
        keys = [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("Esc", gettext("back"))]
        frame(canvas, self, gettext("Your bots"), keys, self.page.name)

    async def _make(self) -> None:
        if self.page.no_new_bot:
            self.say(self.page.no_new_bot, ALERT)
            return
        make = partial(self.accounts.bots.create, self.context.actor)
        prompt = Prompt(self.session, gettext("Make a bot"), gettext("The bot's name"), make)
        if token := await self.session.show(prompt):
            await self._show(token)

    async def _manage(self, bot: OwnBotRow) -> None:
        def actions() -> tuple[Action, ...]:
            return next((one.actions for one in self.page.bots if one.id == bot.id), ())

        async def run(action: Action) -> None:
            if action.name == "delete":
                await self.accounts.bots.delete(self.context.actor, bot.id)
            else:
                made.append(await self.accounts.bots.new_token(self.context.actor, bot.id))

        made: list[BotToken] = []
        await choose_action(self, bot.name, bot.state, actions, run)
        for token in made:
            await self._show(token)

    async def _show(self, token: BotToken) -> None:
        link = await self.context.hall.settings.link()
        lines = [
            gettext("Run this where {name} lives. It won't be shown again.", name=token.bot.name),
            "",
            f"export ATOLL_TOKEN={token.secret}",  # untranslated
            f'atoll bot "python mine.py" --hall {link or "URL"}',  # untranslated
        ]
        if not link:
            lines += "", gettext("A bot plays over the web, so start 'atoll serve' first.")
        await read_page(self.session, token.bot.name, "\n".join(lines))
