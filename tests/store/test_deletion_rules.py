"""Every table says what deleting an account does to it."""

from atoll.store.deletion_rules import TABLES, ByHand, Impersonal, Kept, Removed
from tests.hall.runtime.test_holdings import NOT_PLAYERS, columns_that_name_a_player

NOT_STORED = {"atoll_version", "changes", "sqlite_sequence"}


def declared(table):
    for rule in TABLES.get(table, ()):
        yield from rule.columns.split() if isinstance(rule, ByHand | Impersonal) else [rule.column]
        if isinstance(rule, Kept) and rule.blanked:
            yield rule.blanked


def test_every_table_player_and_text_is_in_store_deletion_rules(database):
    with database.read() as connection:
        query = "SELECT name FROM sqlite_master WHERE type = 'table'"
        tables = {name for (name,) in connection.execute(query)} - NOT_STORED
        needed, real = set(columns_that_name_a_player(connection)) - NOT_PLAYERS, set()
        for table in tables:
            whole_rows_go = any(isinstance(rule, Removed) for rule in TABLES.get(table, ()))
            for _, column, kind, *_ in connection.execute(f"PRAGMA table_info({table})"):
                real.add(f"{table}.{column}")
                if kind == "TEXT" and not whole_rows_go:
                    needed.add(f"{table}.{column}")
    said = {f"{table}.{column}" for table in TABLES for column in declared(table)}
    assert tables == TABLES.keys()
    assert needed - said == set()
    assert said - real == set()
