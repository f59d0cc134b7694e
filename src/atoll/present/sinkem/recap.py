"""A finished season's recap, for one viewer."""

from dataclasses import dataclass

from atoll.games.sinkem.recap import Feat, HonourKind, Race, Recap
from atoll.hall.leagues.recaps import LeagueOutline, PlayerShooting, SeasonRecap
from atoll.language import current_language, date_words, gettext, ngettext, ordinal
from atoll.present.parts import Action, offered
from atoll.present.sinkem import seasons
from atoll.present.sinkem.words import Named, count_points, explain_ending


@dataclass(frozen=True, slots=True)
class RecapFinisher:
    id: int
    name: str
    label: str
    """With their place."""
    points: str


@dataclass(frozen=True, slots=True)
class RecapFeat:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class RecapHonour:
    title: str
    feats: list[RecapFeat]
    note: str


@dataclass(frozen=True, slots=True)
class RecapPage:
    title: str
    winner: str
    outcome: str
    facts: str
    ranking: list[RecapFinisher]
    """Empty if the season has no result."""
    race_steps: list[str]
    honours: list[RecapHonour]
    has_shots: bool
    about_luck: str
    sharing: str
    """Who can open its link. Empty for a practice, which nobody else can."""
    play: Action
    other_seasons: tuple[Action, ...]


def recap_page(told: SeasonRecap, viewer: int | None, named: Named = str) -> RecapPage:
    outline, recap, result = told.outline, told.recap, told.recap.result
    names = {player: named(name) for player, name in told.names.items()}
    labels = {
        one.player: seasons.player_label(names[one.player], one.level, one.player == viewer)
        for one in result.ranking
    }
    ranking = [
        RecapFinisher(player, names[player], f"{place}. {labels[player]}", count_points(score))
        for player, _, score, place in (() if result.no_result else result.ranking)
    ]
    league = named(seasons.league_title(outline))
    title = gettext("{league}: season {number}", league=league, number=result.season)
    return RecapPage(
        gettext("Battle {number}", number=result.season) if outline.battle else title,
        seasons.describe_season_win(result, names),
        _describe_outcome(recap, viewer, outline.battle),
        _describe_facts(recap),
        ranking,
        _race_steps(recap.race),
        [_honour(kind, feats, labels, recap.shots_for_aim) for kind, feats in recap.honours],
        bool(result.shots),
        explain_luck(),
        _describe_sharing(outline),
        seasons.play_action(outline),
        _other_seasons(outline, result.season),
    )


def luck_figures(one: PlayerShooting) -> list[str]:
    """Hits, aim and luck."""
    from babel.numbers import format_decimal

    of = one.shooting
    luck = round(of.luck, 1) or 0
    return [
        gettext("{part} of {whole}", part=of.hits, whole=of.shots),
        _percent(of.aim),
        format_decimal(luck, "+0.0;-0.0" if luck else "0.0", current_language().locale),
    ]


def explain_luck() -> str:
    return gettext(
        "Aim is 100% for always firing at a zone's likeliest square, by what everyone could see."
        " Luck is the hits beyond what those shots should have brought."
    )


def _percent(share: float) -> str:
    from babel.numbers import format_percent

    return format_percent(share, locale=current_language().locale)


def _describe_outcome(recap: Recap, viewer: int | None, battle: bool) -> str:
    result, told = recap.result, []
    if len(result.winners) == 1 and result.ranking[0].score > result.ranking[1].score:
        lead = result.ranking[0].score - result.ranking[1].score
        told.append(ngettext("The lead was {count} point.", "The lead was {count} points.", lead))
    if not (battle and result.ending == "last_afloat"):  # There it may be that none was.
        told.append(explain_ending(result.ending, result.no_result))
    own = next((one for one in result.ranking if one.player == viewer), None)
    if own and own in result.winners:
        told.append(gettext("Well done!"))
    elif own and not result.no_result:
        place, players = ordinal(own.place), len(result.ranking)
        told.append(gettext("You came {place} of {players}.", place=place, players=players))
    return " ".join(told)


def _describe_facts(recap: Recap) -> str:
    result = recap.result
    facts = [
        seasons.describe_dates(result),
        ngettext("{count} player", "{count} players", len(result.ranking)),
        ngettext("{count} shot", "{count} shots", result.shots),
    ]
    if recap.shots_left_out:
        facts.append(
            ngettext(
                "{count} at a removed fleet doesn't count",
                "{count} at a removed fleet don't count",
                recap.shots_left_out,
            )
        )
    return " · ".join(facts)


def _race_steps(race: Race) -> list[str]:
    if race.by == "day":
        return [date_words(step.day, "MMMd") for step in race.steps]
    return [gettext("Shot {number}", number=step.shots) for step in race.steps]


def _honour(kind: HonourKind, feats: list[Feat], labels: dict[int, str], least: int) -> RecapHonour:
    title = {
        "best_aim": gettext("Best aim"),
        "most_sunk": gettext("Most ships sunk"),
        "longest_streak": gettext("Longest streak"),
        "first_sinking": gettext("First to sink a ship"),
        "comeback": gettext("Best comeback"),
    }[kind]
    note = ngettext(
        "Of those who fired {count} shot or more", "Of those who fired {count} shots or more", least
    )
    return RecapHonour(
        gettext("{honour}, shared", honour=title) if len(feats) > 1 else title,
        [RecapFeat(labels[one.player], _describe_feat(kind, one)) for one in feats],
        note if kind == "best_aim" else "",
    )


def _describe_feat(kind: HonourKind, feat: Feat) -> str:
    _, amount, out_of = feat
    match kind:
        case "best_aim":
            return ngettext(
                "{share}: {hits} in {count} shot",
                "{share}: {hits} in {count} shots",
                out_of,
                share=_percent(amount / out_of),
                hits=ngettext("{count} hit", "{count} hits", amount),
            )
        case "most_sunk":
            return ngettext("{count} ship", "{count} ships", amount)
        case "longest_streak":
            return ngettext("{count} hit in a row", "{count} hits in a row", amount)
        case "first_sinking":
            return gettext("The season's {nth} shot", nth=ordinal(amount))
    before, after = ordinal(out_of), ordinal(out_of - amount)
    return gettext("From {before} at halfway to {after}", before=before, after=after)


def _describe_sharing(outline: LeagueOutline) -> str:
    if outline.practice:
        return ""
    if outline.invite_only:
        return gettext(
            "Only the league's members can open it, and a chat's preview of it names nobody."
        )
    return gettext("Anyone who can reach this hall can open it.")


def _other_seasons(outline: LeagueOutline, season: int) -> tuple[Action, ...]:
    path = f"l/{outline.league.id}/seasons"

    def link(name: str, number: int) -> Action | None:
        action = Action(name, gettext("Season {number}", number=number), link=f"{path}/{number}")
        return action if 1 <= number < outline.running_season else None

    every = Action("seasons", gettext("All seasons"), link=path)
    return offered(link("earlier", season - 1), link("later", season + 1), every)
